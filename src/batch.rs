//! Ordered, bounded, parallel streaming.
//!
//! Each worker takes the next chunk, works on it alone, and waits for its turn at the sink. So there
//! is one chunk in memory for each worker, and no thread is started until a second chunk is due.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// The run is over, because of an error or because the sink has had enough.
pub(crate) struct Stopped;

struct Source<F> {
    fill: F,
    next_ticket: u64,
    has_more: bool,
    /// Counted only once a second thread could be of use, since counting cores takes time.
    threads_to_start: Option<usize>,
}

struct Queue<'s, S> {
    sink: &'s mut S,
    /// The ticket whose turn it is, until the run is stopped.
    serving: Option<u64>,
}

/// A chunk's place in the queue for the sink.
pub(crate) struct Turn<'a, 's, S> {
    ticket: u64,
    queue: &'a Mutex<Queue<'s, S>>,
    moved: &'a Condvar,
}

/// A release build aborts on a panic, so it never meets a poisoned lock.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'s, S> Turn<'_, 's, S> {
    /// Uses the sink, once all earlier chunks are done with it. It may be called many times.
    pub fn with(&self, act: impl FnOnce(&mut S) -> Result<(), Stopped>) -> Result<(), Stopped> {
        let mut queue = self.wait();
        queue.serving.ok_or(Stopped)?;
        act(queue.sink)
    }

    fn wait(&self) -> MutexGuard<'_, Queue<'s, S>> {
        let is_early =
            |queue: &mut Queue<S>| queue.serving.is_some_and(|serving| serving != self.ticket);
        self.moved
            .wait_while(lock(self.queue), is_early)
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the next chunk in, or stops them all. True if the run goes on.
    fn end(self, result: Result<(), Stopped>) -> bool {
        let mut queue = self.wait();
        queue.serving = queue
            .serving
            .filter(|_| result.is_ok())
            .map(|ticket| ticket + 1);
        self.moved.notify_all();
        queue.serving.is_some()
    }
}

struct Batch<'s, F, W, S> {
    source: Mutex<Source<F>>,
    threads: &'s (dyn Fn() -> usize + Sync),
    work: W,
    queue: Mutex<Queue<'s, S>>,
    moved: Condvar,
}

/// Calls `work` on each chunk, on up to `threads` threads. `fill` overwrites a used chunk with the
/// next, and says whether more may follow.
pub(crate) fn run<C: Default, S: Send>(
    threads: impl Fn() -> usize + Sync,
    fill: impl FnMut(&mut C) -> bool + Send,
    work: impl Fn(&mut C, &Turn<S>) -> Result<(), Stopped> + Sync,
    sink: &mut S,
) {
    let batch = Batch {
        source: Mutex::new(Source {
            fill,
            next_ticket: 0,
            has_more: true,
            threads_to_start: None,
        }),
        threads: &threads,
        work,
        queue: Mutex::new(Queue {
            sink,
            serving: Some(0),
        }),
        moved: Condvar::new(),
    };
    thread::scope(|scope| worker(&batch, scope));
}

fn worker<'a, C, F, W, S>(batch: &'a Batch<F, W, S>, scope: &'a Scope<'a, '_>)
where
    C: Default,
    F: FnMut(&mut C) -> bool + Send,
    W: Fn(&mut C, &Turn<S>) -> Result<(), Stopped> + Sync,
    S: Send,
{
    let mut chunk = C::default();
    loop {
        let mut source = lock(&batch.source);
        if !source.has_more {
            return;
        }
        source.has_more = (source.fill)(&mut chunk);
        let turn = Turn {
            ticket: source.next_ticket,
            queue: &batch.queue,
            moved: &batch.moved,
        };
        source.next_ticket += 1;
        if source.has_more {
            let spare = source
                .threads_to_start
                .get_or_insert_with(|| (batch.threads)() - 1);
            // If the system has no thread to give, those that run will do the work.
            let start = || {
                thread::Builder::new()
                    .spawn_scoped(scope, || worker(batch, scope))
                    .is_ok()
            };
            *spare = if *spare > 0 && start() { *spare - 1 } else { 0 };
        }
        drop(source);
        let result = (batch.work)(&mut chunk, &turn);
        if !turn.end(result) {
            return;
        }
    }
}
