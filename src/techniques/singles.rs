//! Singles: a house with one candidate left.

use super::inference::{Candidate, House};
use super::position::{Position, is_one, mask_where};
use super::rating::Rating;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::grid::board::{Cell, CellSet, Digit, DigitSet, Unit};

pub(super) fn last_cell(position: &Position, technique: Technique, finds: &mut Finds) {
    for unit in Unit::all() {
        let Some(cell) = (position.empty() & unit.into()).single() else {
            continue;
        };
        if let Some(digit) = position.marks(cell).single() {
            finds.add(single(technique, House::Unit(unit, digit), cell, digit));
        }
    }
}

pub(super) fn hidden(position: &Position, technique: Technique, finds: &mut Finds) {
    let in_box = technique == Technique::HiddenSingleInBox;
    let units = || {
        Unit::all()
            .skip(if in_box { 18 } else { 0 })
            .take(if in_box { 9 } else { 18 })
    };
    let is_hidden = |unit| {
        position
            .places_by_digit(unit)
            .iter()
            .fold(false, |any, &places| any | is_one(places))
    };
    if !units().any(is_hidden) {
        return;
    }
    for digit in Digit::all() {
        for unit in units().filter(|&unit| is_one(position.places_by_digit(unit)[digit.index()])) {
            let cells = position.places_in(unit, digit).iter();
            cells.for_each(|cell| {
                finds.add(single(technique, House::Unit(unit, digit), cell, digit))
            });
        }
    }
}

pub(super) fn naked(position: &Position, technique: Technique, finds: &mut Finds) {
    for cell in position.with_marks(1).iter() {
        if let Some(digit) = position.marks(cell).single() {
            finds.add(single(technique, House::Cell(cell), cell, digit));
        }
    }
}

/// Places singles that rate no higher than `allowed` until none is left, without recording steps.
pub(super) fn fill(position: &mut Position, allowed: Rating) {
    let is_allowed = |technique: Technique| technique.base() <= allowed;
    let first_unit = match () {
        _ if is_allowed(Technique::HiddenSingleInLine) => 0,
        _ if is_allowed(Technique::HiddenSingleInBox) => 18,
        _ => return,
    };
    let mut before = CellSet::EMPTY;
    while std::mem::replace(&mut before, position.empty()) != position.empty() {
        for unit in Unit::all().skip(first_unit) {
            for digit in
                DigitSet::from_bits(mask_where(position.places_by_digit(unit), is_one)).iter()
            {
                if let Some(cell) = position.places_in(unit, digit).first() {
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

fn single(technique: Technique, house: House, cell: Cell, digit: Digit) -> Step {
    Step::new(
        technique,
        CellSet::from(cell),
        digit.into(),
        Reason::Single(house),
    )
    .placing(cell, digit)
}
