//! Singles: a house with one candidate left.

use super::Technique::{self, *};
use super::geometry::{is_one, mask_where, units};
use super::inference::House;
use super::position::slot;
use super::{Candidate, Cell, CellSet, Deduction, Finds, Geometry, Position, Rating, Reason, Unit};
use crate::grid::{Value, Values};

pub(super) fn last_cell<G: Geometry>(position: &Position<G>, finds: &mut Finds<G::Cells>) {
    for unit in units(position.grid.houses()) {
        if let Some(cell) = (position.empty() & position.grid.set(unit)).single()
            && let Some(digit) = position.marks(cell).single()
        {
            finds.add(single(LastCell, House::Unit(unit, digit), cell, digit));
        }
    }
}

pub(super) fn hidden<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let houses = units(match technique {
        HiddenSingleInBox => position.grid.boxes(),
        _ => position.grid.lines(),
    });
    let by_house = houses.clone().map(|house| hidden_in(position, house));
    for digit in by_house.fold(Values::NONE, |all, own| all | own).iter() {
        for house in houses.clone() {
            if is_one(position.places_by_digit(house)[slot(digit)])
                && let Some(cell) = position.places_in(house, digit).first()
            {
                finds.add(single(technique, House::Unit(house, digit), cell, digit));
            }
        }
    }
}

/// The digits that have one place in a house.
#[inline]
fn hidden_in<G: Geometry>(position: &Position<G>, house: Unit) -> Values {
    Values(mask_where(position.places_by_digit(house), is_one) << 1)
}

pub(super) fn naked<G: Geometry>(position: &Position<G>, finds: &mut Finds<G::Cells>) {
    for cell in position.with_marks(1).iter() {
        let digit = position.marks(cell).least();
        finds.add(single(NakedSingle, House::Cell(cell), cell, digit));
    }
}

pub(super) fn has_any<G: Geometry>(position: &Position<G>) -> bool {
    !position.with_marks(1).is_empty()
        || units(position.grid.houses()).any(|house| !hidden_in(position, house).is_empty())
}

/// Places singles that rate no higher than `allowed` until none is left or the `wanted` cells are filled, without
/// recording steps.
pub(super) fn fill<G: Geometry>(position: &mut Position<G>, allowed: Rating, wanted: G::Cells) {
    let houses = match allowed {
        _ if HiddenSingleInLine.base() <= allowed => position.grid.houses(),
        _ if HiddenSingleInBox.base() <= allowed => position.grid.boxes(),
        _ => return,
    };
    let mut before = G::Cells::EMPTY;
    while position.empty() != before && position.empty().intersects(wanted) {
        before = position.empty();
        for house in units(houses.clone()) {
            for digit in hidden_in(position, house).iter() {
                if let Some(cell) = position.places_in(house, digit).first() {
                    position.place(Candidate { cell, digit });
                }
            }
        }
        if NakedSingle.base() <= allowed {
            for cell in position.with_marks(1).iter() {
                if let Some(digit) = position.marks(cell).single() {
                    position.place(Candidate { cell, digit });
                }
            }
        }
    }
}

fn single<S: CellSet>(technique: Technique, of: House, cell: Cell, digit: Value) -> Deduction<S> {
    let reason = Reason::Single(of);
    Deduction::new(technique, cell.into(), Values::of(digit), reason).placing(cell, digit)
}
