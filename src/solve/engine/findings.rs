//! What a search has found for each puzzle.

use super::Packed;
use crate::solve::{Goal, Outcome};

/// Guesses that a puzzle may cost before the general solver takes it over: over a hundred times the average for
/// the hardest known puzzles, and still under a millisecond.
pub(super) const BUDGET: i64 = 8192;
/// Further guesses that each solution earns. A count normally needs one or two per solution.
const BUDGET_PER_SOLUTION: i64 = 16;

#[derive(Clone, Copy, derive_more::Constructor)]
pub(super) struct Tally {
    pub found: u64,
    pub guesses_left: i64,
}

impl Tally {
    /// Whether the search was cut short, so that it proves nothing.
    #[inline(always)]
    pub fn gave_up(self) -> bool {
        self.guesses_left < 0
    }
}

/// A tally and an outcome for each puzzle of a batch.
pub(super) struct Findings {
    pub goal: Goal,
    pub tallies: Vec<Tally>,
    /// Each outcome so far, with the first solution met or, for `Goal::Smallest`, the smallest.
    pub outcomes: Vec<Outcome>,
    /// How many solutions have lately been counted for puzzles that already had several.
    pub lately: usize,
}

impl Findings {
    pub fn new(goal: Goal, puzzles: usize, guesses_left: i64) -> Self {
        Self {
            goal,
            lately: 0,
            tallies: vec![Tally::new(0, guesses_left); puzzles],
            outcomes: (0..puzzles).map(|_| Outcome::Unsolvable).collect(),
        }
    }

    #[inline(always)]
    pub fn record(&mut self, puzzle: usize, solution: &Packed) {
        let (tally, outcome) = (&mut self.tallies[puzzle], &mut self.outcomes[puzzle]);
        if !tally.gave_up() {
            tally.found += solution.weight();
            tally.guesses_left += BUDGET_PER_SOLUTION;
        }
        let is_counting = matches!(self.goal, Goal::Count(3..));
        if tally.found > 2 && is_counting && matches!(outcome, Outcome::Multiple(_)) {
            self.lately += 1;
            return;
        }
        match outcome {
            Outcome::Unsolvable => *outcome = Outcome::Unique(solution.board()),
            Outcome::Unique(best) | Outcome::Multiple(best) if self.goal == Goal::Smallest => {
                *best = solution.board().min(*best)
            }
            Outcome::Unique(first) => *outcome = Outcome::Multiple(*first),
            Outcome::Multiple(_) => {}
        }
    }

    /// Whether a search that meets the solutions in order can stop.
    #[inline(always)]
    pub fn is_settled(&self, puzzle: usize) -> bool {
        self.tallies[puzzle].gave_up() || self.tallies[puzzle].found >= self.goal.limit()
    }

    /// Whether the solutions of a branch could still change the puzzle's result. If so, it costs a guess.
    #[inline(always)]
    pub fn admits(&mut self, puzzle: usize, branch: &Packed) -> bool {
        let (tally, outcome) = (&mut self.tallies[puzzle], &self.outcomes[puzzle]);
        let is_wanted = !tally.gave_up()
            && match self.goal {
                Goal::Count(limit) => tally.found < limit,
                // Blanks sort first, so a position is no greater than any of its solutions.
                Goal::Smallest => outcome.solution().is_none_or(|best| branch.board() < best),
            };
        tally.guesses_left -= i64::from(is_wanted);
        is_wanted
    }
}
