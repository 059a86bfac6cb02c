//! Threads, shared evenly by the searches that are under way.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) struct Threads {
    threads: usize,
    searches: AtomicUsize,
}

impl Threads {
    pub const fn new(threads: usize) -> Self {
        let searches = AtomicUsize::new(0);
        Self { threads, searches }
    }

    pub(super) fn during<T>(&self, search: impl FnOnce() -> T) -> T {
        self.searches.fetch_add(1, Relaxed);
        let found = search();
        self.searches.fetch_sub(1, Relaxed);
        found
    }

    /// Runs every job on one search's share of the threads. Each thread has one of the `tools` to itself.
    pub(super) fn share_out<J, T: Default + Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        tools: &mut Vec<T>,
        work: impl Fn(&mut T, J) + Sync,
    ) {
        let share = self.threads / self.searches.load(Relaxed).max(1);
        tools.resize_with(share.max(1), T::default);
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        let run = |tool: &mut T| std::iter::from_fn(next).for_each(|job| work(tool, job));
        let [own, others @ ..] = &mut tools[..] else {
            return;
        };
        std::thread::scope(|scope| {
            for tool in others {
                // If a thread cannot be spawned, the other threads do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || run(tool));
            }
            run(own);
        });
    }
}
