//! Pointing and claiming: if a digit's places in one house all see a cell, most often because they lie in a
//! second unit, the digit cannot stand in that cell.

use super::cell_set::CellSet;
use super::deduction::{Deduction, Finds, Reason};
use super::geometry::{Geometry, Mask, Unit, members, units};
use super::position::{Position, slot};
use super::technique::Technique::{self, *};
use crate::grid::Values;
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let (grid, is_direct) = (
        position.grid,
        matches!(technique, DirectPointing | DirectClaiming),
    );
    let bases = match technique {
        Pointing | DirectPointing => grid.boxes(),
        _ => grid.lines(),
    };
    // Which houses confine a digit is unpredictable, so they are first found without a branch.
    let windows = bases
        .clone()
        .step_by(Mask::BITS as usize)
        .map(|first| first..bases.end.min(first + Mask::BITS as u16));
    for (digit, window) in position
        .all_digits()
        .iter()
        .flat_map(|digit| windows.clone().map(move |window| (digit, window)))
    {
        let is_confined =
            |base| grid.may_be_confined(base, position.places_by_digit(base)[slot(digit)]);
        let confined = (0..)
            .zip(units(window.clone()))
            .fold(0, |all, (bit, base)| {
                all | Mask::from(is_confined(base)) << bit
            });
        for base in members(confined).map(|index| Unit(window.start + index as u16)) {
            let cells = position.places_in(base, digit);
            let mut left = grid.common_peers(cells) & position.places(digit);
            if left.is_empty() {
                continue;
            }
            let covers = grid
                .units_holding(cells)
                .filter(|&cover| cover != base)
                .map(Some);
            for cover in covers.chain([None]) {
                let victims = cover.map_or(left, |cover| left & grid.set(cover));
                left = left - victims;
                let step = |leaves| {
                    let reason = Reason::Confined {
                        base: vec![base],
                        cover: Vec::from_iter(cover),
                        leaves,
                    };
                    Deduction::new(technique, cells, Values::of(digit), reason)
                };
                if !is_direct && !victims.is_empty() {
                    finds.add(step(None).removing(position.pencilled(victims, Values::of(digit))));
                }
                let houses = victims
                    .iter()
                    .filter(|_| is_direct)
                    .flat_map(|victim| grid.houses_of(victim));
                for house in houses.filter(|&house| grid.kind(house) == grid.kind(base)) {
                    if let Some(cell) = (position.places_in(house, digit) - victims).single() {
                        finds.add(step(Some(house)).placing(cell, digit));
                    }
                }
            }
        }
    }
}
