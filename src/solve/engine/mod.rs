//! The fast engine: hundreds of boards at once, one in each bit of a vector register.
//!
//! [`sweep`] propagates, [`guess`] branches and [`search`] runs the lanes; [`lone`] solves a few boards without
//! lanes. A puzzle that overruns its budget of guesses is finished by the general solver.

mod bits;
mod findings;
mod guess;
mod lone;
mod marks;
mod packed;
mod search;
mod stacks;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod transposer;
mod triads;
mod vector;

use std::array::from_fn;
use std::iter::zip;

use super::{Deadline, Goal, NO_DEADLINE, Outcome, general};
use crate::grid::{Board, Candidates};
use findings::{BUDGET, Findings};
use guess::Guesses;
use lone::Lone;
use marks::{Marked, Marks, Unmarked};
use packed::Packed;
use search::Search;
use triads::Triads;
pub(super) use vector::widely;
pub(crate) use vector::{Engine, Instructions};
use vector::{Job, Plane};

/// Up to `FEW` puzzles, with up to `FEW_SOLUTIONS` wanted of each, are quicker one at a time than in the lanes.
const FEW: usize = 16;
const FEW_SOLUTIONS: u64 = 100;

impl Engine {
    pub fn solve<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>) -> Vec<Outcome> {
        let puzzles: Vec<&Board> = puzzles.into_iter().collect();
        let mut outcomes = self.classify(puzzles.iter().copied());
        // Which solution came first depends on the heuristics, so the smallest is sought afresh.
        let (again, ambiguous): (Vec<&Board>, Vec<&mut Outcome>) = zip(puzzles, &mut outcomes)
            .filter(|(_, outcome)| matches!(outcome, Outcome::Multiple(_)))
            .unzip();
        for (outcome, smallest) in zip(ambiguous, self.smallest(again)) {
            *outcome = smallest.map_or(Outcome::Unsolvable, Outcome::Multiple);
        }
        outcomes
    }

    /// Like `solve`, but `Multiple` holds whichever solution came first.
    pub fn classify<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>) -> Vec<Outcome> {
        self.search(puzzles, Goal::Count(2)).outcomes
    }

    /// The solution of each puzzle that is smallest in reading order, if it has any.
    pub fn smallest<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>) -> Vec<Option<Board>> {
        let outcomes = self.search(puzzles, Goal::Smallest).outcomes;
        outcomes.into_iter().map(Outcome::solution).collect()
    }

    /// How many solutions each puzzle has, up to `limit`.
    pub fn count<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>, limit: u64) -> Vec<u64> {
        let tallies = self.search(puzzles, Goal::Count(limit)).tallies;
        tallies.iter().map(|tally| tally.found.min(limit)).collect()
    }

    fn search<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>, goal: Goal) -> Findings {
        let puzzles = &Vec::from_iter(puzzles);
        let findings = Findings::new(goal, puzzles.len(), BUDGET);
        let wants_many = matches!(goal, Goal::Count(limit) if limit > FEW_SOLUTIONS);
        let mut findings = match puzzles.len() <= FEW && !wants_many {
            true => self.run(Lone { puzzles, findings }),
            false => self.run(Search {
                puzzles,
                marks: &Unmarked,
                deadline: Deadline::NEVER,
                findings,
            }),
        };
        let results = zip(&mut findings.tallies, &mut findings.outcomes);
        for (&puzzle, (tally, outcome)) in zip(puzzles, results) {
            if tally.gave_up() {
                let searched = general::search(&(*puzzle).into(), goal, Deadline::NEVER);
                let (count, found) = searched.expect(NO_DEADLINE);
                tally.found = count;
                *outcome = found.map(|own| Board::from_numbers(from_fn(|at| own.givens()[at])));
            }
        }
        findings
    }

    /// Searches a puzzle of pencil marks. `None` if that overruns the `budget` of guesses or the deadline.
    pub(super) fn search_marked(
        self,
        marks: &Candidates,
        goal: Goal,
        budget: i64,
        deadline: Deadline,
    ) -> Option<(u64, Outcome)> {
        let findings = self.run(Search {
            puzzles: &[&marks.settled()],
            marks: &Marked::new(marks),
            findings: Findings::new(goal, 1, budget),
            deadline,
        });
        let (tally, outcome) = (findings.tallies[0], findings.outcomes[0]);
        let is_complete = !tally.gave_up() && deadline.check().is_ok();
        is_complete.then(|| (tally.found.min(goal.limit()), outcome))
    }
}
