//! How far `rate` and `explain` go, and what they say where that is not far enough.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::positions::{Report, each_position};
use crate::cli::commands::prelude::*;
use crate::solve::Deadline;
use crate::techniques::{Effort, Threads};

pub struct Depth {
    /// For nested chains; `None` with `--quick`.
    threads: Option<Threads>,
    fell_short: AtomicBool,
}

impl Depth {
    pub fn new(is_quick: bool, config: &Config) -> Self {
        Self {
            threads: (!is_quick).then(|| Threads::new(config.output.threads())),
            fell_short: false.into(),
        }
    }

    /// Calls `report` for each position. A chunk has fewer than `usual` if each may take seconds.
    pub fn each(&self, run: Run, usual: usize, report: Report) -> Result<Status> {
        let size = usual.div_ceil(if self.threads.is_some() { 4 } else { 1 });
        let notes = run.each_chunk(size, &|cases| each_position(cases, report))?;
        if self.fell_short.load(Relaxed) {
            tell("ninefold: a rating that ends in + is a lower bound; without --quick it is exact");
        }
        Ok(notes.status)
    }

    pub fn effort(&self, deadline: Deadline) -> Option<Effort<'_>> {
        let threads = self.threads.as_ref()?;
        Some(Effort { threads, deadline })
    }

    /// Counts a puzzle that has been reasoned about, and says why if the reasoning `falls_short` of its solution.
    pub fn tally(&self, case: &mut Case, falls_short: bool, deadline: Deadline) {
        case.tally(Verdict::Unique, false);
        if falls_short && case.grid.has_standard_rules() {
            let cause = match deadline.check() {
                Ok(()) => "even nested chains do not solve it",
                Err(_) => "time ran out before the nested chains had solved it; see --timeout",
            };
            match self.threads {
                Some(_) => case.note(Kind::LIMIT_REACHED, || cause.into()),
                None => self.fell_short.store(true, Relaxed),
            }
        }
    }
}
