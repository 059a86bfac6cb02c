//! What reading yields: records, each a grid or the reason why it is none, and remarks.

use std::sync::Arc;

use super::fault::Fault;
use super::text::LineNumber;
use crate::board::Board;
use crate::puzzle::Grid;

pub(crate) type Reading = Result<Grid, Box<Fault>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Where it starts.
    pub line: LineNumber,
    pub puzzle: Reading,
    /// Only if the reader was asked for answers.
    pub answer: Option<Reading>,
    pub form: Form,
}

/// How a record stands in its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Form {
    /// It is all on one line, which holds no other.
    Line,
    /// So many lines, under the header on this one.
    Row {
        header: LineNumber,
        delimiter: u8,
        lines: u16,
    },
    /// The text of the outermost object that holds no other, if the reader was asked for those.
    Object(Box<str>),
    #[default]
    Other,
}

/// A choice of the reader's that the user should know of. Each is made known once for a source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    pub line: LineNumber,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Topic {
    #[error("judging '{0}', not '{1}'; choose with --answer-column")]
    Judged(Arc<str>, Arc<str>),
    #[error("passing over the grids under '{0}', which are not the puzzle; choose with --column")]
    PassedOver(Arc<str>),
    #[error("passing over the puzzles in comments")]
    Comment,
    #[error(
        "taking these cells for a {0}×{0} puzzle, though the line before is a 9×9 and this could be one that is cut off"
    )]
    Smaller(usize),
    #[error("taking a line of blanks for a rule; if it is an empty {0}×{0} grid, use --size {0}")]
    Rule(usize),
}

/// Where a reader puts what it has read.
pub(crate) struct Yield<'a> {
    pub records: &'a mut Vec<Record>,
    pub remarks: &'a mut Vec<Remark>,
}

impl Record {
    /// Its puzzle, if that is standard Sudoku.
    #[inline]
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.as_ref().ok()?.board()
    }
}
