//! Singles: a house with one candidate left.

use super::inference::House;
use super::position::Position;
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
    for digit in Digit::all().filter(|&digit| !position.places(digit).is_empty()) {
        for unit in Unit::all().filter(|unit| unit.is_box() == in_box) {
            if let Some(cell) = position.places_in(unit, digit).single() {
                finds.add(single(technique, House::Unit(unit, digit), cell, digit));
            }
        }
    }
}

pub(super) fn naked(position: &Position, technique: Technique, finds: &mut Finds) {
    for cell in position.empty().iter() {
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
