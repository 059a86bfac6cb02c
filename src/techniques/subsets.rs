//! Subsets and fish. All rest on one argument: if *n* things can go in only *n* places between them,
//! nothing else can go there.
//!
//! | | things | places |
//! |---|---|---|
//! | naked subset | cells of a unit | digits |
//! | hidden subset | digits | cells of a unit |
//! | fish | a digit's rows | its columns |

use super::position::{Nine, Position, mask_where};
use super::step::{Finds, Reason, Step};
use super::technique::Technique::{self, *};
use crate::grid::board::{Cell, CellSet, Digit, DigitSet, Unit};

/// Calls `found` with each set of `size` things that have just `size` places, and with those places.
/// Things with fewer than two places are settled, and take no part.
pub(super) fn locked_sets(places_of: &[Nine; 9], size: usize, found: &mut impl FnMut(Nine, Nine)) {
    let count = |set: Nine| DigitSet::from_bits(set).len();
    let usable = mask_where(places_of, |places| (2..=size).contains(&count(places)));
    if count(usable) >= size {
        extend(places_of, (size, size), (0, 0), usable, found);
    }
}

/// Adds `more` things from the `rest`, while they have no more than `size` places.
fn extend(
    places_of: &[Nine; 9],
    (size, more): (usize, usize),
    (things, places): (Nine, Nine),
    mut rest: Nine,
    found: &mut impl FnMut(Nine, Nine),
) {
    while DigitSet::from_bits(rest).len() >= more {
        let thing = rest.trailing_zeros();
        rest &= rest - 1;
        let (things, places) = (things | 1 << thing, places | places_of[thing as usize]);
        match (more, DigitSet::from_bits(places).len()) {
            (1, count) if count == size => found(things, places),
            (2.., count) if count <= size => {
                extend(places_of, (size, more - 1), (things, places), rest, found)
            }
            _ => {}
        }
    }
}

pub(super) fn members<T: Copy>(items: &[T; 9], set: Nine) -> impl Iterator<Item = T> {
    (0..9).filter(move |i| set >> i & 1 == 1).map(|i| items[i])
}

fn size(technique: Technique) -> usize {
    match technique {
        NakedPair | HiddenPair | DirectHiddenPair | XWing => 2,
        NakedTriple | HiddenTriple | DirectHiddenTriple | Swordfish => 3,
        _ => 4,
    }
}

/// The fewest unsolved things among which a set is worth seeking. The things outside a set form a
/// complementary set with the same eliminations; the smaller set is the easier, and at equal size the
/// naked one.
fn fewest_open(technique: Technique, finds: &Finds) -> usize {
    match technique {
        HiddenPair | HiddenTriple | HiddenQuad if finds.are_easiest => 2 * size(technique) + 1,
        DirectHiddenPair | DirectHiddenTriple => size(technique) + 1,
        _ if finds.are_easiest => 2 * size(technique),
        _ => size(technique) + 1,
    }
}

pub(super) fn naked(position: &Position, technique: Technique, finds: &mut Finds) {
    let all: [Nine; Cell::COUNT] =
        std::array::from_fn(|cell| position.marks(Cell::from_index(cell)).bits());
    for unit in position.units_with_open(fewest_open(technique, finds)) {
        let marks = unit.cells().map(|cell| all[cell.index()]);
        locked_sets(&marks, size(technique), &mut |cells, digits| {
            let (cells, digits) = (
                members(unit.cells(), cells).collect(),
                DigitSet::from_bits(digits),
            );
            let victims = position.pencilled(CellSet::from(unit) - cells, digits);
            if !victims.is_empty() {
                finds.add(
                    Step::new(technique, cells, digits, Reason::Naked(unit)).removing(victims),
                );
            }
        });
    }
}

pub(super) fn hidden(position: &Position, technique: Technique, finds: &mut Finds) {
    let is_direct = matches!(technique, DirectHiddenPair | DirectHiddenTriple);
    for unit in position.units_with_open(fewest_open(technique, finds)) {
        locked_sets(
            position.places_by_digit(unit),
            size(technique),
            &mut |digits, cells| {
                let (cells, digits) = (
                    members(unit.cells(), cells).collect(),
                    DigitSet::from_bits(digits),
                );
                let others = position.marks_in(cells) - digits;
                let step = |leaves| {
                    Step::new(
                        technique,
                        cells,
                        digits,
                        Reason::Confined {
                            base: vec![unit],
                            cover: Vec::new(),
                            leaves,
                        },
                    )
                };
                if !is_direct && !others.is_empty() {
                    finds.add(step(None).removing(position.pencilled(cells, others)));
                }
                for digit in others.iter().filter(|_| is_direct) {
                    if let Some(cell) = (position.places_in(unit, digit) - cells).single() {
                        finds.add(step(Some(unit)).placing(cell, digit));
                    }
                }
            },
        );
    }
}

pub(super) fn fish(position: &Position, technique: Technique, finds: &mut Finds) {
    let fewest = fewest_open(technique, finds);
    let open_rows = |digit: Digit| {
        Unit::rows()
            .into_iter()
            .filter(move |&row| position.places_by_digit(row)[digit.index()] != 0)
    };
    for digit in Digit::all().filter(|&digit| open_rows(digit).count() >= fewest) {
        let places = position.places(digit);
        for (lines, crossing) in [
            (Unit::rows(), Unit::columns()),
            (Unit::columns(), Unit::rows()),
        ] {
            let places_of = lines.map(|line| position.places_by_digit(line)[digit.index()]);
            locked_sets(&places_of, size(technique), &mut |base, cover| {
                let cells = places & members(&lines, base).collect();
                let victims = (places & members(&crossing, cover).collect()) - cells;
                if !victims.is_empty() {
                    let (base, cover) = (
                        members(&lines, base).collect(),
                        members(&crossing, cover).collect(),
                    );
                    let step = Step::new(
                        technique,
                        cells,
                        digit.into(),
                        Reason::Confined {
                            base,
                            cover,
                            leaves: None,
                        },
                    );
                    finds.add(step.removing(position.pencilled(victims, digit.into())));
                }
            });
        }
    }
}
