//! How much a thread takes at a time.

/// Records in a chunk for the engine: a little under eight times its lanes, so that the last few puzzles need no
/// round of their own. Doubling this costs a fifth more time on easy puzzles, on some CPUs with AVX-512.
pub const ENGINE_CHUNK: usize = 4032;
/// Records in a chunk for work that takes a puzzle at a time.
pub const SLOW_CHUNK: usize = 64;

/// However long the records are, a chunk has no more text than this.
const MOST_BYTES: usize = 1 << 21;

/// Chunks that shrink toward the end of the input, so that the threads finish together.
#[derive(derive_more::Constructor)]
pub(super) struct ChunkSize {
    records: usize,
    /// The bytes of input, if known.
    length: Option<u64>,
}

impl ChunkSize {
    /// The bytes in the next chunk, after `read` bytes: one thread's part of what is left.
    pub fn next(&self, read: u64, bytes_a_record: usize, threads: impl FnOnce() -> usize) -> usize {
        let full = self.records.saturating_mul(bytes_a_record.max(16));
        let full = full.min(MOST_BYTES);
        let least = full.div_ceil(8);
        match self.length.map(|length| length.saturating_sub(read)) {
            None => full,
            // A short run does not stop to count the cores.
            Some(left) if left < least as u64 => least,
            Some(left) => (left / threads() as u64).clamp(least as u64, full as u64) as usize,
        }
    }
}

#[test]
fn chunks_shrink_only_toward_a_known_end() {
    let size = |length| ChunkSize::new(800, length);
    let after = |read: u64, threads| size(Some(81 * 4000)).next(81 * read, 81, || threads) / 81;
    let sizes = [0, 2400, 3000, 3850, 5000].map(|read| after(read, 2));
    assert_eq!(sizes, [800, 800, 500, 100, 100]);
    assert_eq!(after(0, 16), 250);
    assert_eq!(size(None).next(0, 81, || 16), 81 * 800);
}

#[test]
fn no_chunk_is_empty_or_huge() {
    for (records, bytes_a_record) in [(1, 0), (4, 81), (4096, usize::MAX)] {
        let size = ChunkSize::new(records, Some(81));
        let sizes = [0, 81].map(|read| size.next(read, bytes_a_record, || 16));
        assert!(sizes.iter().all(|size| (1..=MOST_BYTES).contains(size)));
    }
}
