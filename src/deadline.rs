//! When a search must give up.

use std::time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

/// Time ran out, so nothing is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undecided;

impl Deadline {
    pub const NEVER: Self = Self(None);

    #[cfg(any(test, feature = "cli"))]
    pub fn after(limit: Option<std::time::Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn check(self) -> Result<(), Undecided> {
        self.0
            .is_none_or(|end| Instant::now() < end)
            .then_some(())
            .ok_or(Undecided)
    }
}
