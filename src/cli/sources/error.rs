//! Why a source, or the rest of it, gives no records.

use std::io;

use super::walk::Obstacle;
use crate::read::{Fault, LineNumber, Refusal};

pub(super) type Result<T> = std::result::Result<T, SourceError>;

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    /// Holds the fault of the text that came nearest to being a puzzle, if any.
    #[error("no puzzle found{}", .0.as_ref().map_or(String::new(), |fault| format!("; on line {}, {}", fault.line, fault.cause)))]
    NoPuzzle(Option<Box<Fault>>),
    #[error(
        "a link that holds no puzzle, and ninefold uses no network; save the puzzle to a file, or export it for f-puzzles"
    )]
    EmptyLink,
    #[error("the output is going to this file")]
    OwnOutput,
}

impl SourceError {
    pub fn line(&self) -> Option<LineNumber> {
        match self {
            Self::Refused(refusal) => refusal.line(),
            _ => None,
        }
    }

    /// Whether the error only means that this is not a puzzle file. Within a directory such a file is skipped.
    pub fn is_other_file(&self) -> bool {
        let is_binary = matches!(self, Self::Refused(Refusal::Binary(_)));
        is_binary || !matches!(self, Self::Io(_) | Self::Refused(_))
    }
}
