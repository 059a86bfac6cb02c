//! When a search must give up.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    most_steps: u64,
}

/// Time ran out, so nothing is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undecided;

impl Deadline {
    pub const NEVER: Self = Self::after_steps(u64::MAX);

    pub fn after(limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { end, ..Self::NEVER }
    }

    /// A limit in steps, which stops a search at the same point on every machine.
    pub const fn after_steps(most_steps: u64) -> Self {
        Self {
            end: None,
            most_steps,
        }
    }

    pub fn within_steps(self, most_steps: u64) -> Self {
        let most_steps = self.most_steps.min(most_steps);
        Self { most_steps, ..self }
    }

    pub fn check(self) -> Result<(), Undecided> {
        self.check_at_step(0)
    }

    pub fn check_at_step(self, step: u64) -> Result<(), Undecided> {
        let is_early = step <= self.most_steps && self.end.is_none_or(|end| Instant::now() < end);
        is_early.then_some(()).ok_or(Undecided)
    }
}
