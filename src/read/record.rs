//! What reading yields: records, each a grid or the reason why it is none.

use std::ops::Range;

use super::foreign::Extras;
use super::{Columns, Fault, LineNumber, Sign};
use crate::grid::{Board, Grid};

pub(crate) type Reading = Result<Grid, Box<Fault>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// The line on which the record starts.
    pub line: LineNumber,
    pub puzzle: Reading,
    pub answer: Option<Reading>,
    /// Whether that answer is the source's own solution, and not someone's attempt.
    pub has_solution: bool,
    /// The record's bytes in its piece, if one line or one row of a table holds all of it.
    pub text: Range<u32>,
    /// Its places in [`Parsed::columns`].
    pub columns: Range<u32>,
}

impl Record {
    /// Its puzzle, if that is standard Sudoku.
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.as_ref().ok()?.board()
    }
}

/// All that some pieces have given.
#[derive(Default)]
pub(crate) struct Parsed {
    pub records: Vec<Record>,
    /// The records' own columns, if the options keep them.
    pub columns: Columns,
    /// Signs of unread rules, each with the index of its record.
    pub signs: Vec<(usize, Sign)>,
    /// The names of the answers to be scored, for records that keep no fields to find them in.
    pub answer_names: Vec<(usize, String)>,
    /// What came with puzzles from links, each with the index of its record.
    pub extras: Vec<(usize, Box<Extras>)>,
    pub remarks: Vec<(LineNumber, Remark)>,
    /// For a piece with no record, why its most puzzle-like text was rejected.
    pub near_miss: Option<Box<Fault>>,
}

impl Parsed {
    pub fn clear(&mut self) {
        self.records.clear();
        self.columns.clear();
        self.signs.clear();
        self.answer_names.clear();
        self.extras.clear();
        self.remarks.clear();
    }
}

/// A choice of the reader's that the user should know of.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Remark {
    #[error("taking the answer under '{0}', not '{1}'; choose with --answer-column")]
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
    /// Whether two remarks are of the same kind. A source gets only one of each kind.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
