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
        for cells in loops_from(position, start) {
            let region = Region::new(cells, position.marks(start));
            let technique = [UniqueRectangle, UniqueLoop][usize::from(cells.len() > 4)];
            if !seen.contains(&region) {
                seen.push(region);
                Pattern::new(position, technique, region).conclude(finds);
            }
        }
    }
}

/// Adds cells that have both digits of `start` to two halves, one for each digit, until each unit has both or neither.
fn loops_from<G: Geometry>(position: &Position<G>, start: Cell) -> Vec<G::Cells> {
    let (grid, digits, mut found) = (position.grid, position.marks(start), Vec::new());
    let sharing = position.places(digits.least()) & position.places(digits.greatest());
    let mut waiting = Vec::from_iter((sharing.len() >= 4).then(|| [start.into(), G::Cells::NONE]));
    while let Some(halves) = waiting.pop() {
        let (cells, depth) = (halves[0] | halves[1], waiting.len());
        let guarded = cells.iter().filter(|&cell| position.marks(cell) != digits);
        // Guards in more than two cells lead nowhere, unless they are all one digit.
        if guarded.count() > 2 && (position.marks_in(cells) - digits).has_several() {
            continue;
        }
        let lacking = |half: usize| {
            let (own, other) = (halves[half], halves[1 - half]);
            let mut units = other.iter().flat_map(|cell| grid.houses_of(cell));
            Some((half, units.find(|&unit| !own.intersects(grid.set(unit)))?))
        };
        let Some((half, unit)) = lacking(0).or_else(|| lacking(1)) else {
            found.push(cells);
            continue;
        };
        for cell in ((sharing & grid.set(unit)) - cells).iter() {
            if !grid.peers(cell).intersects(halves[half]) {
                waiting.insert(depth, halves);
                waiting[depth][half].insert(cell);
            }
        }
    }
    found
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
