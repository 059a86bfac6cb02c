//! The branches that each lane has still to explore.

use std::ops::Range;

use super::bits::{any, flip, lanes_in};
use super::transposer::Transposer;
use super::{Findings, Guesses, Packed, Plane};

#[derive(Clone, Copy)]
pub(super) enum End {
    Newest,
    Oldest,
}

#[derive(Clone, Default)]
struct Lane {
    puzzle: usize,
    depths: Range<u32>,
}

pub(super) struct Stacks<P> {
    lanes: Vec<Lane>,
    /// By depth, then lane.
    branches: Vec<Packed>,
    /// The lanes that have a branch waiting.
    pub with_branches: P,
}

impl<P: Plane> Stacks<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            lanes: vec![Lane::default(); P::LANES],
            branches: Vec::new(),
            with_branches: P::ZERO,
        }
    }

    /// The puzzle that a lane is working on.
    #[inline(always)]
    pub fn puzzle(&self, lane: usize) -> usize {
        self.lanes[lane].puzzle
    }

    /// Gives a puzzle to a lane that has no branch left.
    #[inline(always)]
    pub fn assign(&mut self, lane: usize, puzzle: usize) {
        (self.lanes[lane].puzzle, self.lanes[lane].depths) = (puzzle, 0..0);
    }

    /// Stacks a board for each digit of the `guesses` but the first, with the lowest on top. The `paired` lanes need none.
    #[inline(always)]
    pub fn defer(&mut self, guesses: &Guesses<P>, paired: P, transposer: &Transposer<P>) {
        for lane in lanes_in(&any(guesses.others)) {
            let (cell, mut digits) = transposer.guess(lane);
            while let Some(digit) = digits.greatest() {
                digits = digits - digit.into();
                self.push(lane, transposer.get(lane)).set(cell, digit);
            }
        }
        let forked = any(guesses.second) & !paired;
        for lane in lanes_in(&forked) {
            self.push(lane, transposer.get(lane));
        }
        self.with_branches = self.with_branches | forked;
    }

    #[inline(always)]
    fn push(&mut self, lane: usize, branch: Packed) -> &mut Packed {
        let depth = &mut self.lanes[lane].depths.end;
        let place = *depth as usize * P::LANES + lane;
        *depth += 1;
        if place >= self.branches.len() {
            let length = *depth as usize * P::LANES;
            self.branches.resize(length, Packed::default());
        }
        self.branches[place] = branch;
        &mut self.branches[place]
    }

    /// Takes the branch at one end of a lane's stack, if the findings admit it. If not, the stack is emptied:
    /// whatever rules out this branch rules out the rest, which come later in reading order.
    #[inline(always)]
    pub fn take(&mut self, lane: usize, end: End, findings: &mut Findings) -> Option<&Packed> {
        let Lane { puzzle, depths } = &mut self.lanes[lane];
        let depth = match end {
            End::Newest => depths.next_back()?,
            End::Oldest => depths.next()?,
        };
        let branch = &self.branches[depth as usize * P::LANES + lane];
        let is_wanted = findings.admits(*puzzle, branch);
        if !is_wanted {
            *depths = 0..0;
        }
        flip(&mut self.with_branches, lane, Range::is_empty(depths));
        is_wanted.then_some(branch)
    }
}
