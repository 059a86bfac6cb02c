//! Singles: a house with one candidate left.

use super::prelude::*;

pub fn last_cell<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    for unit in units(position.grid.houses()) {
        if let Some(cell) = position.empty_in(unit).single()
            && let Some(digit) = position.marks(cell).single()
        {
            finds.add(single(LastCell, House::Unit(unit, digit), cell, digit));
        }
    }
}

pub fn hidden<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let houses = units(match technique {
        HiddenSingleInBox => position.grid.boxes(),
        _ => position.grid.lines(),
    });
    for digit in union(houses.clone().map(|house| hidden_in(position, house))).iter() {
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
fn hidden_in<G: Geometry>(position: &Position<G>, house: Unit) -> Values {
    Values(mask_where(position.places_by_digit(house), is_one) << 1)
}

pub fn naked<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    for cell in position.with_marks(1).iter() {
        let digit = position.marks(cell).least();
        finds.add(single(NakedSingle, House::Cell(cell), cell, digit));
    }
}

/// Whether a step leaves any single.
pub fn are_left_by<G: Geometry>(step: &Deduction<G>, position: &Position<G>) -> bool {
    let mut next = position.clone();
    next.apply(step);
    !next.with_marks(1).is_empty()
        || units(next.grid.houses()).any(|house| !hidden_in(&next, house).is_empty())
}

/// Places singles that rate no higher than `allowed` until none is left or the `wanted` cells are filled, without
/// recording steps.
pub fn fill<G: Geometry>(position: &mut Position<G>, allowed: Rating, wanted: G::Cells) {
    let houses = match allowed {
        _ if HiddenSingleInLine.base() <= allowed => position.grid.houses(),
        _ if HiddenSingleInBox.base() <= allowed => position.grid.boxes(),
        _ => return,
    };
    let mut before = G::Cells::NONE;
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

fn single<G: Geometry>(technique: Technique, of: House, cell: Cell, digit: Value) -> Deduction<G> {
    let (digits, reason) = (Values::of(digit), Reason::Single(of));
    Deduction::new(technique, cell.into(), digits, reason).placing(Candidate { cell, digit })
}
