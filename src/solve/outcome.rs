//! The result of solving one puzzle.

use crate::grid::Board;

/// What solving a puzzle found: of a [`Board`], or of a [`Puzzle`](crate::Puzzle) of any kind.
///
/// It is also the error of a job that needs exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outcome<S = Board> {
    /// The puzzle has exactly this solution.
    #[error("exactly one solution")]
    Unique(S),
    /// The puzzle has several solutions. For standard Sudoku, this is the smallest in reading order.
    #[error("multiple solutions")]
    Multiple(S),
    /// The puzzle has no solution.
    #[error("no solution")]
    Unsolvable,
}

impl<S> Outcome<S> {
    /// The solution, if there is any.
    pub fn solution(self) -> Option<S> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) => Some(solution),
            Self::Unsolvable => None,
        }
    }

    /// The solution, if there is exactly one.
    pub fn unique(self) -> Result<S, Self> {
        match self {
            Self::Unique(solution) => Ok(solution),
            improper => Err(improper),
        }
    }

    pub(crate) fn map<T>(self, change: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Unique(solution) => Outcome::Unique(change(solution)),
            Self::Multiple(solution) => Outcome::Multiple(change(solution)),
            Self::Unsolvable => Outcome::Unsolvable,
        }
    }
}

/// How many solutions were found, and at how many the counting was to stop.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub found: u64,
    pub limit: u64,
}

impl Count {
    pub fn is_at_limit(self) -> bool {
        self.found == self.limit
    }
}
