//! Singles: a house with one candidate left.

use super::inference::House;
use super::position::{Position, is_one};
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{Cell, CellSet, Digit, Unit};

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

fn single(technique: Technique, house: House, cell: Cell, digit: Digit) -> Step {
    Step::new(
        technique,
        CellSet::from(cell),
        digit.into(),
        Reason::Single(house),
    )
    .placing(cell, digit)
}
