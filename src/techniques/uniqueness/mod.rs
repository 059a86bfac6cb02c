//! Patterns that a puzzle with one solution cannot come down to.
//!
//! If some cells had two candidates each, and each digit came twice in every unit that has it, a
//! solution could be flipped into another. So one of the pattern's other candidates, its *guards*, is
//! true.

mod guards;
pub mod rectangles;

use super::prelude::*;
use guards::Pattern;

/// Unique rectangles and loops: cells that share two digits, which could alternate either way.
pub fn loops<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let mut seen = Vec::new();
    for start in position.with_marks(2).iter() {
        let digits = position.marks(start);
        let places = digits.iter().map(|digit| position.places(digit));
        let sharing = places.fold(position.empty(), |both, places| both & places);
        if sharing.len() >= 4 {
            let halves = [start.into(), G::Cells::NONE];
            grow(position, digits, sharing, halves, &mut |cells| {
                if !seen.contains(&(cells, digits)) {
                    seen.push((cells, digits));
                    let technique = match cells.len() {
                        4 => UniqueRectangle,
                        _ => UniqueLoop,
                    };
                    Pattern::new(position, technique, Region { cells, digits }).conclude(finds);
                }
            });
        }
    }
}

/// Adds cells that are `sharing` both digits to the `halves`, one for each digit, until each unit has both or neither.
fn grow<G: Geometry>(
    position: &Position<G>,
    digits: Values,
    sharing: G::Cells,
    halves: [G::Cells; 2],
    found: &mut impl FnMut(G::Cells),
) {
    let (grid, cells) = (position.grid, halves[0] | halves[1]);
    let is_guarded = |&cell: &Cell| position.marks(cell) != digits;
    let guarded = cells.iter().filter(is_guarded).count();
    // Guards in more than two cells lead nowhere, unless they are all one digit.
    if guarded > 2 && (position.marks_in(cells) - digits).has_several() {
        return;
    }
    let lacking = |half: usize| {
        let (own, other) = (halves[half], halves[1 - half]);
        let mut units = other.iter().flat_map(|cell| grid.houses_of(cell));
        Some((half, units.find(|&unit| !own.intersects(grid.set(unit)))?))
    };
    let Some((half, unit)) = lacking(0).or_else(|| lacking(1)) else {
        return found(cells);
    };
    for cell in ((sharing & grid.set(unit)) - cells).iter() {
        if !grid.peers(cell).intersects(halves[half]) {
            let mut halves = halves;
            halves[half] = halves[half] | cell.into();
            grow(position, digits, sharing, halves, found);
        }
    }
}

/// The bivalue universal grave: the whole grid as one such pattern.
pub fn bug<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let crowded = position.empty() - position.with_marks(2);
    let digits_of = |unit| position.all_digits().iter().map(move |digit| (unit, digit));
    let houses = || units(position.grid.houses()).flat_map(digits_of);
    let is_paired = |places: G::Cells| matches!(places.len(), 0 | 2);
    let (mut grave, mut guards) = (position.clone(), Vec::new());
    for (unit, digit) in houses() {
        let places = position.places_in(unit, digit);
        if !is_paired(places)
            && let Some(cell) = (places & crowded).single()
            && grave.has(Candidate { cell, digit })
        {
            grave.remove(Candidate { cell, digit });
            guards.push(Candidate { cell, digit });
        }
    }
    let mut left = houses().map(|(unit, digit)| grave.places_in(unit, digit));
    if grave.with_marks(2) != grave.empty() || !left.all(is_paired) {
        return;
    }
    guards.sort();
    let digits = guards.iter().map(|guard| guard.digit).collect();
    let mut pattern = Pattern::new(position, Bug, Region::new(crowded, digits));
    pattern.guards = guards;
    pattern.conclude(finds);
}
