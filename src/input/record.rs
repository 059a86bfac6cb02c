//! What reading yields: records, each a grid or the reason why it is none, and remarks.

use std::sync::Arc;

use super::fault::Fault;
use super::text::LineNumber;
use crate::board::{Board, Candidates, rules};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub board: Board,
    /// Given as pencil marks, the board is the cells that have one candidate.
    pub marks: Option<Box<Candidates>>,
}

pub(crate) type Reading = Result<Grid, Box<Fault>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Where it starts.
    pub line: LineNumber,
    pub puzzle: Reading,
    /// Only if the reader was asked for answers.
    pub answer: Option<Reading>,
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
}

/// Where a reader puts what it has read.
pub(crate) struct Yield<'a> {
    pub records: &'a mut Vec<Record>,
    pub remarks: &'a mut Vec<Remark>,
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        Self { board, marks: None }
    }
}

impl From<Candidates> for Grid {
    fn from(marks: Candidates) -> Self {
        Self {
            board: marks.settled(),
            marks: Some(Box::new(marks)),
        }
    }
}

impl Grid {
    /// Its cells in reading order, with 0 for a blank.
    pub(super) fn numbers(&self) -> &[u8] {
        self.board.numbers()
    }

    pub(super) fn is_full(&self) -> bool {
        self.board.is_full()
    }

    /// Whether no two of its clues clash.
    pub(super) fn is_lawful(&self) -> bool {
        rules::clashes(&self.board).next().is_none()
    }
}

impl Record {
    pub fn board(&self) -> Option<&Board> {
        self.puzzle.as_ref().ok().map(|grid| &grid.board)
    }
}
