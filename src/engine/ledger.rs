//! What a search is for, and what it has found for each puzzle.

use super::outcome::Outcome;
use super::packed::Packed;

/// Guesses that a puzzle may cost before the core takes it over: over a hundred times the average
/// for the hardest known puzzles, and still under a millisecond.
const BUDGET: u64 = 8192;
/// Further guesses that each solution earns. A healthy count needs one or two.
const BUDGET_PER_SOLUTION: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Count the solutions, up to this many.
    Count(u64),
    /// Find the solution that is smallest in reading order.
    Smallest,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub found: u64,
    pub guesses: u64,
}

impl Tally {
    /// Whether the search was cut short, so that it proves nothing.
    #[inline(always)]
    pub fn gave_up(self) -> bool {
        self.guesses > BUDGET + BUDGET_PER_SOLUTION * self.found
    }
}

/// A tally and an outcome for each puzzle of a batch.
pub(super) struct Ledger {
    pub goal: Goal,
    pub tallies: Vec<Tally>,
    /// As far as the search went: with the first solution met or, for `Goal::Smallest`, the smallest.
    pub outcomes: Vec<Outcome>,
}

impl Ledger {
    pub fn new(goal: Goal, puzzles: usize) -> Self {
        Self {
            goal,
            tallies: vec![Tally::default(); puzzles],
            outcomes: (0..puzzles).map(|_| Outcome::Unsolvable).collect(),
        }
    }

    #[inline(always)]
    pub fn record(&mut self, puzzle: usize, solution: &Packed) {
        let (tally, outcome) = (&mut self.tallies[puzzle], &mut self.outcomes[puzzle]);
        tally.found += u64::from(!tally.gave_up());
        match outcome {
            Outcome::Unsolvable => *outcome = Outcome::Unique(solution.board()),
            Outcome::Unique(best) | Outcome::Multiple(best) if self.goal == Goal::Smallest => {
                *best = solution.board().min(*best)
            }
            Outcome::Unique(first) => *outcome = Outcome::Multiple(*first),
            Outcome::Multiple(_) => {}
        }
    }

    /// Whether the solutions of `position` could still change the puzzle's result.
    #[inline(always)]
    pub fn wants(&self, puzzle: usize, position: &Packed) -> bool {
        let tally = self.tallies[puzzle];
        !tally.gave_up()
            && match self.goal {
                Goal::Count(limit) => tally.found < limit,
                // Blanks sort first, so a position is no greater than any of its solutions.
                Goal::Smallest => self.outcomes[puzzle]
                    .solution()
                    .is_none_or(|best| position.board() < best),
            }
    }
}
