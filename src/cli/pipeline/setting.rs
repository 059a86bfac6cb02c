//! What is the same for every chunk of a run.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::kept::Request;
use super::searches::Scouts;
use crate::cli::args::threads;
use crate::cli::messages::progress::Watch;
use crate::deadline::Deadline;
use crate::output::Printer;

pub(super) struct Setting {
    pub printer: Printer,
    pub has_several_sources: bool,
    /// Whether the records come from a pipe. How many have arrived is then a matter of timing,
    /// which must not show in the results.
    pub is_streamed: bool,
    /// Whether a person is typing or pasting them.
    pub is_typed: bool,
    pub splits_by_source: bool,
    /// Whether every record gets a result, if only `unreadable`.
    pub lines_up: bool,
    /// If the input's columns are wanted.
    pub request: Option<Request>,
    pub jobs: Option<NonZeroUsize>,
    pub scouts: Scouts,
    /// For each puzzle.
    pub timeout: Option<Duration>,
    pub watch: Watch,
}

impl Setting {
    pub fn threads(&self) -> usize {
        threads(self.jobs)
    }

    pub fn search<T>(
        &self,
        origin: impl FnOnce() -> String,
        search: impl FnOnce(Deadline) -> T,
    ) -> T {
        self.watch
            .during(origin, || search(Deadline::after(self.timeout)))
    }
}
