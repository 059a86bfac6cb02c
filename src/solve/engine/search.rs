//! Depth-first search in every lane, in rounds: load, sweep, guess, unload, then tend each lane.
//!
//! A lane that guesses keeps one digit, and stacks a board for each of the others. A lane that is
//! done takes the top of its stack, or else the next puzzle, or else a board from another's stack,
//! so the last puzzles of a batch, or a long count, spread over all the lanes.

use super::bits::{any, count, flip, is_empty, lanes_in};
use super::stacks::{End, Stacks};
use super::sweep::Boards;
use super::transposer::Transposer;
use super::{Findings, Guesses, Job, Marks, Packed, Plane};
use crate::grid::Board;
use crate::solve::{Deadline, Goal};

/// Searches each puzzle, and fills in the findings.
pub(super) struct Search<'a, M> {
    pub puzzles: &'a [&'a Board],
    /// Pencil marks that apply to all the puzzles.
    pub marks: &'a M,
    pub findings: Findings,
    /// Past this the findings are returned as they are, and mean nothing.
    pub deadline: Deadline,
}

struct State<'a, P> {
    boards: Boards<P>,
    transposer: Transposer<P>,
    guesses: Guesses<P>,
    stacks: Stacks<P>,
    puzzles: &'a [&'a Board],
    /// How many of the puzzles have been begun.
    begun: usize,
    findings: Findings,
}

impl<M: Marks> Job for Search<'_, M> {
    type Output = Findings;

    #[inline(always)]
    fn run<P: Plane>(self) -> Findings {
        let mut state = State {
            boards: Boards::<P>::new(),
            transposer: Transposer::new(),
            guesses: Guesses::NONE,
            stacks: Stacks::new(),
            puzzles: self.puzzles,
            begun: 0,
            findings: self.findings,
        };
        let mut busy = P::ZERO;
        loop {
            let fresh = state.refill(!busy);
            busy = busy | fresh;
            if is_empty(busy) || self.deadline.check().is_err() {
                return state.findings;
            }
            busy = state.round(busy, fresh, self.marks);
        }
    }
}

impl<P: Plane> State<'_, P> {
    /// Advances the `busy` lanes, of which the `fresh` have new boards, and returns those that still are.
    #[cfg_attr(optimised, inline(always))]
    fn round(&mut self, busy: P, fresh: P, marks: &impl Marks) -> P {
        self.transposer.load(&mut self.boards, &self.guesses, fresh);
        // Where solutions are dense a guess settles little, and a hasty one costs nothing.
        let is_dense = std::mem::take(&mut self.findings.lately) > P::LANES / 16;
        let status = self.boards.propagate(is_dense, marks);
        let alive = busy & !status.dead;
        let open = alive & status.open;
        let stalled = open & !(if is_dense { P::ZERO } else { status.advanced });
        self.guesses = match self.findings.goal {
            // A few lanes can wait for a round at less cost than that of guessing.
            _ if 8 * count(stalled) <= count(open) => Guesses::NONE,
            Goal::Smallest => Guesses::at_first(stalled, &self.boards, marks),
            Goal::Count(_) => Guesses::at_best(stalled, &self.boards, marks),
        };
        // If no cell has more than two candidates and no digit an odd number of places in a unit, then a solution leaves
        // just two of each, and taking every other one makes another. So the first digit can be counted for both.
        let mut paired = P::ZERO;
        if is_dense {
            let are_even = !self.boards.with_odd_places(marks);
            paired = self.transposer.double(self.guesses.bivalue & are_even);
        }
        self.transposer.unload(&self.boards, &self.guesses);
        for lane in lanes_in(&(alive & !status.open)) {
            self.findings
                .record(self.stacks.puzzle(lane), &self.transposer.get(lane));
        }
        self.stacks.defer(&self.guesses, paired, &self.transposer);
        open & !any(self.guesses.boxes) | any(self.guesses.first)
    }

    /// Puts a board in the transposer for as many `idle` lanes as there is work for, and returns those.
    #[inline(always)]
    fn refill(&mut self, idle: P) -> P {
        let mut free = idle & !self.stacks.with_branches;
        for lane in lanes_in(&(idle ^ free)) {
            if !self.resume(lane, lane, End::Newest) {
                flip(&mut free, lane, true);
            }
        }
        let mut lanes = lanes_in(&free);
        for (puzzle, lane) in self.puzzles[self.begun..].iter().zip(&mut lanes) {
            self.stacks.assign(lane, self.begun);
            self.transposer.put(lane, &Packed::new(puzzle));
            self.begun += 1;
        }
        // The oldest branch is the most work, but the newest holds the smallest solutions.
        let end = match self.findings.goal {
            Goal::Smallest => End::Newest,
            Goal::Count(_) => End::Oldest,
        };
        let (with_branches, mut fresh) = (self.stacks.with_branches, idle);
        let mut donors = lanes_in(&with_branches);
        for lane in lanes {
            match donors.find(|&donor| self.resume(lane, donor, end)) {
                Some(donor) => self.stacks.assign(lane, self.stacks.puzzle(donor)),
                None => flip(&mut fresh, lane, true),
            }
        }
        fresh
    }

    /// Puts a branch from `donor`'s stack in the transposer for `lane`. False if none is worth searching.
    #[inline(always)]
    fn resume(&mut self, lane: usize, donor: usize, end: End) -> bool {
        let Some(branch) = self.stacks.take(donor, end, &mut self.findings) else {
            return false;
        };
        self.transposer.put(lane, branch);
        true
    }
}
