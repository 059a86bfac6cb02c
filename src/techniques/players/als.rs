//! Short chains of almost locked sets: cells of a unit that have one digit more than they need, so
//! that if they lose one they must use all the others.

use super::links::almost_locked;
use super::search::{linked, loop_step, open_step};
use crate::grid::{Value, Values};
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::Finds;
use crate::techniques::geometry::Geometry;
use crate::techniques::inference::{Because, Chain, Group, House, Region};
use crate::techniques::position::{Position, slot};
use crate::techniques::technique::Technique;
struct Set<G: Geometry> {
    region: Region<G::Cells>,
    /// For each digit, the cells that have it as a candidate and see all its places in the set.
    seen: G::Table<G::Cells, 9>,
}

struct Sets<'a, G: Geometry> {
    position: &'a Position<G>,
    sets: Vec<Set<G>>,
}

impl<'a, G: Geometry> Sets<'a, G> {
    fn new(position: &'a Position<G>, finds: &Finds<G::Cells>) -> Self {
        let set = |region: Region<G::Cells>| {
            let mut seen = G::table(G::Cells::EMPTY, position.grid.side());
            for digit in region.digits.iter() {
                let places = position.places(digit);
                seen[slot(digit)] = position.grid.common_peers(region.cells & places) & places;
            }
            Set { region, seen }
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
    fn restricted(&self, a: &Set<G>, b: &Set<G>) -> Values {
        let is_restricted = |&digit: &Value| {
            (b.region.cells & self.position.places(digit)).is_within(a.seen[slot(digit)])
        };
        (a.region.digits & b.region.digits)
            .iter()
            .filter(is_restricted)
            .collect()
    }

    /// The chain through these sets, each of which links one of `digits` to the next.
    fn chain(&self, sets: &[&Set<G>], digits: &[Value]) -> Chain<G::Cells> {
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
    fn conclude(
        &self,
        technique: Technique,
        sets: &[&Set<G>],
        joints: &[Value],
        finds: &mut Finds<G::Cells>,
    ) {
        let (first, last) = (sets[0], sets[sets.len() - 1]);
        let common = (first.region.digits & last.region.digits) - joints.iter().copied().collect();
        let ends = common
            .iter()
            .filter(|&end| first.seen[slot(end)].intersects(last.seen[slot(end)]));
        let chains =
            Vec::from_iter(ends.map(|end| self.chain(sets, &[&[end], joints, &[end]].concat())));
        if !chains.is_empty() {
            finds.keep(open_step(self.position, technique, chains));
        }
    }
}

pub(super) fn xz<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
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

pub(super) fn xy_wing<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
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
