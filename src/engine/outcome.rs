//! The result of solving one puzzle.

use crate::board::Board;

/// What solving a puzzle found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has exactly this solution.
    Unique(Board),
    /// It has several solutions, of which this is the smallest in reading order.
    Multiple(Board),
    /// It has no solution.
    Unsolvable,
}

impl Outcome {
    /// The solution, if there is any.
    pub fn solution(&self) -> Option<Board> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) => Some(*solution),
            Self::Unsolvable => None,
        }
    }
}
