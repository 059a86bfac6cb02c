//! The searches for a chunk's general puzzles, any of which may take long. Spare threads run ahead
//! of the one that reports on them in order, so a few hard puzzles use every core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// How many threads, over all chunks, are running ahead.
#[derive(Default)]
pub(super) struct Lookahead(AtomicUsize);

impl Lookahead {
    /// Calls `walk` with a function that returns the result of `search` for an index below `count`. `walk` should
    /// ask for the indices in order.
    pub fn run<T: Clone + Send + Sync, R>(
        &self,
        count: usize,
        threads: impl FnOnce() -> usize,
        search: impl Fn(usize) -> T + Sync,
        walk: impl FnOnce(&dyn Fn(usize) -> T) -> R,
    ) -> R {
        let threads = if count > 1 { threads() } else { 1 };
        if threads == 1 {
            return walk(&search);
        }
        let (results, next) = (
            Vec::from_iter((0..count).map(|_| OnceLock::new())),
            AtomicUsize::new(0),
        );
        let result = |index: usize| results[index].get_or_init(|| search(index));
        let helper = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < count
            {
                result(index);
            }
            self.0.fetch_sub(1, Ordering::Relaxed);
        };
        let enlist = || {
            self.0
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |lookahead| {
                    (lookahead < threads).then_some(lookahead + 1)
                })
                .is_ok()
        };
        thread::scope(|scope| {
            // `walk` itself runs any search that no helper has begun.
            for _ in (0..count).take_while(|_| enlist()) {
                drop(thread::Builder::new().spawn_scoped(scope, helper));
            }
            let walked = walk(&|index| result(index).clone());
            next.store(count, Ordering::Relaxed);
            walked
        })
    }
}
