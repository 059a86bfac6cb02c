//! The exit status.

/// How a run ended. The highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    /// The answer about some puzzle was no.
    Negative = 1,
    /// Unreadable input, a puzzle left without an answer, bad usage or an I/O error.
    Error = 2,
}

/// The status that a run had reached when it could write no more.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub(super) struct CutShort(pub Status);
