//! Ordered, bounded, parallel streaming.
//!
//! Each worker takes the next chunk and works on it alone. If the chunk's turn at the sink has not
//! come, the worker leaves it in the queue and takes another, so a slow core does not hold back a
//! fast one. There are at most two chunks in memory for each worker, and no thread is started until
//! a second chunk is due.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// The run is over, because of an error or because the sink has had enough.
pub(in crate::cli) struct Stopped;

/// A chunk's place in the order.
type Ticket = u64;

struct Source<F> {
    fill: F,
    next_ticket: Ticket,
    has_more: bool,
    threads: usize,
}

struct Queue<C> {
    /// The ticket whose turn it is, until the run is stopped.
    serving: Option<Ticket>,
    /// Chunks that were finished before their turn.
    early: BTreeMap<Ticket, C>,
    /// Delivered chunks, kept for their buffers.
    spare: Vec<C>,
    workers: usize,
}

impl<C> Queue<C> {
    fn is_early(&self, ticket: Ticket) -> bool {
        self.serving.is_some_and(|serving| serving != ticket)
    }
}

/// Early access to the sink, for a chunk whose output cannot wait until its work is done.
pub(in crate::cli) struct Turn<'a, 's, S> {
    wait: &'a dyn Fn() -> Result<(), Stopped>,
    sink: &'a Mutex<&'s mut S>,
}

impl<S> Turn<'_, '_, S> {
    /// Uses the sink, once all earlier chunks are done with it. It may be called many times.
    pub fn with(&self, act: impl FnOnce(&mut S) -> Result<(), Stopped>) -> Result<(), Stopped> {
        (self.wait)()?;
        act(&mut lock(self.sink))
    }
}

/// A value that the chunks use one after another, in their order, in the midst of their work.
pub(in crate::cli) struct SharedInOrder<T> {
    /// The ticket whose turn it is, and the value, which is `None` while that chunk is using it.
    next: Mutex<(Ticket, Option<T>)>,
    passed: Condvar,
}

impl<T> SharedInOrder<T> {
    pub fn new(value: T) -> Self {
        Self {
            next: Mutex::new((0, Some(value))),
            passed: Condvar::new(),
        }
    }

    /// Waits for the chunk's turn. Every chunk must call this once.
    pub fn with(&self, ticket: Ticket, act: impl FnOnce(&mut T)) {
        let waited = self
            .passed
            .wait_while(lock(&self.next), |next| next.0 != ticket);
        let mut value = { waited }.unwrap_or_else(PoisonError::into_inner).1.take();
        value.as_mut().map(act);
        *lock(&self.next) = (ticket + 1, value);
        self.passed.notify_all();
    }

    pub fn into_inner(self) -> Option<T> {
        lock(&self.next).1.take()
    }
}

/// A release build aborts on a panic, so it never meets a poisoned lock.
pub(in crate::cli) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` on each chunk, on up to `threads` threads, and `deliver` on each in order. `fill`
/// overwrites a used chunk with the next, and says whether more may follow.
pub(in crate::cli) fn run<C: Default + Send, S: Send>(
    threads: impl Fn() -> usize + Sync,
    fill: impl FnMut(&mut C) -> bool + Send,
    work: impl Fn(&mut C, &Turn<S>) -> Result<(), Stopped> + Sync,
    deliver: impl Fn(&mut C, &mut S) -> Result<(), Stopped> + Sync,
    sink: &mut S,
) {
    let batch = Batch {
        source: Mutex::new(Source {
            fill,
            next_ticket: 0,
            has_more: true,
            threads: 1,
        }),
        threads: &threads,
        work,
        deliver,
        queue: Mutex::new(Queue {
            serving: Some(0),
            early: BTreeMap::new(),
            spare: Vec::new(),
            workers: 0,
        }),
        moved: Condvar::new(),
        sink: Mutex::new(sink),
    };
    thread::scope(|scope| batch.worker(scope));
}

struct Batch<'s, C, F, W, D, S> {
    source: Mutex<Source<F>>,
    threads: &'s (dyn Fn() -> usize + Sync),
    work: W,
    deliver: D,
    queue: Mutex<Queue<C>>,
    moved: Condvar,
    sink: Mutex<&'s mut S>,
}

impl<C, F, W, D, S> Batch<'_, C, F, W, D, S>
where
    C: Default + Send,
    F: FnMut(&mut C) -> bool + Send,
    W: Fn(&mut C, &Turn<S>) -> Result<(), Stopped> + Sync,
    D: Fn(&mut C, &mut S) -> Result<(), Stopped> + Sync,
    S: Send,
{
    fn worker<'a>(&'a self, scope: &'a Scope<'a, '_>) {
        lock(&self.queue).workers += 1;
        let mut chunk = C::default();
        while let Some(ticket) = self.take(&mut chunk, scope) {
            let wait = || {
                let queue = self.wait_while(|queue| queue.is_early(ticket));
                queue.serving.map(drop).ok_or(Stopped)
            };
            let turn = Turn {
                wait: &wait,
                sink: &self.sink,
            };
            let result = (self.work)(&mut chunk, &turn);
            if self.hand_in(ticket, &mut chunk, result).is_err() {
                return;
            }
        }
    }

    /// Fills the chunk, if there is more to do, and starts another worker if one is wanted.
    fn take<'a>(&'a self, chunk: &mut C, scope: &'a Scope<'a, '_>) -> Option<Ticket> {
        let mut source = lock(&self.source);
        if !source.has_more {
            return None;
        }
        source.has_more = (source.fill)(chunk);
        // Counting cores takes time, so it is put off until a second thread could be of use.
        if source.has_more && source.threads < (self.threads)() {
            // If no thread can be started, the running workers do the rest.
            let started = thread::Builder::new().spawn_scoped(scope, || self.worker(scope));
            source.threads = started.map_or(usize::MAX, |_| source.threads + 1);
        }
        source.next_ticket += 1;
        Some(source.next_ticket - 1)
    }

    /// Delivers the chunk and those queued behind it or, if it is early, swaps it for a spare.
    fn hand_in(
        &self,
        mut ticket: Ticket,
        chunk: &mut C,
        mut result: Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let may_queue = |queue: &Queue<C>| result.is_ok() && queue.early.len() < queue.workers;
        let mut queue = self.wait_while(|queue| queue.is_early(ticket) && !may_queue(queue));
        if queue.serving.ok_or(Stopped)? != ticket {
            let spare = queue.spare.pop().unwrap_or_default();
            queue.early.insert(ticket, mem::replace(chunk, spare));
            return Ok(());
        }
        loop {
            drop(queue);
            result = result.and_then(|()| (self.deliver)(chunk, &mut lock(&self.sink)));
            ticket += 1;
            queue = lock(&self.queue);
            queue.serving = result.is_ok().then_some(ticket);
            self.moved.notify_all();
            match queue.early.remove(&ticket) {
                Some(next) if result.is_ok() => queue.spare.push(mem::replace(chunk, next)),
                _ => return result,
            }
        }
    }

    fn wait_while(&self, condition: impl Fn(&mut Queue<C>) -> bool) -> MutexGuard<'_, Queue<C>> {
        self.moved
            .wait_while(lock(&self.queue), condition)
            .unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    /// What the sink has after a run over the numbers below `count`, which stops at `last`.
    fn delivered(
        threads: usize,
        (count, last): (u32, u32),
        work: impl Fn(u32, &Turn<Vec<u32>>) -> Result<(), Stopped> + Sync,
    ) -> Vec<u32> {
        let (mut sink, mut next) = (Vec::new(), 0);
        let fill = |chunk: &mut u32| {
            (*chunk, next) = (next, next + 1);
            next < count
        };
        let deliver = |chunk: &mut u32, sink: &mut Vec<u32>| {
            sink.push(*chunk);
            (*chunk != last).then_some(()).ok_or(Stopped)
        };
        run(
            || threads,
            fill,
            |chunk, turn| work(*chunk, turn),
            deliver,
            &mut sink,
        );
        sink
    }

    #[test]
    fn chunks_arrive_in_order_even_if_some_use_the_sink_early() {
        let speaks = |chunk: u32| chunk.is_multiple_of(7);
        let expected: Vec<u32> = (0..2000)
            .flat_map(|chunk| vec![chunk; 1 + usize::from(speaks(chunk))])
            .collect();
        for threads in 1..6 {
            let sink = delivered(threads, (2000, u32::MAX), |chunk, turn| {
                if speaks(chunk) {
                    turn.with(|sink| {
                        sink.push(chunk);
                        Ok(())
                    })?;
                }
                Ok(())
            });
            assert_eq!(sink, expected);
        }
    }

    #[test]
    fn a_stop_keeps_all_that_came_before_and_nothing_after() {
        let fail_at_501 = |chunk, _: &Turn<_>| (chunk != 501).then_some(()).ok_or(Stopped);
        for threads in 1..6 {
            let by_sink = delivered(threads, (u32::MAX, 500), |_, _| Ok(()));
            let by_work = delivered(threads, (u32::MAX, u32::MAX), fail_at_501);
            assert_eq!(by_sink, Vec::from_iter(0..=500));
            assert_eq!(by_work, by_sink);
        }
    }

    #[test]
    fn a_slow_chunk_does_not_hold_back_the_other_worker() {
        let (reached, awaited) = mpsc::channel();
        let awaited = Mutex::new(awaited);
        let sink = delivered(2, (4, u32::MAX), |chunk, _| match chunk {
            0 => lock(&awaited)
                .recv_timeout(Duration::from_secs(60))
                .map_err(|_| Stopped),
            2 => reached.send(()).map_err(|_| Stopped),
            _ => Ok(()),
        });
        assert_eq!(sink, [0, 1, 2, 3]);
    }
}
