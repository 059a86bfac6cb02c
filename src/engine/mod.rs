//! The fast engine: hundreds of boards at once, one in each bit of a vector register.
//!
//! [`sweep`] propagates, [`guess`] branches and [`search`] runs the lanes. Whatever overruns its
//! budget there is finished here, by the core's robust search.

mod bits;
mod dock;
mod guess;
mod packed;
mod search;
mod sweep;
mod tally;
mod vector;

use crate::board::Board;
use crate::solver::propagate::Propagation;
use crate::solver::robust;
use crate::solver::solutions::solutions;
use crate::solver::strategy::fewest_candidates;
use search::Search;
use tally::{Goal, Tally};
use vector::Backend;
pub(crate) use vector::Instructions;

/// What solving a puzzle found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has exactly this solution.
    Unique(Board),
    /// It has several solutions, of which this is the smallest in reading order.
    Multiple(Board),
    /// It has no solution.
    Unsolvable,
}

impl Outcome {
    /// The solution, if there is any.
    pub fn solution(&self) -> Option<Board> {
        match self {
            Self::Unique(solution) | Self::Multiple(solution) => Some(*solution),
            Self::Unsolvable => None,
        }
    }
}

/// The engine, on instructions that this CPU has. The results do not depend on which.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine(Backend);

impl Engine {
    pub fn new(instructions: Instructions) -> Option<Self> {
        Backend::new(instructions).map(Self)
    }

    pub fn fastest() -> Self {
        Self(Backend::fastest())
    }

    pub fn solve(self, puzzles: &[Board]) -> Vec<Outcome> {
        let mut outcomes = self.classify(puzzles);
        let is_multiple = |outcome: &Outcome| matches!(outcome, Outcome::Multiple(_));
        let pairs = puzzles.iter().zip(&outcomes);
        let again: Vec<Board> = pairs
            .filter(|pair| is_multiple(pair.1))
            .map(|pair| *pair.0)
            .collect();
        let smallest = self.smallest(&again);
        for (outcome, smallest) in outcomes.iter_mut().filter(|o| is_multiple(o)).zip(smallest) {
            *outcome = smallest.map_or(Outcome::Unsolvable, Outcome::Multiple);
        }
        outcomes
    }

    /// The solution of each puzzle that is smallest in reading order, if it has any.
    pub fn smallest(self, puzzles: &[Board]) -> impl Iterator<Item = Option<Board>> {
        self.search(puzzles, Goal::Smallest)
            .map(|(puzzle, tally)| match tally {
                Some(tally) => (tally.found > 0).then(|| tally.solution.board()),
                None => solutions(puzzle).next(),
            })
    }

    /// Like `solve`, but `Multiple` holds whichever solution came first.
    pub fn classify(self, puzzles: &[Board]) -> Vec<Outcome> {
        let outcome = |(puzzle, tally): (&Board, Option<Tally>)| match tally {
            Some(Tally { found: 0, .. }) => Outcome::Unsolvable,
            Some(Tally {
                found: 1, solution, ..
            }) => Outcome::Unique(solution.board()),
            Some(Tally { solution, .. }) => Outcome::Multiple(solution.board()),
            None => match robust::any_solution(puzzle) {
                None => Outcome::Unsolvable,
                Some(first) => robust::solution_other_than(puzzle, Some(first))
                    .map_or(Outcome::Unique(first), Outcome::Multiple),
            },
        };
        self.search(puzzles, Goal::Count(2)).map(outcome).collect()
    }

    /// How many solutions each puzzle has, up to `limit`.
    pub fn count(self, puzzles: &[Board], limit: u64) -> Vec<u64> {
        let count = |(puzzle, tally): (&Board, Option<Tally>)| match tally {
            Some(tally) => tally.found.min(limit),
            None => self.count_by_parts(puzzle, limit),
        };
        self.search(puzzles, Goal::Count(limit))
            .map(count)
            .collect()
    }

    /// Counts a puzzle in which the lanes got lost. Restarts cannot count, but they can tell which
    /// parts of it hold no solution.
    fn count_by_parts(self, puzzle: &Board, limit: u64) -> u64 {
        let Some(candidates) = Propagation::AllDistinct.candidates(puzzle) else {
            return 0;
        };
        let Some(cell) = fewest_candidates(&candidates) else {
            return 1;
        };
        let mut found = 0;
        for digit in candidates[cell].iter() {
            let part = candidates.settled().with(cell, Some(digit));
            if found < limit && robust::any_solution(&part).is_some() {
                found += self.count(&[part], limit - found)[0];
            }
        }
        found
    }

    /// Each puzzle with its tally, unless it overran the budget.
    fn search(
        self,
        puzzles: &[Board],
        goal: Goal,
    ) -> impl Iterator<Item = (&Board, Option<Tally>)> {
        let tallies = if puzzles.is_empty() {
            Vec::new()
        } else {
            self.0.run(Search { puzzles, goal })
        };
        puzzles.iter().zip(
            tallies
                .into_iter()
                .map(|tally| (!tally.gave_up()).then_some(tally)),
        )
    }
}
