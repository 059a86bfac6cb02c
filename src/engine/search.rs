//! Depth-first search in every lane, in rounds: load, sweep, guess, unload, then tend each lane.
//!
//! A lane that guesses keeps one digit, and stacks a board for each of the others. A lane that is
//! done takes the top of its stack, or else the next puzzle, or else a board from another's stack,
//! so the last puzzles of a batch, or a long count, spread over all the lanes.

use std::ops::Range;

use super::bits::is_empty;
use super::dock::Dock;
use super::guess::Guesses;
use super::ledger::{Goal, Ledger};
use super::marks::Marks;
use super::packed::Packed;
use super::sweep::Boards;
use super::vector::{Job, Plane};
use crate::board::{Board, ones};

/// Fewer sweeps a round spend too long at the dock; more spend too long on lanes that are done.
const SWEEPS_PER_ROUND: usize = 3;

/// Searches each puzzle, and fills in the ledger.
pub(super) struct Search<'a> {
    pub puzzles: &'a [&'a Board],
    /// They hold for all the puzzles.
    pub marks: Option<&'a Marks>,
    pub ledger: Ledger,
}

#[derive(Clone, Default)]
struct Lane {
    puzzle: usize,
    /// Branches not yet explored, the next on top.
    stack: Vec<Packed>,
}

#[derive(Clone, Copy)]
enum End {
    Newest,
    Oldest,
}

struct State<'a, P> {
    boards: Boards<P>,
    dock: Dock<P>,
    guesses: Guesses<P>,
    lanes: Vec<Lane>,
    puzzles: &'a [&'a Board],
    /// How many of them have been begun.
    begun: usize,
    ledger: Ledger,
}

impl Job for Search<'_> {
    type Output = Ledger;

    #[inline(always)]
    fn run<P: Plane>(self) -> Ledger {
        let mut state = State {
            boards: Boards::<P>::new(),
            dock: Dock::new(),
            guesses: Guesses::NONE,
            lanes: vec![Lane::default(); P::LANES],
            puzzles: self.puzzles,
            begun: 0,
            ledger: self.ledger,
        };
        let mut busy = P::ZERO;
        loop {
            let fresh = state.refill(!busy);
            busy = busy | fresh;
            if is_empty(busy) {
                return state.ledger;
            }
            state.dock.load(&mut state.boards, &state.guesses, fresh);
            if let Some(marks) = self.marks {
                marks.apply(&mut state.boards);
            }
            busy = state.round(busy, self.marks.is_some());
        }
    }
}

impl<P: Plane> State<'_, P> {
    /// Advances the `busy` lanes, and returns those that still are.
    #[inline(always)]
    fn round(&mut self, busy: P, has_marks: bool) -> P {
        // Only the last sweep's status matters, so the others are compiled without it.
        for _ in 1..SWEEPS_PER_ROUND {
            self.boards.sweep();
        }
        let status = self.boards.sweep();
        let alive = busy & !status.dead;
        let mut open = alive & status.open;
        let stalled = open & !status.advanced;
        self.guesses = match self.ledger.goal {
            _ if is_empty(stalled) => Guesses::NONE,
            Goal::Smallest => Guesses::at_first(stalled, &self.boards),
            _ if has_marks => Guesses::at_best::<true>(stalled, &self.boards),
            _ => Guesses::at_best::<false>(stalled, &self.boards),
        };
        self.dock.unload(&self.boards, &self.guesses);
        for lane in lanes_in(&(alive & !status.open)) {
            self.ledger
                .record(self.lanes[lane].puzzle, &self.dock.get(lane));
        }
        for lane in lanes_in(&stalled) {
            if !self.defer(lane) {
                flip(&mut open, lane);
            }
        }
        open
    }

    /// Stacks the other branches of a lane's guess. False if its board is no longer worth searching.
    #[inline(always)]
    fn defer(&mut self, lane: usize) -> bool {
        let Lane { puzzle, stack } = &mut self.lanes[lane];
        let position = self.dock.get(lane);
        if !self.ledger.wants(*puzzle, &position) {
            return false;
        }
        self.ledger.tallies[*puzzle].guesses_left -= 1;
        let (cell, mut digits) = self.dock.guess(lane);
        while let Some(digit) = digits.greatest() {
            digits = digits - digit.into();
            stack.push(position);
            let top = stack.len() - 1;
            stack[top].fill(cell, digit);
        }
        true
    }

    /// Puts a board in the dock for as many `idle` lanes as there is work for, and returns those.
    #[inline(always)]
    fn refill(&mut self, idle: P) -> P {
        let mut fresh = idle;
        let mut donors = 0..P::LANES;
        for lane in lanes_in(&idle) {
            if let Some(position) = self.take(lane, End::Newest) {
                self.dock.put(lane, &position);
            } else if let Some(puzzle) = self.puzzles.get(self.begun) {
                self.lanes[lane].puzzle = self.begun;
                self.begun += 1;
                self.dock.put(lane, &Packed::new(puzzle));
            } else if let Some((puzzle, position)) = self.borrow(&mut donors) {
                self.lanes[lane].puzzle = puzzle;
                self.dock.put(lane, &position);
            } else {
                flip(&mut fresh, lane);
            }
        }
        fresh
    }

    /// A branch, and its puzzle, from the next of the `donors` that has one to spare.
    fn borrow(&mut self, donors: &mut Range<usize>) -> Option<(usize, Packed)> {
        // The oldest branch is the most work, but the newest holds the smallest solutions.
        let end = if self.ledger.goal == Goal::Smallest {
            End::Newest
        } else {
            End::Oldest
        };
        donors.find_map(|donor| Some((self.lanes[donor].puzzle, self.take(donor, end)?)))
    }

    /// The branch at one end of a lane's stack, if it is still worth searching.
    #[inline(always)]
    fn take(&mut self, lane: usize, end: End) -> Option<Packed> {
        let Lane { puzzle, stack } = &mut self.lanes[lane];
        let position = match end {
            End::Oldest if !stack.is_empty() => stack.remove(0),
            _ => stack.pop()?,
        };
        if self.ledger.wants(*puzzle, &position) {
            return Some(position);
        }
        // What rules out this branch rules out the rest: they come later in reading order.
        stack.clear();
        None
    }
}

#[inline(always)]
fn lanes_in<P: Plane>(plane: &P) -> impl Iterator<Item = usize> {
    ones(plane.words())
}

#[inline(always)]
fn flip<P: Plane>(plane: &mut P, lane: usize) {
    plane.words_mut()[lane / 64] ^= 1 << (lane % 64);
}
