//! How far `rate` and `explain` go, and what they say where that is not far enough.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::cli::config::Config;
use crate::cli::messages::notes::Kind;
use crate::cli::messages::tell;
use crate::cli::pipeline::Case;
use crate::solve::{Deadline, Undecided};
use crate::techniques::{Effort, Threads};
use crate::write::reports::Verdict;

pub(in crate::cli::commands) struct Depth {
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

    /// How many puzzles a chunk gets: fewer than `usual` if nested chains are allowed, as each may take seconds.
    pub fn chunk(&self, usual: usize) -> usize {
        if self.threads.is_some() {
            usual.div_ceil(4)
        } else {
            usual
        }
    }

    /// `None` if time ran out with nothing to say.
    pub fn reason<T>(
        &self,
        case: &mut Case,
        reason: impl FnOnce(Deadline, Option<Effort>) -> Result<T, Undecided>,
        falls_short: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        case.search(|case, deadline| {
            let result = reason(
                deadline,
                self.threads
                    .as_ref()
                    .map(|threads| Effort { threads, deadline }),
            )
            .ok()?;
            case.tally(Verdict::Unique, false);
            if case.grid.has_standard_rules() && falls_short(&result) {
                let cause = match deadline.check() {
                    Ok(()) => "even nested chains do not solve it",
                    Err(_) => "time ran out before the nested chains had solved it; see --timeout",
                };
                match self.threads {
                    Some(_) => case.note(Kind::LimitReached, || cause.into()),
                    None => self.fell_short.store(true, Relaxed),
                }
            }
            Some(result)
        })
    }

    pub fn finish(self) {
        if self.fell_short.into_inner() {
            tell("ninefold: a rating that ends in + is a lower bound; without --quick it is exact");
        }
    }
}
