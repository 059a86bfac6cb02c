//! What a search is for, and what it has found for one puzzle.

use super::packed::Packed;

/// Guesses that a puzzle may cost before the core takes it over. The hardest known proper puzzles
/// need about a quarter of this.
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
    /// Once any is found: the first solution, or for `Goal::Smallest` the smallest.
    pub solution: Packed,
}

impl Tally {
    #[inline(always)]
    pub fn record(&mut self, goal: Goal, solution: Packed) {
        if self.gave_up() {
            return;
        }
        if self.found == 0 || goal == Goal::Smallest && solution.board() < self.solution.board() {
            self.solution = solution;
        }
        self.found += 1;
    }

    /// Whether the search was cut short, so that the tally proves nothing.
    #[inline(always)]
    pub fn gave_up(&self) -> bool {
        self.guesses > BUDGET + BUDGET_PER_SOLUTION * self.found
    }

    /// Whether the solutions of `position` could still change the result.
    #[inline(always)]
    pub fn wants(&self, goal: Goal, position: &Packed) -> bool {
        !self.gave_up()
            && match goal {
                Goal::Count(limit) => self.found < limit,
                // Blanks sort first, so a position is no greater than any of its solutions.
                Goal::Smallest => self.found == 0 || position.board() < self.solution.board(),
            }
    }
}
