//! Different values that together are one of a few sets.

use super::{Cell, Claims, Domains, Propagated};
use crate::grid::{Number, Shape, Value, Values};
use crate::solve::engine::widely;

/// With more sets than this, bounds on their sum are quicker.
const MOST_SETS: usize = 200;

/// Sets are tried this many at a time, in loops that compile to vector code.
const LANES: usize = 4;
/// A cage is no longer than a house.
const LONGEST: usize = *Shape::SIDES.end();

type Lanes = [u32; LANES];

#[derive(Clone, Debug)]
pub(super) struct Cage {
    pub cells: Vec<Cell>,
    sets: Vec<Lanes>,
    claims: Claims,
}

/// The sets of `count` values up to `side` that make `total`, unless there are too many.
pub(crate) fn sets_with_sum(count: usize, total: Number, side: usize) -> Option<Vec<Values>> {
    let mut sets = Vec::new();
    let (count, top) = (count as Number, side as Number);
    extend(Values::NONE, [count, total, top], &mut sets)?;
    Some(sets)
}

/// Adds to `sets` each way to extend `set` by `count` values up to `top` that make `total`.
fn extend(set: Values, [count, total, top]: [Number; 3], sets: &mut Vec<Values>) -> Option<()> {
    if count == 0 {
        sets.push(set);
        return (sets.len() <= MOST_SETS).then_some(());
    }
    // The next value is the largest of those still to come.
    let below = count * (count - 1) / 2;
    let least = ((total + below + count - 1) / count).max(count);
    (least..=top.min(total - below)).try_for_each(|value| {
        let larger = set | Values::of(value as Value);
        extend(larger, [count - 1, total - value, value - 1], sets)
    })
}

impl Cage {
    /// The `cells` must all be peers of each other.
    pub fn new(cells: Vec<Cell>, sets: Vec<Values>, claims: Claims) -> Self {
        let lanes = |sets: &[Values]| std::array::from_fn(|lane| sets[lane % sets.len()].0);
        Self {
            cells,
            sets: sets.chunks(LANES).map(lanes).collect(),
            claims,
        }
    }

    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
        // Loops of a known length are unrolled, and so never mispredicted.
        widely(
            #[inline(always)]
            || match self.cells.len() {
                2 => self.narrow::<2>(2, domains),
                3 => self.narrow::<3>(3, domains),
                4 => self.narrow::<4>(4, domains),
                5 => self.narrow::<5>(5, domains),
                6 => self.narrow::<6>(6, domains),
                7 => self.narrow::<7>(7, domains),
                length => self.narrow::<LONGEST>(length, domains),
            },
        )
    }

    #[inline(always)]
    fn narrow<const ROOM: usize>(&self, len: usize, domains: &mut Domains) -> Propagated {
        let (cells, mut values) = (&self.cells[..len], [0; ROOM]);
        let values = &mut values[..len];
        let single = |own: u32| if Values(own).has_several() { 0 } else { own };
        let (mut placed, mut all) = (0, 0);
        for (own, &cell) in values.iter_mut().zip(cells) {
            *own = domains.get(cell).0;
            (placed, all) = (placed | single(*own), all | *own);
        }
        let (mut supports, mut required) = ([[0; LANES]; ROOM], [all; LANES]);
        for sets in &self.sets {
            let mut flaws = sets.map(|set| placed & !set | set & !all);
            if flaws.iter().fold(true, |out, &flaw| out & (flaw != 0)) {
                continue;
            }
            // One round of naked and hidden singles, supposing that the cage holds the lane's set.
            let [mut once, mut twice, mut singles] = [[0; LANES]; 3];
            for &values in &*values {
                for lane in 0..LANES {
                    let own = values & sets[lane];
                    flaws[lane] |=
                        if own == 0 { u32::MAX } else { 0 } | singles[lane] & single(own);
                    twice[lane] |= once[lane] & own;
                    once[lane] |= own;
                    singles[lane] |= single(own);
                }
            }
            let is_live = flaws.map(|flaw| if flaw == 0 { u32::MAX } else { 0 });
            for (&values, support) in values.iter().zip(&mut supports) {
                for lane in 0..LANES {
                    let own = values & sets[lane] & is_live[lane];
                    let hidden = own & !twice[lane];
                    let naked = own & !singles[lane] | single(own);
                    support[lane] |= hidden | if hidden == 0 { naked } else { 0 };
                }
            }
            (0..LANES).for_each(|lane| required[lane] &= sets[lane] | !is_live[lane]);
        }
        let mut changed = 0u32;
        for (index, (values, support)) in values.iter_mut().zip(supports).enumerate() {
            let left = support.iter().fold(0, |left, lane| left | lane);
            changed |= u32::from(std::mem::replace(values, left) != left) << index;
        }
        while changed != 0 {
            let index = changed.trailing_zeros() as usize;
            domains.shrink(cells[index], Values(values[index]))?;
            changed &= changed - 1;
        }
        let required = required.iter().fold(!placed, |all, lane| all & lane);
        self.claims.propagate(values, required, domains)
    }
}
