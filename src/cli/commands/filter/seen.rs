//! Puzzles that have been met, up to equivalence.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use crate::grid::Grid;

/// 128 bits of a canonical form's hash. Among a billion puzzles, the odds that two share one are
/// below 1 in 10²⁰; and the key is new in each run, so nobody can make such a pair.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u128);

impl Fingerprint {
    pub fn of(canonical: &Grid) -> Self {
        static KEYS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        let half = |key: &RandomState| u128::from(key.hash_one(canonical.numbers()));
        Self(half(&KEYS[0]) << 64 | half(&KEYS[1]))
    }

    fn table(self) -> usize {
        self.0 as usize % TABLES
    }
}

/// A growing hash table holds its old and new memory at once, so many small tables keep the peak low.
const TABLES: usize = 32;

#[derive(Default)]
pub(super) struct Seen([HashSet<Fingerprint>; TABLES]);

impl Seen {
    /// Adds the fingerprint, and returns whether it was new.
    pub fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        self.0[fingerprint.table()].insert(fingerprint)
    }

    pub fn contains(&self, fingerprint: Fingerprint) -> bool {
        self.0[fingerprint.table()].contains(&fingerprint)
    }
}
