//! Singles: a house with one candidate left.

use super::cell_set::{Cell, CellSet};
use super::deduction::{Deduction, Finds, Reason};
use super::geometry::{Geometry, Unit, is_one, mask_where, units};
use super::inference::{Candidate, House};
use super::position::{Position, slot};
use super::rating::Rating;
use super::technique::Technique;
use crate::grid::{Value, Values};
pub(super) fn last_cell<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    for unit in units(position.grid.houses()) {
        if let Some(cell) = (position.empty() & position.grid.set(unit)).single()
            && let Some(digit) = position.marks(cell).single()
        {
            finds.add(single(technique, House::Unit(unit, digit), cell, digit));
        }
    }
}

pub(super) fn hidden<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let houses = units(match technique {
        Technique::HiddenSingleInBox => position.grid.boxes(),
        _ => position.grid.lines(),
    });
    let digits = houses
        .clone()
        .fold(Values::NONE, |all, house| all | hidden_in(position, house));
    for digit in digits.iter() {
        for house in houses
            .clone()
            .filter(|&house| is_one(position.places_by_digit(house)[slot(digit)]))
        {
            let cells = position.places_in(house, digit).iter();
            cells.for_each(|cell| {
                finds.add(single(technique, House::Unit(house, digit), cell, digit))
            });
        }
    }
}

/// The digits that have one place in a house.
#[inline]
fn hidden_in<G: Geometry>(position: &Position<G>, house: Unit) -> Values {
    Values(mask_where(position.places_by_digit(house), is_one) << 1)
}

pub(super) fn naked<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    for cell in position.with_marks(1).iter() {
        finds.add(single(
            technique,
            House::Cell(cell),
            cell,
            position.marks(cell).least(),
        ));
    }
}

pub(super) fn has_any<G: Geometry>(position: &Position<G>) -> bool {
    !position.with_marks(1).is_empty()
        || units(position.grid.houses()).any(|house| !hidden_in(position, house).is_empty())
}

/// Places singles that rate no higher than `allowed` until none is left or the `wanted` cells are filled, without
/// recording steps.
pub(super) fn fill<G: Geometry>(position: &mut Position<G>, allowed: Rating, wanted: G::Cells) {
    let is_allowed = |technique: Technique| technique.base() <= allowed;
    let houses = match () {
        _ if is_allowed(Technique::HiddenSingleInLine) => position.grid.houses(),
        _ if is_allowed(Technique::HiddenSingleInBox) => position.grid.boxes(),
        _ => return,
    };
    let mut before = G::Cells::EMPTY;
    while std::mem::replace(&mut before, position.empty()) != position.empty()
        && position.empty().intersects(wanted)
    {
        for house in units(houses.clone()) {
            for digit in hidden_in(position, house).iter() {
                if let Some(cell) = position.places_in(house, digit).first() {
                    position.place(Candidate { cell, digit });
                }
            }
        }
        if is_allowed(Technique::NakedSingle) {
            for cell in position.with_marks(1).iter() {
                if let Some(digit) = position.marks(cell).single() {
                    position.place(Candidate { cell, digit });
                }
            }
        }
    }
}

fn single<S: CellSet>(
    technique: Technique,
    house: House,
    cell: Cell,
    digit: Value,
) -> Deduction<S> {
    Deduction::new(
        technique,
        cell.into(),
        Values::of(digit),
        Reason::Single(house),
    )
    .placing(cell, digit)
}
