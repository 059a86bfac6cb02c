//! Patterns that a puzzle with one solution cannot come down to.
//!
//! If some cells had two candidates each, and each digit came twice in every unit that has it, a
//! solution could be flipped into another. So one of the pattern's other candidates, its *guards*, is
//! true. Any rule beyond houses could tell the two solutions apart, so these are off where there is one.

use super::cell_set::CellSet;
use super::deduction::{Escape, Finds};
use super::geometry::{Geometry, units};
use super::guards::Pattern;
use super::inference::Candidate;
use super::position::Position;
use super::rating::Rating;
use super::technique::Technique;
use crate::grid::Values;
/// Unique rectangles and loops: cells that share two digits, which could alternate either way.
pub(super) fn loops<G: Geometry>(
    position: &Position<G>,
    _: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let mut seen = Vec::new();
    for start in position
        .with_marks(2)
        .iter()
        .filter(|_| position.grid.demands().is_none())
    {
        let digits = position.marks(start);
        let sharing = digits.iter().fold(position.empty(), |cells, digit| {
            cells & position.places(digit)
        });
        if sharing.len() >= 4 {
            let mut search = LoopSearch {
                position,
                digits,
                sharing,
                loops: Vec::new(),
            };
            search.grow([start.into(), G::Cells::EMPTY]);
            for cells in search.loops {
                if !seen.contains(&(cells, digits)) {
                    seen.push((cells, digits));
                    rate_loop(position, cells, digits, finds);
                }
            }
        }
    }
}

struct LoopSearch<'a, G: Geometry> {
    position: &'a Position<G>,
    digits: Values,
    /// The cells that have both digits.
    sharing: G::Cells,
    loops: Vec<G::Cells>,
}

impl<G: Geometry> LoopSearch<'_, G> {
    /// Adds cells to the two `halves`, one for each digit, until each unit has both or neither.
    fn grow(&mut self, halves: [G::Cells; 2]) {
        let (grid, cells) = (self.position.grid, halves[0] | halves[1]);
        let guarded = cells
            .iter()
            .filter(|&cell| self.position.marks(cell) != self.digits)
            .count();
        // Guards in more than two cells lead nowhere, unless they are all one digit.
        if guarded > 2 && (self.position.marks_in(cells) - self.digits).has_several() {
            return;
        }
        let lacking = |half: usize| {
            let mut units = halves[1 - half]
                .iter()
                .flat_map(|cell| grid.houses_of(cell));
            units
                .find(|&unit| !halves[half].intersects(grid.set(unit)))
                .map(|unit| (half, unit))
        };
        let Some((half, unit)) = lacking(0).or_else(|| lacking(1)) else {
            return self.loops.push(cells);
        };
        for cell in ((self.sharing & grid.set(unit)) - cells).iter() {
            if !grid.peers(cell).intersects(halves[half]) {
                let mut halves = halves;
                halves[half] = halves[half] | cell.into();
                self.grow(halves);
            }
        }
    }
}

fn rate_loop<G: Geometry>(
    position: &Position<G>,
    cells: G::Cells,
    digits: Values,
    finds: &mut Finds<G::Cells>,
) {
    let (technique, extra) = match cells.len() {
        4 => (Technique::UniqueRectangle, 0),
        6 => (Technique::UniqueLoop, 0),
        8 => (Technique::UniqueLoop, 1),
        _ => (Technique::UniqueLoop, 4),
    };
    let guards = position.pencilled(cells, position.all_digits() - digits);
    let rate = |escape: Escape<G::Cells>| match escape {
        Escape::NakedSet(_, _, set) => technique.base().plus(extra + set.len() - 1),
        Escape::HiddenSet(_, _, set) => technique.base().plus(extra + set.len() - 2),
        _ => technique.base().plus(extra),
    };
    Pattern {
        position,
        technique,
        cells,
        digits,
        guards,
        as_players_do: false,
    }
    .conclude(rate, |step| finds.add(step));
}

/// The bivalue universal grave: the whole grid as one such pattern.
pub(super) fn bug<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    if position.grid.demands().is_some() {
        return;
    }
    let crowded = position.empty() - position.with_marks(2);
    let houses = || {
        units(position.grid.houses())
            .flat_map(|unit| position.all_digits().iter().map(move |digit| (unit, digit)))
    };
    let is_paired = |position: &Position<G>, (unit, digit)| {
        matches!(position.places_in(unit, digit).len(), 0 | 2)
    };
    let (mut grave, mut guards) = (position.clone(), Vec::new());
    for (unit, digit) in houses().filter(|&house| !is_paired(position, house)) {
        let Some(cell) = (position.places_in(unit, digit) & crowded).single() else {
            continue;
        };
        let guard = Candidate { cell, digit };
        if !guards.contains(&guard) {
            grave.remove(guard);
            guards.push(guard);
        }
    }
    if grave.with_marks(2) != grave.empty() || !houses().all(|house| is_paired(&grave, house)) {
        return;
    }
    guards.sort();
    let rate = |escape: Escape<G::Cells>| -> Rating {
        match escape {
            Escape::OneCell => technique.base(),
            Escape::NakedSet(_, _, set) => technique.base().plus(set.len()),
            _ => technique.base().plus(1),
        }
    };
    let digits = guards.iter().map(|guard| guard.digit).collect();
    Pattern {
        position,
        technique,
        cells: crowded,
        digits,
        guards,
        as_players_do: false,
    }
    .conclude(rate, |step| finds.add(step));
}
