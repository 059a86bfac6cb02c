//! What reading yields: records, each a grid or the reason why it is none.

use std::ops::Range;

use super::columns::Columns;
use super::fault::Fault;
use super::lines::LineNumber;
use super::signs::Sign;
use crate::grid::Grid;
use crate::grid::board::Board;

pub(crate) type Reading = Result<Grid, Box<Fault>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Where it starts.
    pub line: LineNumber,
    pub puzzle: Reading,
    pub answer: Option<Reading>,
    /// Whether that answer is the source's own solution, and not someone's attempt.
    pub has_solution: bool,
    /// Whether it is called a reply, so that no later record's solution may stand in for one.
    pub is_reply: bool,
    /// Its bytes in its piece, if it is a line or a table's row that says all there is to say of it.
    pub text: Range<u32>,
    /// Its places in [`Parsed::columns`].
    pub columns: Range<u32>,
}

impl Record {
    /// Its puzzle, if that is standard Sudoku.
    #[inline]
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.as_ref().ok()?.board()
    }
}

/// All that some pieces have given.
#[derive(Default)]
pub(crate) struct Parsed {
    pub records: Vec<Record>,
    /// Only if they are kept.
    pub columns: Columns,
    /// Each with the index of its record.
    pub signs: Vec<(usize, Sign)>,
    pub remarks: Vec<(LineNumber, Remark)>,
    /// If a piece has no record, why what is most like a puzzle in it is none.
    pub near_miss: Option<Box<Fault>>,
}

impl Parsed {
    pub fn clear(&mut self) {
        self.records.clear();
        self.columns.clear();
        self.signs.clear();
        self.remarks.clear();
    }
}

/// A choice of the reader's that the user should know of.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Remark {
    #[error("judging '{0}', not '{1}'; choose with --answer-column")]
    Judged(String, String),
    #[error("passing over the grids under '{0}', which are not the puzzle; choose with --column")]
    PassedOver(String),
    #[error("passing over the puzzles in comments")]
    Comment,
    #[error(
        "taking these cells for a {0}×{0} puzzle, though the line before is a 9×9 and this could be one that is cut off"
    )]
    Smaller(usize),
}

impl Remark {
    /// One of a kind is enough for a source.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
