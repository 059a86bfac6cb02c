//! How far `rate` and `explain` go, and what they say where that is not far enough.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::cli::args::threads;
use crate::cli::messages::notes::Kind;
use crate::cli::messages::tell;
use crate::cli::pipeline::Case;
use crate::logic::{Crew, Effort};

pub(super) struct Depth {
    /// Only for nested chains.
    crew: Option<Crew>,
    fell_short: AtomicBool,
}

impl Depth {
    pub fn new(is_deep: bool, jobs: Option<NonZeroUsize>) -> Self {
        Self {
            crew: is_deep.then(|| Crew::new(threads(jobs))),
            fell_short: false.into(),
        }
    }

    /// Puzzles in a chunk: one, if each may take seconds.
    pub fn chunk(&self, usual: usize) -> usize {
        if self.crew.is_some() { 1 } else { usual }
    }

    pub fn reason<T>(
        &self,
        case: &mut Case,
        reason: impl FnOnce(Option<Effort>) -> T,
        falls_short: impl FnOnce(&T) -> bool,
    ) -> T {
        let Some(crew) = &self.crew else {
            let result = reason(None);
            if falls_short(&result) {
                self.fell_short.store(true, Relaxed);
            }
            return result;
        };
        case.search(|case, deadline| {
            let result = reason(Some(Effort { crew, deadline }));
            if falls_short(&result) {
                let cause = match deadline.check() {
                    Ok(()) => "even nested chains do not solve it",
                    Err(_) => "time ran out before the nested chains had solved it; see --timeout",
                };
                case.note(Kind::LimitReached, || cause.into());
            }
            result
        })
    }

    pub fn finish(self) {
        if self.fell_short.into_inner() {
            tell(
                "ninefold: a rating that ends in + is a lower bound; --deep goes on through nested chains",
            );
        }
    }
}
