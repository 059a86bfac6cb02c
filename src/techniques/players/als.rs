//! Short chains of almost locked sets: cells of a unit that have one digit more than they need, so
//! that if they lose one they must use all the others.

use super::links::almost_locked;
use super::search::{linked, loop_step, open_step};
use crate::grid::board::{CellSet, Digit, DigitSet};
use crate::techniques::inference::{Because, Chain, Group, House, Region};
use crate::techniques::position::Position;
use crate::techniques::step::Finds;
use crate::techniques::technique::Technique;

struct Set {
    region: Region,
    /// For each digit, the cells that have it as a candidate and see all its places in the set.
    seen: [CellSet; 9],
}

struct Sets<'a> {
    position: &'a Position,
    sets: Vec<Set>,
}

impl<'a> Sets<'a> {
    fn new(position: &'a Position, finds: &Finds) -> Self {
        let set = |region: Region| {
            let seen = |digit: Digit| {
                (region.cells & position.places(digit)).common_peers() & position.places(digit)
            };
            Set {
                region,
                seen: std::array::from_fn(|index| seen(Digit::from_index(index))),
            }
        };
        // Larger sets are the complements of hidden ones, and too hard to see for a hint.
        Self {
            position,
            sets: almost_locked(position, if finds.wants_all() { 8 } else { 5 })
                .into_iter()
                .map(set)
                .collect(),
        }
    }

    /// The digits that only one of two sets can have.
    fn restricted(&self, a: &Set, b: &Set) -> DigitSet {
        let is_restricted = |&digit: &Digit| {
            (b.region.cells & self.position.places(digit)).is_within(a.seen[digit.index()])
        };
        (a.region.digits & b.region.digits)
            .iter()
            .filter(is_restricted)
            .collect()
    }

    /// The chain through these sets, each of which links one of `digits` to the next.
    fn chain(&self, sets: &[&Set], digits: &[Digit]) -> Chain {
        linked(
            sets.iter()
                .zip(digits.windows(2))
                .map(|(&&Set { region, .. }, pair)| {
                    let group = |digit| Group {
                        cells: region.cells & self.position.places(digit),
                        digit,
                    };
                    let because = region
                        .cells
                        .single()
                        .map_or(Because::Needed(region), |cell| {
                            Because::LastIn(House::Cell(cell))
                        });
                    (group(pair[0]), group(pair[1]), because)
                }),
        )
    }

    /// Each digit common to the first and last sets, apart from the `joints`, must be in one of the two.
    fn conclude(&self, technique: Technique, sets: &[&Set], joints: &[Digit], finds: &mut Finds) {
        let (first, last) = (sets[0], sets[sets.len() - 1]);
        let common = (first.region.digits & last.region.digits) - joints.iter().copied().collect();
        let ends = common
            .iter()
            .filter(|end| first.seen[end.index()].intersects(last.seen[end.index()]));
        let chains =
            Vec::from_iter(ends.map(|end| self.chain(sets, &[&[end], joints, &[end]].concat())));
        if !chains.is_empty() {
            finds.keep(open_step(self.position, technique, chains));
        }
    }
}

pub(super) fn xz(position: &Position, technique: Technique, finds: &mut Finds) {
    let all = Sets::new(position, finds);
    for (at, b) in all.sets.iter().enumerate() {
        for a in &all.sets[..at] {
            match Vec::from_iter(all.restricted(a, b).iter())[..] {
                [] => {}
                [x] => all.conclude(technique, &[a, b], &[x], finds),
                [x, z, ..] => finds.keep(loop_step(
                    position,
                    technique,
                    all.chain(&[a, b], &[z, x, z]),
                )),
            }
        }
    }
}

pub(super) fn xy_wing(position: &Position, technique: Technique, finds: &mut Finds) {
    let all = Sets::new(position, finds);
    for pivot in &all.sets {
        let wings = Vec::from_iter(all.sets.iter().flat_map(|wing| {
            all.restricted(pivot, wing)
                .iter()
                .map(move |digit| (wing, digit))
        }));
        for (at, &(b, y)) in wings.iter().enumerate() {
            for &(a, x) in wings[..at]
                .iter()
                .filter(|&&(a, x)| x != y && !a.region.cells.is_within(b.region.cells))
            {
                all.conclude(technique, &[a, pivot, b], &[x, y], finds);
            }
        }
    }
}
