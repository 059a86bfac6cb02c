//! The solvers, and the one choice between them.
//!
//! [`classic`] is the short recursion, and the first to read. [`search`] has an explicit stack, and serves
//! strategies, listing, tracing and the [`robust`] search that no grid can hang. The vector [`engine`] takes
//! standard puzzles by the hundred, and the [`general`] solver takes every other kind.

pub mod classic;
mod deadline;
pub(crate) mod engine;
pub(crate) mod general;
mod outcome;
pub(crate) mod propagate;
mod robust;
pub(crate) mod search;
pub(crate) mod solutions;
pub(crate) mod strategy;

pub(crate) use deadline::{Deadline, Undecided};
pub(crate) use engine::Engine;
pub use outcome::Outcome;

use crate::grid::board::{Board, Candidates};
use crate::grid::{Place, Puzzle, Values};
use general::Solutions;

pub(crate) const NO_DEADLINE: &str = "a search with no deadline does not give up";

/// An answer, unless time ran out.
type Decided<T> = Result<T, Undecided>;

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
    /// way. So the two take ever longer turns. `by_engine` is given a budget of guesses.
    fn in_turns<T>(
        self,
        puzzle: &Puzzle,
        by_engine: impl Fn(&Candidates, i64) -> Option<T>,
        in_general: impl Fn(Deadline) -> Decided<T>,
    ) -> Decided<T> {
        /// A tenth of a second's guesses, and the steps of the general solver that take a little less.
        const FIRST_TURNS: (i64, u64) = (1 << 20, 1 << 11);
        let Some((_, marks)) = puzzle.as_standard() else {
            return in_general(self.deadline);
        };
        let (mut guesses, mut steps) = FIRST_TURNS;
        loop {
            let in_general = || in_general(self.deadline.within_steps(steps)).ok();
            if let Some(found) = by_engine(&marks, guesses).or_else(in_general) {
                return Ok(found);
            }
            self.deadline.check()?;
            (guesses, steps) = (8 * guesses, 8 * steps);
        }
    }

    /// `Multiple` holds whichever solution came first.
    pub fn classify(self, puzzle: &Puzzle) -> Decided<Outcome<Puzzle>> {
        let by_engine = |marks: &_, budget| {
            let (_, outcome) = self.engine.count_marked(marks, 2, budget, self.deadline)?;
            Some(outcome.map(|solution| in_symbols_of(puzzle, solution)))
        };
        self.in_turns(puzzle, by_engine, |deadline| {
            let mut solutions = Solutions::new(puzzle, deadline);
            let mut next = || solutions.next().transpose();
            Ok(match (next()?, next()?) {
                (None, _) => Outcome::Unsolvable,
                (Some(only), None) => Outcome::Unique(only),
                (Some(first), Some(_)) => Outcome::Multiple(first),
            })
        })
    }

    /// `Multiple` holds the first of its [`solutions`](Self::solutions).
    pub fn solve(self, puzzle: &Puzzle) -> Decided<Outcome<Puzzle>> {
        let outcome = self.classify(puzzle)?;
        if !matches!(outcome, Outcome::Multiple(_)) || puzzle.as_standard().is_none() {
            return Ok(outcome);
        }
        let by_engine = |marks: &_, budget| {
            let smallest = self.engine.smallest_marked(marks, budget, self.deadline)?;
            Some(smallest.map(|solution| in_symbols_of(puzzle, solution)))
        };
        let in_general = |deadline| general::in_order(puzzle, deadline).next().transpose();
        let smallest = self.in_turns(puzzle, by_engine, in_general)?;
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

    pub fn is_solvable(self, puzzle: &Puzzle) -> Decided<bool> {
        self.deadline.check()?;
        Ok(self.count(puzzle, 1)? == 1)
    }

    /// Whether the puzzle would have a solution if `place` had to take one of these values.
    pub fn is_solvable_with(self, puzzle: &Puzzle, place: Place, values: Values) -> Decided<bool> {
        let mut other = puzzle.clone();
        other.allow(place, values);
        self.is_solvable(&other)
    }

    /// The solution that is quickest to find, if there is any.
    pub fn any_solution(self, puzzle: &Puzzle) -> Decided<Option<Puzzle>> {
        self.deadline.check()?;
        match puzzle.as_standard() {
            Some(_) => Ok(self.classify(puzzle)?.solution()),
            None => Solutions::new(puzzle, self.deadline).next().transpose(),
        }
    }

    pub fn count(self, puzzle: &Puzzle, limit: u64) -> Decided<u64> {
        let Self { engine, deadline } = self;
        let by_engine =
            |marks: &_, budget| Some(engine.count_marked(marks, limit, budget, deadline)?.0);
        let in_general = |deadline| Solutions::new(puzzle, deadline).count_to(limit);
        self.in_turns(puzzle, by_engine, in_general)
    }
}

fn in_symbols_of(puzzle: &Puzzle, solution: Board) -> Puzzle {
    puzzle.with_cells(&Puzzle::from(solution).cells())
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
