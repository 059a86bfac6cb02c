//! The techniques of one puzzle's rules, to be tried on many sets of clues.

use super::{CellSet, Difficulty, Finds, Geometry, Position, Rating, ladder, rounds, singles};
use crate::grid::{Place, Value};

/// Clues are in reading order, with 0 for a blank. They must have a solution; and only one, unless the `ceiling` is
/// below the uniqueness techniques.
pub(crate) trait Player {
    /// How hard the clues are to solve, unless that is above `ceiling`.
    fn rate(&self, clues: &[Value], ceiling: Rating) -> Option<Difficulty>;
    /// The cells that techniques up to `ceiling` leave empty.
    fn left_open(&self, clues: &[Value], ceiling: Rating) -> Vec<Place>;
    /// Whether they fill this one.
    fn fills(&self, clues: &[Value], ceiling: Rating, place: Place) -> bool;
}

impl<G: Geometry> Player for G {
    fn rate(&self, clues: &[Value], ceiling: Rating) -> Option<Difficulty> {
        Some(rounds::rate(Position::new(*self, clues, None), ceiling, None, None)?.difficulty)
    }

    fn left_open(&self, clues: &[Value], ceiling: Rating) -> Vec<Place> {
        let start = Position::new(*self, clues, None);
        let open = unfilled(start.empty(), start, ceiling);
        open.iter().map(|cell| self.place(cell)).collect()
    }

    fn fills(&self, clues: &[Value], ceiling: Rating, place: Place) -> bool {
        let wanted = self.cell_at(place).into_iter().collect();
        unfilled(wanted, Position::new(*self, clues, None), ceiling).is_empty()
    }
}

/// Takes steps until the `wanted` cells are filled, and returns those that cannot be.
fn unfilled<G: Geometry>(wanted: G::Cells, mut position: Position<G>, ceiling: Rating) -> G::Cells {
    let allowed = Finds::easiest(ceiling, true);
    singles::fill(&mut position, ceiling, wanted);
    while wanted.intersects(position.empty())
        && let Some(steps) = ladder::next(&position, Rating::ZERO..=ceiling, &allowed)
    {
        steps.iter().for_each(|step| position.apply(step));
        singles::fill(&mut position, ceiling, wanted);
    }
    wanted & position.empty()
}
