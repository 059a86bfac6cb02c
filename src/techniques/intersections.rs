//! Pointing and claiming: if a digit's places in one house all see a cell, most often because they lie in a
//! second unit, the digit cannot stand in that cell.

use super::prelude::*;

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let grid = position.grid;
    let bases = match technique {
        Pointing | DirectPointing => grid.boxes(),
        _ => grid.lines(),
    };
    for digit in position.all_digits().iter() {
        let places = |base| position.places_by_digit(base)[slot(digit)];
        // Which houses confine a digit is unpredictable, so they are first found without a branch.
        for first in bases.clone().step_by(Mask::BITS as usize) {
            let some = first..bases.end.min(first + Mask::BITS as u16);
            let may_confine = |base| grid.may_be_confined(base, places(base));
            for base in units_in(&some, units_where(some.clone(), may_confine)) {
                position.confine(technique, base, digit, finds);
            }
        }
    }
}

impl<G: Geometry> Position<G> {
    /// The steps that follow from where a digit is confined in the `base` house.
    fn confine(&self, technique: Technique, base: Unit, digit: Value, finds: &mut Finds<G>) {
        let (grid, cells) = (self.grid, self.places_in(base, digit));
        let mut left = grid.common_peers(cells) & self.places(digit);
        if left.is_empty() {
            return;
        }
        let covers = grid.units_holding(cells).filter(|&cover| cover != base);
        for cover in covers.map(Some).chain([None]) {
            let victims = cover.map_or(left, |cover| left & grid.set(cover));
            left = left - victims;
            let step = |then| {
                let (base, cover) = (vec![base], Vec::from_iter(cover));
                let reason = Reason::Confined { base, cover, then };
                Deduction::new(technique, cells, Values::of(digit), reason)
            };
            if matches!(technique, DirectPointing | DirectClaiming) {
                for house in victims.iter().flat_map(|victim| grid.houses_of(victim)) {
                    if grid.kind(house) == grid.kind(base)
                        && let Some(cell) = (self.places_in(house, digit) - victims).single()
                    {
                        finds.add(step(Some(house)).placing(Candidate { cell, digit }));
                    }
                }
            } else if !victims.is_empty() {
                finds.add(step(None).removing(self.pencilled(victims, Values::of(digit))));
            }
        }
    }
}
