//! Subsets and fish. All rest on one argument: if *n* things can go in only *n* places between them,
//! nothing else can go there.
//!
//! | | things | places |
//! |---|---|---|
//! | naked subset | cells of a unit | digits |
//! | hidden subset | digits | cells of a house |
//! | fish | a digit's houses of one family, such as the rows | those of another |

use super::prelude::*;
use crate::grid::Shape;

/// A mask for each thing, and 0 for any more.
pub type Masks = [Mask; *Shape::SIDES.end()];

pub fn masks(each: impl Iterator<Item = Mask>) -> Masks {
    let mut masks = Masks::default();
    std::iter::zip(&mut masks, each).for_each(|(mask, own)| *mask = own);
    masks
}

/// Calls `found` with each set of `size` things that have just `size` places, and with those places.
/// Things with fewer than two places are settled, and take no part.
pub fn locked_sets(places_of: &[Mask], size: usize, found: &mut impl FnMut(Mask, Mask)) {
    let usable = mask_where(places_of, |places| (2..=size).contains(&count(places)));
    if count(usable) >= size {
        extend(places_of, (size, size), (0, 0), usable, found);
    }
}

/// Adds `more` things from the `rest`, while they have no more than `size` places.
fn extend(
    places_of: &[Mask],
    (size, more): (usize, usize),
    (things, places): (Mask, Mask),
    mut rest: Mask,
    found: &mut impl FnMut(Mask, Mask),
) {
    while count(rest) >= more {
        let thing = rest.trailing_zeros();
        rest &= rest - 1;
        let (things, places) = (things | 1 << thing, places | places_of[thing as usize]);
        match (more, count(places)) {
            (1, count) if count == size => found(things, places),
            (2.., count) if count <= size => {
                extend(places_of, (size, more - 1), (things, places), rest, found)
            }
            _ => {}
        }
    }
}

pub fn cells_of<G: Geometry>(grid: G, unit: Unit, mask: Mask) -> G::Cells {
    members(mask).map(|place| grid.cells(unit)[place]).collect()
}

pub fn houses_of(family: &Family, mask: Mask) -> Vec<Unit> {
    units_in(family, mask).collect()
}

/// For each house of one family, the houses of another in which it has the digit.
pub fn crossed<G: Geometry>(position: &Position<G>, families: &[Family; 2], digit: Value) -> Masks {
    let (grid, [base, cover]) = (position.grid, families);
    // A row's places are its columns, in order.
    let are_lines = !grid.is_box(Unit(base.start.max(cover.start)));
    masks(units(base.clone()).map(|house| match are_lines {
        true => position.places_by_digit(house)[slot(digit)],
        false => {
            let places = position.places_in(house, digit);
            units_where(cover.clone(), |other| places.intersects(grid.set(other)))
        }
    }))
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
fn fewest_open(technique: Technique, finds: &Finds<impl Geometry>) -> usize {
    match technique {
        HiddenPair | HiddenTriple | HiddenQuad if finds.are_easiest => 2 * size(technique) + 1,
        DirectHiddenPair | DirectHiddenTriple => size(technique) + 1,
        _ if finds.are_easiest => 2 * size(technique),
        _ => size(technique) + 1,
    }
}

pub fn naked<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let (grid, size) = (position.grid, size(technique));
    let houses = position.houses_with_open(fewest_open(technique, finds));
    for unit in houses.chain(units(grid.groups())) {
        let marks = masks(grid.cells(unit).iter().map(|&cell| position.marks(cell).0));
        locked_sets(&marks[..grid.side()], size, &mut |cells, digits| {
            let (cells, digits) = (cells_of(grid, unit, cells), Values(digits));
            let victims = position.pencilled(grid.set(unit) - cells, digits);
            if !victims.is_empty() {
                let step = Deduction::new(technique, cells, digits, Reason::Naked(unit));
                finds.add(step.removing(victims));
            }
        });
    }
}

pub fn hidden<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    for house in position.houses_with_open(fewest_open(technique, finds)) {
        let places = position.places_by_digit(house);
        locked_sets(places, size(technique), &mut |digits, cells| {
            let (cells, digits) = (cells_of(position.grid, house, cells), Values(digits << 1));
            let others = position.marks_in(cells) - digits;
            let step = |then| {
                let (base, cover) = (vec![house], Vec::new());
                let reason = Reason::Confined { base, cover, then };
                Deduction::new(technique, cells, digits, reason)
            };
            if matches!(technique, DirectHiddenPair | DirectHiddenTriple) {
                for digit in others.iter() {
                    if let Some(cell) = (position.places_in(house, digit) - cells).single() {
                        finds.add(step(Some(house)).placing(Candidate { cell, digit }));
                    }
                }
            } else if !others.is_empty() {
                finds.add(step(None).removing(position.pencilled(cells, others)));
            }
        });
    }
}

pub fn fish<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let (grid, fewest) = (position.grid, fewest_open(technique, finds));
    for digit in position.all_digits().iter() {
        let places = |family: &Family, mask| {
            G::Cells::from_iter(units_in(family, mask).map(|unit| position.places_in(unit, digit)))
        };
        for crossing @ [bases, covers] in grid.crossings() {
            let places_of = &crossed(position, crossing, digit)[..grid.side()];
            if count(mask_where(places_of, |places| places != 0)) < fewest {
                continue;
            }
            locked_sets(places_of, size(technique), &mut |base, cover| {
                let cells = places(bases, base);
                let victims = places(covers, cover) - cells;
                if !victims.is_empty() {
                    let (base, cover, then) =
                        (houses_of(bases, base), houses_of(covers, cover), None);
                    let reason = Reason::Confined { base, cover, then };
                    let step = Deduction::new(technique, cells, Values::of(digit), reason);
                    finds.add(step.removing(position.pencilled(victims, Values::of(digit))));
                }
            });
        }
    }
}
