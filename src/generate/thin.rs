//! Taking clues from a proper puzzle of any kind.

use std::iter::zip;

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
    let mut clues = puzzle.clues().count();
    for orbit in orbits {
        let (cells, mut gone) = (
            Vec::from_iter(orbit.iter().map(|&place| puzzle.given(place))),
            0,
        );
        while clues >= floor + orbit.len()
            && gone < orbit.len()
            && cells[gone].is_some()
            && can_go(&puzzle, orbit[gone])
        {
            puzzle.allow(orbit[gone], puzzle.values());
            gone += 1;
        }
        if gone == orbit.len() {
            clues -= gone;
        } else {
            zip(&orbit[..gone], cells)
                .for_each(|(&place, value)| puzzle.allow(place, value.into_iter().collect()));
        }
    }
    puzzle
}
