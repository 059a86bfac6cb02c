//! What is the same for every chunk of a run.

use super::kept_columns::Request;
use super::lookahead::Lookahead;
use crate::cli::config::Config;
use crate::cli::messages::progress::Watch;
use crate::solve::Deadline;
use crate::write::Printer;

pub(super) struct RunContext {
    pub printer: Printer,
    pub has_several_sources: bool,
    /// Whether the records come from a pipe. How many have arrived is then a matter of timing,
    /// which must not show in the results.
    pub is_streamed: bool,
    /// Whether a person is typing or pasting the records.
    pub is_typed: bool,
    pub splits_by_source: bool,
    /// Whether every record gets a result, even if that is only `unreadable`.
    pub lines_up: bool,
    /// Set if the input's own columns are wanted.
    pub request: Option<Request>,
    pub config: Config,
    pub lookahead: Lookahead,
    pub watch: Watch,
}

impl RunContext {
    pub fn threads(&self) -> usize {
        self.config.output.threads()
    }

    pub fn search<T>(
        &self,
        origin: impl FnOnce() -> String,
        search: impl FnOnce(Deadline) -> T,
    ) -> T {
        self.watch
            .during(origin, || search(Deadline::after(self.config.timeout)))
    }
}
