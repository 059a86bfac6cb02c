//! How attempts are grouped, and when they are given up.

use std::ops::Range;

/// How many attempts in a row may miss the targets before generation gives up.
pub(super) const EFFORT: u64 = 100_000;

/// The attempts in groups, small at first for a quick answer, then large enough to fill the lanes.
pub(super) fn batches() -> impl Iterator<Item = Range<u64>> {
    std::iter::successors(Some(0..16), |last: &Range<u64>| {
        Some(last.end..last.end + last.end.min(4096))
    })
}

/// Counts the attempts in a row that have missed the targets.
pub(crate) struct Misses {
    count: u64,
    pub most: u64,
}

impl Misses {
    pub fn up_to(most: u64) -> Self {
        Self { count: 0, most }
    }

    /// Counts an attempt. False once it is time to give up.
    pub fn record(&mut self, hit: bool) -> bool {
        self.count = if hit { 0 } else { self.count + 1 };
        self.count < self.most
    }
}
