//! Taking clues from a proper puzzle of any kind.

use crate::grid::{Place, Puzzle, Shape, Symmetry};

/// Cells that must be all clues or all blank.
pub(super) type Orbit = Vec<Place>;

/// The board must have the symmetry itself.
pub(super) fn orbits(symmetry: Symmetry, shape: Shape) -> Vec<Orbit> {
    let across = shape.extent()[1];
    let place = |cell: usize| shape.at(cell / across + 1, cell % across + 1);
    let places = |orbit: Vec<usize>| orbit.into_iter().map(place).collect();
    symmetry.orbits(across).filter_map(places).collect()
}

/// Gives these places the values that they have in `source`, where they must be given.
pub(super) fn reveal(puzzle: &mut Puzzle, places: &[Place], source: &Puzzle) {
    for &place in places {
        puzzle.allow(place, source.given(place).into_iter().collect());
    }
}

/// Removes each orbit in turn, if all its clues can go and `floor` clues would be left. A clue that
/// cannot go now cannot go later, when there are fewer, so one pass is enough.
pub(super) fn thin(
    mut puzzle: Puzzle,
    orbits: &[Orbit],
    floor: usize,
    mut can_go: impl FnMut(&Puzzle, Place) -> bool,
) -> Puzzle {
    let (whole, mut clues) = (puzzle.clone(), puzzle.clues().count());
    for orbit in orbits {
        let mut gone = 0;
        while clues >= floor + orbit.len()
            && gone < orbit.len()
            && whole.given(orbit[gone]).is_some()
            && can_go(&puzzle, orbit[gone])
        {
            puzzle.allow(orbit[gone], puzzle.values());
            gone += 1;
        }
        if gone == orbit.len() {
            clues -= gone;
        } else {
            reveal(&mut puzzle, &orbit[..gone], &whole);
        }
    }
    puzzle
}
