//! Pointing and claiming: if a digit's places in one unit all lie in a second unit, the digit can stand
//! nowhere else in the second.

use super::position::{Position, units_holding};
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::grid::board::{CellSet, Digit, Unit, ones};

/// For each set of places: whether it has several, all in one third of a line, or in one line of a box.
static IS_IN_THIRD: [bool; 512] = within_first(3);
static IS_IN_LINE: [bool; 512] = within_first(6);

const fn within_first(mut lines: usize) -> [bool; 512] {
    let mut table = [false; 512];
    while lines > 0 {
        lines -= 1;
        let (a, step) = if lines < 3 {
            (1 << (3 * lines), 1)
        } else {
            (1 << (lines - 3), 3)
        };
        let (b, c) = (a << step, a << (2 * step));
        (table[a | b], table[a | c], table[b | c], table[a | b | c]) = (true, true, true, true);
    }
    table
}

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let from_box = matches!(technique, Technique::Pointing | Technique::DirectPointing);
    let is_direct = matches!(
        technique,
        Technique::DirectPointing | Technique::DirectClaiming
    );
    let mut confined = [0u32; 9];
    for base in Unit::all().filter(|unit| unit.is_box() == from_box) {
        let is_confined = if from_box { &IS_IN_LINE } else { &IS_IN_THIRD };
        for (bases, &places) in confined.iter_mut().zip(position.places_by_digit(base)) {
            *bases |= u32::from(is_confined[usize::from(places) % 512]) << base.index();
        }
    }
    for (digit, bases) in Digit::all().zip(confined) {
        for base in ones([bases.into()]).map(Unit::from_index) {
            let cells = position.places_in(base, digit);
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
