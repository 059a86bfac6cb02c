//! Solving as a person does: the easiest technique that gives a step, then from the top again.
//!
//! Each technique is written once, for any [`geometry`]: that of [`Standard`] Sudoku, or a [`Custom`] one.
//! Everything here is handed a puzzle that has been proved to have one solution. The uniqueness
//! techniques are unsound on any other.

mod chain_steps;
mod deduction;
mod diagram;
mod explainer;
mod geometry;
mod hint;
mod inference;
pub(crate) mod instances;
mod intersections;
mod ladder;
pub(crate) mod library;
mod mask;
mod path;
mod players;
mod position;
mod prelude;
mod rating;
mod rounds;
mod rules;
mod singles;
mod step;
mod subsets;
mod technique;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod uniqueness;
mod wings;
mod words;

pub use rating::{Band, ParseBandError, ParseRatingError, Rating};
pub use step::{Entry, Explanation, Step};
pub use technique::{Difficulty, Grade, Ratings, Technique};

pub(crate) use diagram::{Diagram, Highlight};
pub(crate) use explainer::{Effort, Threads};
pub(crate) use ladder::Ladder;
pub(crate) use rating::{HIGHEST, NO_CEILING};
pub(crate) use rounds::Player;
pub(crate) use step::Detail;

use crate::grid::{Grid, Puzzle, Shape, Value};
use crate::solve::{Deadline, Decided};
use geometry::custom::Custom;
use geometry::standard::Standard;
use prelude::{Geometry, Position};
use step::Story;
use words::Teller;

/// A position to reason from, in a puzzle with one solution.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub grid: &'a Grid,
    /// Whether the puzzle may have other solutions without its pencil marks, as a Sukaku does.
    pub needs_marks: bool,
    /// For a puzzle that is not standard. Only nested chains take long in one that is, and have their own.
    pub deadline: Deadline,
}

/// Evaluates `$result` with the position of a start, in the narrowest geometry that it fits.
macro_rules! reason {
    ($start:ident, $ceiling:expr, |$position:ident| $result:expr) => {
        match $start.custom_puzzle() {
            None => {
                let $position = $start.position(Standard);
                Ok($result)
            }
            Some(puzzle) => {
                let result = if puzzle.shape.cells() <= 128 {
                    let grid = Custom::<1>::new(puzzle, $ceiling, $start.deadline)?;
                    let $position = $start.position(&grid);
                    $result
                } else {
                    let grid = Custom::<MOST_WORDS>::new(puzzle, $ceiling, $start.deadline)?;
                    let $position = $start.position(&grid);
                    $result
                };
                $start.deadline.check().map(|()| result)
            }
        }
    };
}

const MOST_WORDS: usize = Shape::MOST_CELLS / 128;

impl<'a> Start<'a> {
    /// A puzzle as it is given, with all the time that it takes.
    pub fn of(grid: &'a Grid) -> Self {
        Self {
            grid,
            needs_marks: true,
            deadline: Deadline::NEVER,
        }
    }

    fn custom_puzzle(self) -> Option<&'a Puzzle> {
        let puzzle = self.grid.general()?;
        (!self.grid.has_standard_rules()).then_some(puzzle)
    }

    fn position<G: Geometry>(self, grid: G) -> Position<G> {
        let marked = self.grid.general().filter(|puzzle| puzzle.has_marks());
        let marks = marked.map(|puzzle| puzzle.cells());
        let mut position = Position::new(grid, self.grid.numbers(), marks.as_deref());
        position.needs_marks &= self.needs_marks;
        position
    }

    fn teller<G: Geometry>(self, position: &Position<G>) -> Teller<'_, G> {
        let symbols = self.grid.symbols();
        Teller { position, symbols }
    }

    /// How hard the rest of the puzzle is, unless that is above `ceiling`. Nested chains need an `effort`.
    pub fn rate(self, ceiling: Rating, effort: Option<Effort>) -> Decided<Option<Ratings>> {
        reason!(self, ceiling, |position| {
            rounds::rate(position, ceiling, effort, None)
        })
    }

    /// Lends a player who knows the puzzle's rules, and the techniques up to `ceiling`.
    pub fn with_player<T>(self, ceiling: Rating, job: impl FnOnce(&dyn Player) -> T) -> Decided<T> {
        reason!(self, ceiling, |position| job(&position.grid))
    }

    pub fn explain(
        self,
        solution: &[Value],
        ladder: Ladder,
        effort: Option<Effort>,
        detail: Detail,
    ) -> Decided<(Story, Difficulty)> {
        reason!(self, NO_CEILING, |position| {
            let (steps, difficulty) = path::explain(&position, solution, ladder, effort);
            let told = self.teller(&position).tell_in_turn(&steps, ladder, detail);
            (told, difficulty)
        })
    }

    /// The steps up to the next placement, without any that it does not need.
    pub fn hint(self, solution: &[Value], ladder: Ladder, detail: Detail) -> Decided<Story> {
        reason!(self, NO_CEILING, |position| {
            let steps = hint::hint(&position, solution, ladder);
            self.teller(&position).tell_in_turn(&steps, ladder, detail)
        })
    }

    /// Every step of each technique, shortest first.
    pub fn instances(self, techniques: &[Technique], detail: Detail) -> Decided<Story> {
        reason!(self, NO_CEILING, |position| {
            let tell = |step| self.teller(&position).tell(step, Ladder::Players, detail);
            Vec::from_iter(instances::of(&position, techniques).iter().map(tell))
        })
    }
}
