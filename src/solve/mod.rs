//! The solvers, and the one choice between them.
//!
//! [`classic`] is the short recursion, and the first to read. [`search`] has an explicit stack, and serves
//! strategies, listing and tracing. The vector [`engine`] takes standard puzzles by the hundred, and the
//! [`general`] solver takes every other kind, and the rare standard one that traps the engine.

pub mod classic;
mod deadline;
pub(crate) mod engine;
pub(crate) mod general;
mod outcome;
pub(crate) mod propagate;
pub(crate) mod search;
pub(crate) mod solutions;
pub(crate) mod strategy;

pub(crate) use deadline::{Deadline, Undecided};
pub(crate) use engine::Engine;
pub(crate) use outcome::Count;
pub use outcome::Outcome;
pub(crate) use propagate::Propagation;

use crate::grid::{Place, Puzzle, Values};
use general::Solutions;

pub(crate) const NO_DEADLINE: &str = "a search with no deadline does not give up";

/// An answer, unless time ran out.
pub(crate) type Decided<T> = Result<T, Undecided>;

/// How many solutions a search has found, and an outcome with one of them.
type Found<S = Puzzle> = (u64, Outcome<S>);

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// Count the solutions, up to this many.
    Count(u64),
    /// Find the solution that is smallest in reading order. Whether there are others is not settled.
    Smallest,
}

impl Goal {
    /// How many solutions are enough, if they are met in order.
    #[inline(always)]
    fn limit(self) -> u64 {
        match self {
            Self::Count(limit) => limit,
            Self::Smallest => 1,
        }
    }
}

/// The solvers, and the time that they have for one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Solvers {
    pub engine: Engine,
    pub deadline: Deadline,
}

impl Solvers {
    /// The fastest engine, with no deadline.
    pub fn without_deadline() -> Self {
        Self {
            engine: Engine::fastest(),
            deadline: Deadline::NEVER,
        }
    }

    /// Standard rules with pencil marks suit the engine most often, and clause learning at times, by a wide margin either
    /// way. So the two take ever longer turns.
    fn search(self, puzzle: &Puzzle, goal: Goal) -> Decided<Found> {
        /// A tenth of a second's guesses, and the steps of the general solver that take a little less.
        const FIRST_TURNS: (i64, u64) = (1 << 20, 1 << 11);
        let Self { engine, deadline } = self;
        let Some((_, marks)) = puzzle.as_standard() else {
            return general::search(puzzle, goal, deadline);
        };
        let (mut guesses, mut steps) = FIRST_TURNS;
        loop {
            if let Some((count, outcome)) = engine.search_marked(&marks, goal, guesses, deadline) {
                let in_own_symbols = |board| puzzle.with_cells(&Puzzle::from(board).cells());
                return Ok((count, outcome.map(in_own_symbols)));
            }
            if let Ok(found) = general::search(puzzle, goal, deadline.within_steps(steps)) {
                return Ok(found);
            }
            deadline.check()?;
            (guesses, steps) = (8 * guesses, 8 * steps);
        }
    }

    /// `Multiple` holds whichever solution came first.
    pub fn classify(self, puzzle: &Puzzle) -> Decided<Outcome<Puzzle>> {
        Ok(self.search(puzzle, Goal::Count(2))?.1)
    }

    /// `Multiple` holds the first of its [`solutions`](Self::solutions).
    pub fn solve(self, puzzle: &Puzzle) -> Decided<Outcome<Puzzle>> {
        let outcome = self.classify(puzzle)?;
        if !matches!(outcome, Outcome::Multiple(_)) || puzzle.as_standard().is_none() {
            return Ok(outcome);
        }
        let smallest = self.search(puzzle, Goal::Smallest)?.1.solution();
        Ok(smallest.map_or(Outcome::Unsolvable, Outcome::Multiple))
    }

    /// Every solution: smallest first for standard rules, with or without pencil marks. For other puzzles that
    /// would cost hundreds of searches, so the order is arbitrary but the same on every run.
    pub fn solutions(self, puzzle: &Puzzle) -> Box<dyn Iterator<Item = Decided<Puzzle>> + '_> {
        match puzzle.as_standard() {
            Some(_) => Box::new(general::in_order(puzzle, self.deadline)),
            None => Box::new(Solutions::new(puzzle, self.deadline)),
        }
    }

    /// The solution that is quickest to find, if there is any.
    pub fn any_solution(self, puzzle: &Puzzle) -> Decided<Option<Puzzle>> {
        self.deadline.check()?;
        Ok(self.search(puzzle, Goal::Count(1))?.1.solution())
    }

    /// Whether the puzzle would have a solution if `place` had to take one of these values.
    pub fn is_solvable_with(self, puzzle: &Puzzle, place: Place, values: Values) -> Decided<bool> {
        let mut other = puzzle.clone();
        other.allow(place, values);
        Ok(self.any_solution(&other)?.is_some())
    }

    pub fn count(self, puzzle: &Puzzle, limit: u64) -> Decided<u64> {
        Ok(self.search(puzzle, Goal::Count(limit))?.0)
    }
}

impl Puzzle {
    /// A solution, if it has any. Of several it is always the same one: for 9×9 with no further rules, the
    /// smallest in reading order. Some large puzzles take a very long time.
    pub fn solve(&self) -> Option<Self> {
        self.check().solution()
    }

    /// Whether it has one solution, several or none.
    ///
    /// ```
    /// use ninefold::{Outcome, Puzzle};
    ///
    /// let puzzle: Puzzle = "@size 4 @diagonal @thermo r1c1-r1c4".parse()?;
    /// let both: Vec<Puzzle> = puzzle.solutions().collect();
    /// assert!(matches!(puzzle.check(), Outcome::Multiple(one) if both.contains(&one)));
    /// assert_eq!(both.len(), 2);
    /// # Ok::<(), ninefold::PuzzleError>(())
    /// ```
    pub fn check(&self) -> Outcome<Self> {
        Solvers::without_deadline().solve(self).expect(NO_DEADLINE)
    }

    /// Every solution, found as it is needed. For 9×9 with no further rules, the smallest comes first.
    pub fn solutions(&self) -> impl Iterator<Item = Self> {
        let solutions = Solvers::without_deadline().solutions(self);
        solutions.map(|solution| solution.expect(NO_DEADLINE))
    }

    /// How many solutions it has, or `limit` if it has at least that many.
    pub fn count(&self, limit: u64) -> u64 {
        let count = Solvers::without_deadline().count(self, limit);
        count.expect(NO_DEADLINE)
    }
}
