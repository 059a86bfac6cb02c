//! The fast engine: hundreds of boards at once, one in each bit of a vector register.
//!
//! [`sweep`] propagates, [`guess`] branches and [`search`] runs the lanes; [`lone`] solves a few boards without
//! lanes. A puzzle that overruns its budget of guesses is finished by the robust search.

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

use std::iter::zip;

use super::{Deadline, Outcome};
use crate::grid::board::{Board, Candidates};
use crate::solve::propagate::Propagation;
use crate::solve::robust;
use crate::solve::solutions::solutions;
use crate::solve::strategy::fewest_candidates;
use findings::{BUDGET, Findings, Goal};
use lone::Lone;
use marks::{Marked, Unmarked};
use search::Search;
use vector::Backend;
pub(crate) use vector::Instructions;
pub(super) use vector::widely;

/// Up to `FEW` puzzles, with up to `FEW_SOLUTIONS` wanted of each, are quicker one at a time than in the lanes.
const FEW: usize = 16;
const FEW_SOLUTIONS: u64 = 100;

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
        self.search(puzzles, Goal::Count(2), |puzzle, _, outcome| {
            *outcome = robust::any_solution(puzzle).map_or(Outcome::Unsolvable, |first| {
                robust::solution_other_than(puzzle, Some(first))
                    .map_or(Outcome::Unique(first), Outcome::Multiple)
            });
        })
        .outcomes
    }

    /// The solution of each puzzle that is smallest in reading order, if it has any.
    pub fn smallest<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>) -> Vec<Option<Board>> {
        let findings = self.search(puzzles, Goal::Smallest, |puzzle, _, outcome| {
            *outcome = solutions(puzzle)
                .next()
                .map_or(Outcome::Unsolvable, Outcome::Multiple);
        });
        findings
            .outcomes
            .into_iter()
            .map(Outcome::solution)
            .collect()
    }

    /// How many solutions each puzzle has, up to `limit`.
    pub fn count<'a>(self, puzzles: impl IntoIterator<Item = &'a Board>, limit: u64) -> Vec<u64> {
        let findings = self.search(puzzles, Goal::Count(limit), |puzzle, found, _| {
            *found = self.count_by_parts(puzzle, limit);
        });
        findings
            .tallies
            .iter()
            .map(|tally| tally.found.min(limit))
            .collect()
    }

    /// How many solutions a puzzle of pencil marks has, up to `limit`, and its outcome as `classify` has it. `None` if it
    /// overruns the `budget` of guesses or the deadline.
    pub fn count_marked(
        self,
        marks: &Candidates,
        limit: u64,
        budget: i64,
        deadline: Deadline,
    ) -> Option<(u64, Outcome)> {
        let findings = self.search_marked(marks, Goal::Count(limit), budget, deadline)?;
        Some((findings.tallies[0].found.min(limit), findings.outcomes[0]))
    }

    /// `smallest` for a puzzle of pencil marks, likewise.
    pub fn smallest_marked(
        self,
        marks: &Candidates,
        budget: i64,
        deadline: Deadline,
    ) -> Option<Option<Board>> {
        Some(
            self.search_marked(marks, Goal::Smallest, budget, deadline)?
                .outcomes[0]
                .solution(),
        )
    }

    fn search_marked(
        self,
        marks: &Candidates,
        goal: Goal,
        budget: i64,
        deadline: Deadline,
    ) -> Option<Findings> {
        let findings = self.0.run(Search {
            puzzles: &[&marks.settled()],
            marks: &Marked::new(marks),
            findings: Findings::new(goal, 1, budget),
            deadline,
        });
        (!findings.tallies[0].gave_up() && deadline.check().is_ok()).then_some(findings)
    }

    /// Counts a puzzle that overran its budget, by splitting it at one cell. The robust search cannot count, but
    /// it can rule out the parts with no solution.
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
                found += self.count([&part], limit - found)[0];
            }
        }
        found
    }

    /// Searches every puzzle. `finish` corrects the count or the outcome of each that overran its budget.
    fn search<'a>(
        self,
        puzzles: impl IntoIterator<Item = &'a Board>,
        goal: Goal,
        finish: impl Fn(&Board, &mut u64, &mut Outcome),
    ) -> Findings {
        let puzzles: Vec<&Board> = puzzles.into_iter().collect();
        let findings = Findings::new(goal, puzzles.len(), BUDGET);
        let is_short =
            puzzles.len() <= FEW && !matches!(goal, Goal::Count(limit) if limit > FEW_SOLUTIONS);
        let mut findings = match is_short {
            true => self.0.run(Lone {
                puzzles: &puzzles,
                findings,
            }),
            false => self.0.run(Search {
                puzzles: &puzzles,
                marks: &Unmarked,
                deadline: Deadline::NEVER,
                findings,
            }),
        };
        for ((puzzle, tally), outcome) in
            zip(puzzles, &mut findings.tallies).zip(&mut findings.outcomes)
        {
            if tally.gave_up() {
                finish(puzzle, &mut tally.found, outcome);
            }
        }
        findings
    }
}
