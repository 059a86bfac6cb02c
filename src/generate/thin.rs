//! Taking clues from a proper puzzle of any kind.

use crate::grid::board::Symmetry;
use crate::grid::{Place, Puzzle, Shape};

/// Cells that must be all clues or all blank.
pub(super) type Orbit = Vec<Place>;

/// The board must have the symmetry itself.
pub(super) fn orbits(symmetry: Symmetry, shape: Shape) -> Vec<Orbit> {
    let across = shape.extent()[1];
    let places = |orbit: Vec<usize>| {
        orbit
            .into_iter()
            .map(|cell| shape.at(cell / across + 1, cell % across + 1))
            .collect()
    };
    symmetry.orbits(across).filter_map(places).collect()
}

/// Removes each orbit in turn, if all its clues can go and `floor` clues would be left. A clue that
/// cannot go now cannot go later, when there are fewer, so one pass is enough.
pub(super) fn thin(
    mut puzzle: Puzzle,
    orbits: &[Orbit],
    floor: usize,
    mut can_go: impl FnMut(&Puzzle, Place) -> bool,
) -> Puzzle {
    for orbit in orbits {
        let mut thinner = puzzle.clone();
        let goes = |&place: &Place| {
            let goes = thinner.given(place).is_some() && can_go(&thinner, place);
            thinner.allow(place, thinner.values());
            goes
        };
        if puzzle.clues().count() >= floor + orbit.len() && orbit.iter().all(goes) {
            puzzle = thinner;
        }
    }
    puzzle
}
