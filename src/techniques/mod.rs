//! Solving as a person does: the easiest technique that gives a step, then from the top again.
//!
//! Each technique is written once, for any [`geometry`]: that of [`standard`] Sudoku, or a [`custom`] one.
//! Everything here is handed a puzzle that has been proved to have one solution. The uniqueness
//! techniques are unsound on any other.

mod cell_set;
mod custom;
mod deduction;
mod explainer;
mod geometry;
mod guards;
mod highlights;
mod hint;
mod inference;
pub(crate) mod instances;
mod intersections;
mod ladder;
pub(crate) mod library;
mod loops;
mod path;
mod player;
mod players;
mod position;
mod rating;
mod rounds;
mod rules;
mod singles;
mod standard;
mod step;
mod subsets;
mod technique;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod uniqueness;
mod wings;
mod words;

use crate::grid::board::{Board, Candidate};
use crate::grid::{Grid, Symbols, Value};
use crate::solve::{Deadline, Undecided};
use custom::Custom;
use deduction::Deduction;
pub(crate) use explainer::{Effort, Threads};
use geometry::Geometry;
pub(crate) use highlights::Highlight;
pub(crate) use path::Ladder;
pub(crate) use player::Player;
use position::Position;
pub use rating::{Band, ParseBandError, ParseRatingError, Rating};
pub(crate) use rating::{HIGHEST, NO_CEILING};
use standard::Standard;
pub(crate) use step::{Detail, Diagram};
pub use step::{Entry, Step};
pub use technique::{Difficulty, Grade, Ratings, Technique};
use words::Teller;

/// A whole solution, as a person could find it: of a [`Board`], or of a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation<S = Board, C = Candidate, D = Difficulty> {
    /// The steps, in order.
    pub steps: Vec<Step<C>>,
    /// The grid that they lead to.
    pub solution: S,
    /// How hard the puzzle is.
    pub difficulty: D,
}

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
        match $start
            .grid
            .general()
            .filter(|_| !$start.grid.has_standard_rules())
        {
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
                    let grid = Custom::<{ crate::grid::Shape::MOST_CELLS / 128 }>::new(
                        puzzle,
                        $ceiling,
                        $start.deadline,
                    )?;
                    let $position = $start.position(&grid);
                    $result
                };
                $start.deadline.check().map(|()| result)
            }
        }
    };
}

impl<'a> Start<'a> {
    /// A puzzle with no pencil marks, and all the time that it takes.
    pub fn of(grid: &'a Grid) -> Self {
        Self {
            grid,
            needs_marks: true,
            deadline: Deadline::NEVER,
        }
    }

    fn position<G: Geometry>(self, grid: G) -> Position<G> {
        let marks = self
            .grid
            .general()
            .filter(|puzzle| puzzle.has_marks())
            .map(|puzzle| puzzle.cells());
        let mut position = Position::new(grid, self.grid.numbers(), marks.as_deref());
        position.needs_marks &= self.needs_marks;
        position
    }

    /// How hard the rest of the puzzle is, unless that is above `ceiling`. Nested chains need an `effort`.
    pub fn rate(
        self,
        ceiling: Rating,
        effort: Option<Effort>,
    ) -> Result<Option<Ratings>, Undecided> {
        reason!(self, ceiling, |position| rounds::rate(
            position, ceiling, effort, None
        ))
    }

    /// Lends a player who knows the puzzle's rules, and the techniques up to `ceiling`.
    pub fn with_player<T>(
        self,
        ceiling: Rating,
        job: impl FnOnce(&dyn Player) -> T,
    ) -> Result<T, Undecided> {
        reason!(self, ceiling, |position| job(&position.grid))
    }

    pub fn explain(
        self,
        solution: &[Value],
        ladder: Ladder,
        effort: Option<Effort>,
        detail: Detail,
    ) -> Result<(Vec<Step<Entry>>, Difficulty), Undecided> {
        reason!(self, NO_CEILING, |position| {
            let (steps, difficulty) = rounds::explain(&position, solution, ladder, effort);
            (
                in_turn(position, &steps, self.grid.symbols(), ladder, detail),
                difficulty,
            )
        })
    }

    /// The steps up to the next placement, without any that it does not need.
    pub fn hint(
        self,
        solution: &[Value],
        ladder: Ladder,
        detail: Detail,
    ) -> Result<Vec<Step<Entry>>, Undecided> {
        reason!(self, NO_CEILING, |position| {
            let steps = hint::hint(&position, solution, ladder);
            in_turn(position, &steps, self.grid.symbols(), ladder, detail)
        })
    }

    /// Every step of each technique, shortest first.
    pub fn instances(
        self,
        techniques: &[Technique],
        detail: Detail,
    ) -> Result<Vec<Step<Entry>>, Undecided> {
        reason!(self, NO_CEILING, |position| {
            let teller = Teller {
                position: &position,
                symbols: self.grid.symbols(),
            };
            let steps = instances::of(&position, techniques);
            Vec::from_iter(
                steps
                    .iter()
                    .map(|step| Step::tell(step, &teller, Ladder::Players, detail)),
            )
        })
    }
}

/// Tells steps that are taken one after another.
fn in_turn<G: Geometry>(
    mut position: Position<G>,
    steps: &[Deduction<G::Cells>],
    symbols: Symbols,
    ladder: Ladder,
    detail: Detail,
) -> Vec<Step<Entry>> {
    let is_single = |index: usize| {
        steps
            .get(index)
            .is_some_and(|step| matches!(step.reason, deduction::Reason::Single(_)))
    };
    let tell = |(index, step): (usize, &Deduction<G::Cells>)| {
        let detail = match detail {
            Detail::Diagrams if is_single(index) => Detail::Sentences,
            Detail::Lines if !is_single(index.wrapping_sub(1)) && !is_single(index + 1) => {
                Detail::Sentences
            }
            detail => detail,
        };
        let told = Step::tell(
            step,
            &Teller {
                position: &position,
                symbols,
            },
            ladder,
            detail,
        );
        position.apply(step);
        told
    };
    steps.iter().enumerate().map(tell).collect()
}
