//! Pointing and claiming: a digit that one unit confines to where it crosses another can stand
//! nowhere else in that other.

use super::position::{Position, units_holding};
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{CellSet, Digit, Unit};

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let from_box = matches!(technique, Technique::Pointing | Technique::DirectPointing);
    let is_direct = matches!(
        technique,
        Technique::DirectPointing | Technique::DirectClaiming
    );
    for digit in Digit::all() {
        for base in Unit::all().filter(|unit| unit.is_box() == from_box) {
            let cells = position.places_in(base, digit);
            if cells.is_empty() || cells.single().is_some() {
                continue;
            }
            for cover in units_holding(cells).filter(|cover| cover.is_box() != from_box) {
                let victims = position.places_in(cover, digit) - cells;
                let step = |leaves| {
                    Step::new(
                        technique,
                        cells,
                        digit.into(),
                        Reason::Confined {
                            base: vec![base],
                            cover: vec![cover],
                            leaves,
                        },
                    )
                };
                if !is_direct && !victims.is_empty() {
                    finds.add(step(None).removing(position.pencilled(victims, digit.into())));
                }
                for unit in victims
                    .iter()
                    .filter(|_| is_direct)
                    .map(|victim| victim.units()[base.kind()])
                {
                    if let Some(cell) =
                        (position.places_in(unit, digit) - CellSet::from(cover)).single()
                    {
                        finds.add(step(Some(unit)).placing(cell, digit));
                    }
                }
            }
        }
    }
}
