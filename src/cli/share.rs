//! How many records a thread takes at a time.

use crate::board::Cell;

/// Records in a chunk for the engine: enough that its lanes are nearly always full. Twice as many
/// cost a fifth more on easy puzzles, on some CPUs with AVX-512.
pub(super) const ENGINE_CHUNK: usize = 4096;
/// Records in a chunk for work that takes a puzzle at a time.
pub(super) const SLOW_CHUNK: usize = 64;

/// Asking more files than this for their sizes costs more than it gains.
const MOST_FILES: usize = 1000;

/// Chunks that shrink toward the end of the input, so that the threads finish together.
pub(super) struct Shares {
    full: usize,
    /// The bytes of input, if known.
    length: Option<u64>,
}

impl Shares {
    pub fn new(full: usize, files: usize, length: impl FnOnce() -> Option<u64>) -> Self {
        Self {
            full,
            length: (files <= MOST_FILES).then(length).flatten(),
        }
    }

    /// The size of the next chunk, after `read` bytes: one thread's part of what is left.
    pub fn next(&self, read: u64, threads: impl FnOnce() -> usize) -> usize {
        let least = self.full.div_ceil(8);
        let left = |length: u64| (length.saturating_sub(read) / Cell::COUNT as u64) as usize;
        match self.length.map(left) {
            None => self.full,
            // A short run does not stop to count the cores.
            Some(records) if records < least => least,
            Some(records) => (records / threads()).clamp(least, self.full),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_shrink_only_toward_a_known_end() {
        let shares = |length| Shares { full: 800, length };
        let after = |records: u64, threads| shares(Some(81 * 4000)).next(81 * records, || threads);
        assert_eq!(
            [0, 2400, 3000, 3850, 5000].map(|read| after(read, 2)),
            [800, 800, 500, 100, 100]
        );
        assert_eq!(after(0, 16), 250);
        assert_eq!(shares(None).next(0, || 16), 800);
    }

    #[test]
    fn no_chunk_is_empty() {
        let length = Some(81);
        for full in 1..=9 {
            let sizes = [0, 81].map(|read| Shares { full, length }.next(read, || 16));
            assert!(sizes.iter().all(|size| (1..=full).contains(size)));
        }
    }
}
