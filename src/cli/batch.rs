//! Ordered, bounded, parallel streaming.
//!
//! Each worker takes the next input and makes its output alone. If that output's turn has not come,
//! the worker leaves it in a queue and takes another input, so a slow core does not hold back a fast
//! one. There are at most two outputs in memory for each worker, and no thread is started until a
//! second input is due.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// The run is over, because of an error or because there has been enough output.
pub struct Stopped;

/// Waits for an output's turn, and delivers as much of it as there is so far.
pub type Flush<'a, O> = &'a dyn Fn(&mut O) -> Result<(), Stopped>;

/// An input's place in the order.
type Ticket = u64;

/// A release build aborts on a panic, so it never meets a poisoned lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value that the workers use in the order of their inputs, in the midst of their work.
#[derive(Default)]
pub struct SharedInOrder<T> {
    turn: Mutex<(Ticket, T)>,
    passed: Condvar,
}

impl<T> SharedInOrder<T> {
    /// Waits for the ticket's turn. This must be called once for every ticket.
    pub fn with<R>(&self, ticket: Ticket, act: impl FnOnce(&mut T) -> R) -> R {
        let turn = lock(&self.turn);
        let turn = self.passed.wait_while(turn, |turn| turn.0 != ticket);
        let mut turn = turn.unwrap_or_else(PoisonError::into_inner);
        turn.0 += 1;
        self.passed.notify_all();
        act(&mut turn.1)
    }
}

/// Calls `work` on each input, on up to `threads` threads, and `deliver` on each output in order, until that
/// fails. `fill` overwrites a used input with the next, and says whether more may follow.
pub fn run<I: Default, O: Default + Send>(
    threads: &(dyn Fn() -> usize + Sync),
    fill: &mut (dyn FnMut(&mut I) -> bool + Send),
    work: &Work<I, O>,
    deliver: &mut Deliver<O>,
) {
    let source = Source {
        fill,
        next_ticket: 0,
        has_more: true,
        threads: 1,
    };
    let batch = Batch {
        threads,
        source: Mutex::new(source),
        work,
        deliver: Mutex::new(deliver),
        queue: Mutex::default(),
        moved: Condvar::new(),
    };
    _ = thread::scope(|scope| batch.worker(scope));
}

type Work<'a, I, O> = dyn Fn(&mut I, &mut O, Flush<O>) + Sync + 'a;
type Deliver<'a, O> = dyn FnMut(&mut O) -> Result<(), Stopped> + Send + 'a;

struct Source<'a, I> {
    fill: &'a mut (dyn FnMut(&mut I) -> bool + Send),
    next_ticket: Ticket,
    has_more: bool,
    threads: usize,
}

#[derive(Default)]
struct Queue<O> {
    serving: Ticket,
    is_stopped: bool,
    /// Outputs that were finished before their turn.
    early: BTreeMap<Ticket, O>,
    /// Delivered outputs, kept for their buffers.
    spare: Vec<O>,
    workers: usize,
}

struct Batch<'a, I, O> {
    threads: &'a (dyn Fn() -> usize + Sync),
    source: Mutex<Source<'a, I>>,
    work: &'a Work<'a, I, O>,
    deliver: Mutex<&'a mut Deliver<'a, O>>,
    queue: Mutex<Queue<O>>,
    moved: Condvar,
}

impl<I: Default, O: Default + Send> Batch<'_, I, O> {
    fn worker<'a>(&'a self, scope: &'a Scope<'a, '_>) -> Result<(), Stopped> {
        lock(&self.queue).workers += 1;
        let (mut input, mut output) = (I::default(), O::default());
        while let Some(ticket) = self.take(&mut input, scope) {
            (self.work)(&mut input, &mut output, &|output| {
                drop(self.wait_until(|queue| queue.serving == ticket)?);
                lock(&self.deliver)(output)
            });
            self.hand_in(ticket, &mut output)?;
        }
        Ok(())
    }

    /// Fills the input, if there is more to do, and starts another worker if one is wanted.
    fn take<'a>(&'a self, input: &mut I, scope: &'a Scope<'a, '_>) -> Option<Ticket> {
        let mut source = lock(&self.source);
        if !source.has_more {
            return None;
        }
        source.has_more = (source.fill)(input);
        // Counting cores takes time, so it is put off until a second thread could be of use.
        if source.has_more && source.threads < (self.threads)() {
            // If no thread can be started, the running workers do the rest.
            let started = thread::Builder::new().spawn_scoped(scope, || self.worker(scope));
            source.threads = started.map_or(usize::MAX, |_| source.threads + 1);
        }
        source.next_ticket += 1;
        Some(source.next_ticket - 1)
    }

    /// Delivers the output and those queued behind it or, if it is early, swaps it for a spare.
    fn hand_in(&self, mut ticket: Ticket, output: &mut O) -> Result<(), Stopped> {
        let has_room = |queue: &Queue<O>| queue.early.len() < queue.workers;
        let mut queue = self.wait_until(|queue| queue.serving == ticket || has_room(queue))?;
        if queue.serving != ticket {
            let spare = queue.spare.pop().unwrap_or_default();
            queue.early.insert(ticket, mem::replace(output, spare));
            return Ok(());
        }
        loop {
            drop(queue);
            let delivered = lock(&self.deliver)(output);
            ticket += 1;
            queue = lock(&self.queue);
            (queue.serving, queue.is_stopped) = (ticket, delivered.is_err());
            self.moved.notify_all();
            match queue.early.remove(&ticket) {
                Some(next) if delivered.is_ok() => queue.spare.push(mem::replace(output, next)),
                _ => return delivered,
            }
        }
    }

    fn wait_until(
        &self,
        is_ready: impl Fn(&Queue<O>) -> bool,
    ) -> Result<MutexGuard<'_, Queue<O>>, Stopped> {
        let waits = |queue: &mut Queue<O>| !queue.is_stopped && !is_ready(queue);
        let queue = self.moved.wait_while(lock(&self.queue), waits).ok();
        queue.filter(|queue| !queue.is_stopped).ok_or(Stopped)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    /// What is delivered by a run over the numbers below `count`, which stops at 5000.
    fn delivered(threads: usize, count: u32, work: impl Fn(u32, Flush<u32>) + Sync) -> Vec<u32> {
        let (mut all, mut next) = (Vec::new(), 0);
        let mut fill = |input: &mut u32| {
            (*input, next) = (next, next + 1);
            next < count
        };
        let copy = |input: &mut u32, output: &mut u32, flush: Flush<u32>| {
            work(*input, flush);
            *output = *input;
        };
        run(&|| threads, &mut fill, &copy, &mut |output| {
            all.push(*output);
            (*output != 5000).then_some(()).ok_or(Stopped)
        });
        all
    }

    #[test]
    fn outputs_arrive_in_order_up_to_a_stop_even_if_some_are_flushed() {
        let is_flushed = |number: u32| number.is_multiple_of(7);
        let copies = |number| vec![number; 1 + usize::from(is_flushed(number))];
        for threads in 1..6 {
            let all = delivered(threads, u32::MAX, |mut number, flush| {
                if is_flushed(number) {
                    _ = flush(&mut number);
                }
            });
            assert_eq!(all, Vec::from_iter((0..=5000).flat_map(copies)));
        }
    }

    #[test]
    fn a_slow_input_does_not_hold_back_the_other_worker() {
        let (reached, awaited) = mpsc::channel();
        let (awaited, minute) = (Mutex::new(awaited), Duration::from_secs(60));
        let all = delivered(2, 4, |number, _| match number {
            0 => lock(&awaited).recv_timeout(minute).unwrap(),
            2 => reached.send(()).unwrap(),
            _ => {}
        });
        assert_eq!(all, [0, 1, 2, 3]);
    }
}
