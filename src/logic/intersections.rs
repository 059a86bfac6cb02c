//! Pointing and claiming: a digit that one unit confines to where it crosses another can stand
//! nowhere else in that other.

use super::position::{Position, units_holding};
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{CellSet, Digit, Unit};

/// Whether several places of a unit would, in a box, lie in one line.
static IS_IN_LINE: [bool; 512] = {
    let (mut table, mut line) = ([false; 512], 0);
    while line < 6 {
        let (first, step) = if line < 3 {
            (1 << (3 * line), 1)
        } else {
            (1 << (line - 3), 3)
        };
        let [a, b, c] = [first, first << step, first << (2 * step)];
        (table[a | b], table[a | c], table[b | c], table[a | b | c]) = (true, true, true, true);
        line += 1;
    }
    table
};

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let from_box = matches!(technique, Technique::Pointing | Technique::DirectPointing);
    let is_direct = matches!(
        technique,
        Technique::DirectPointing | Technique::DirectClaiming
    );
    let bases = || {
        Unit::all()
            .skip(if from_box { 18 } else { 0 })
            .take(if from_box { 9 } else { 18 })
    };
    for digit in Digit::all().filter(|&digit| !position.places(digit).is_empty()) {
        for base in bases().filter(|&base| {
            IS_IN_LINE[usize::from(position.places_by_digit(base)[digit.index()]) % 512]
        }) {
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
