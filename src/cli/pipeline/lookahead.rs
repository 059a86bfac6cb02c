//! The searches for a chunk's general puzzles, any of which may take long. Spare threads run ahead
//! of the one that reports on them in order, so a few hard puzzles use every core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// How many threads, over all chunks, are running ahead.
#[derive(Default)]
pub(super) struct Lookahead(AtomicUsize);

impl Lookahead {
    /// Calls `walk` with a function that gives the results of `search` for the indices below `count`, in turn.
    pub fn run<T: Clone + Send + Sync, R>(
        &self,
        count: usize,
        threads: impl FnOnce() -> usize,
        search: &(dyn Fn(usize) -> T + Sync),
        walk: impl FnOnce(&mut dyn FnMut() -> T) -> R,
    ) -> R {
        let results = Vec::from_iter((0..count).map(|_| OnceLock::new()));
        let result = |index: usize| results[index].get_or_init(|| search(index));
        let next = AtomicUsize::new(0);
        let run_ahead = || {
            while let index = next.fetch_add(1, Relaxed)
                && index < count
            {
                result(index);
            }
            self.0.fetch_sub(1, Relaxed);
        };
        let threads = if count > 1 { threads() } else { 1 };
        let one_more = |ahead| (threads > 1 && ahead < threads).then_some(ahead + 1);
        let enlist = || self.0.fetch_update(Relaxed, Relaxed, one_more).is_ok();
        thread::scope(|scope| {
            // `walk` itself runs any search that no other thread has begun.
            for _ in (0..count).take_while(|_| enlist()) {
                drop(thread::Builder::new().spawn_scoped(scope, run_ahead));
            }
            let mut taken = 0;
            let walked = walk(&mut || {
                taken += 1;
                result(taken - 1).clone()
            });
            next.store(count, Relaxed);
            walked
        })
    }
}
