//! Implied sums: the innies and outies of a group of houses, whose total is known.

use std::ops::Range;

use super::{Cells, Sum, Term, merged};
use crate::grid::bit_set::Numbered;
use crate::grid::{BitSet, Number, Values};

pub(crate) type Equation = (Vec<Term>, Number);

/// Takes an implied sum, with the indices of the houses and of the stated sums that imply it.
type Found<'a> = &'a mut dyn FnMut(Equation, Range<usize>, &[usize]);

/// The most houses in a group, and the most cells in a sum that is kept.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Reach {
    houses: usize,
    cells: usize,
}

impl Reach {
    pub const NEAR: Self = Self::new(1, 2);
    pub const ONE_HOUSE: Self = Self::new(1, 7);
    pub const FAR: Self = Self::new(usize::MAX, 7);

    /// Every implied sum within reach, each from the fewest houses that give it.
    pub fn sums<T: Numbered, S: BitSet<T>>(self, stated: &[Equation], houses: &[S], found: Found) {
        let plain = (0..stated.len()).filter(|&index| is_unweighted(&stated[index].0));
        let cages = Vec::from_iter(plain.map(|index| (cells_of::<T, S>(&stated[index].0), index)));
        if cages.is_empty() {
            return;
        }
        let mut seen = Vec::from_iter(cages.iter().map(|cage| [cage.0, S::NONE]));
        let mut inner = Vec::new();
        for (area, own_houses) in runs(houses, self.houses) {
            let whole = (area.len() * (houses[0].len() + 1) / 2) as Number;
            let inside = |&(own, index): &(S, usize)| (own, index, (own & area).len());
            let touching = Vec::from_iter(cages.iter().map(inside).filter(|cage| cage.2 > 0));
            // Three passes: a cage counts as inside if all of it is, if half of it is, or if any of it is.
            for share in [2, 1, 0] {
                let (mut covered, mut total) = (S::NONE, whole);
                inner.clear();
                for &(cells, index, inside) in &touching {
                    let (terms, own) = &stated[index];
                    if 2 * inside >= share * terms.len() && !cells.intersects(covered) {
                        (covered, total) = (covered | cells, total - own);
                        inner.push(index);
                    }
                }
                let [innies, outies] = [area - covered, covered - area];
                let (sides, total) = match innies.is_empty() {
                    true => ([outies, innies], -total),
                    false => ([innies, outies], total),
                };
                let length = (innies | outies).len();
                let is_short = length <= self.cells
                    || own_houses.len() == 1 && outies.is_empty() && !covered.is_empty();
                if is_short && (length > 0 || total != 0) && !seen.contains(&sides) {
                    seen.push(sides);
                    let terms = |side: S, sign| side.iter().map(move |at| (at.number() as _, sign));
                    let terms = terms(sides[0], 1).chain(terms(sides[1], -1));
                    found((terms.collect(), total), own_houses.clone(), &inner);
                }
            }
        }
    }
}

/// The cells and the indices of each run of up to `most` neighbouring rows, columns or regions, shortest first.
fn runs<T: Copy, S: BitSet<T>>(houses: &[S], most: usize) -> Vec<(S, Range<usize>)> {
    let mut runs = Vec::new();
    for start in 0..houses.len() {
        let end = (start + 1).next_multiple_of(houses[0].len());
        let mut area = S::NONE;
        for (count, &house) in (1..=most).zip(&houses[start..end.min(houses.len())]) {
            if area.intersects(house) {
                break;
            }
            area = area | house;
            runs.push((area, start..start + count));
        }
    }
    runs.sort_by_key(|run| run.1.len());
    runs
}

fn cells_of<T: Numbered, S: BitSet<T>>(terms: &[Term]) -> S {
    terms.iter().map(|term| T::numbered(term.0)).collect()
}

fn is_unweighted(terms: &[Term]) -> bool {
    terms.iter().all(|term| term.1 == 1)
}

/// Joins sums that share no cell, wherever the whole is nearer to its bounds than its parts are, since cells of different
/// parts must differ too. Sums whose cells all see each other are left alone: their combinations say more.
pub(super) fn joined<const W: usize>(
    stated: &[Equation],
    cells: &[Values],
    houses: &[Cells<W>],
    peers: &[Cells<W>],
) -> Vec<Equation> {
    /// The work grows with the cube of their number.
    const MOST_PARTS: usize = 24;
    let slack = |(terms, total): &Equation| Sum::new(terms.clone(), *total, peers).slack(cells);
    let cells_of = cells_of::<_, Cells<W>>;
    let is_loose = |(terms, _): &&Equation| {
        let misses_one = |term: &Term| (cells_of(terms) - peers[usize::from(term.0)]).len() > 1;
        is_unweighted(terms) && terms.iter().any(misses_one)
    };
    let mut parts = Vec::from_iter(stated.iter().filter(is_loose).take(MOST_PARTS).cloned());
    let mut found = Vec::new();
    loop {
        let slacks = Vec::from_iter(parts.iter().map(slack));
        let pairs = (0..parts.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let wholes = pairs.filter_map(|(first, second)| {
            let (a, b) = (&parts[first], &parts[second]);
            let are_apart = !cells_of(&a.0).intersects(cells_of(&b.0));
            let whole = are_apart.then(|| ([&a.0[..], &b.0].concat(), a.1 + b.1))?;
            let gain = slacks[first] + slacks[second] - slack(&whole);
            Some((gain, first, second, whole))
        });
        let Some((1.., first, second, whole)) = wholes.max_by_key(|whole| whole.0) else {
            return found;
        };
        // A group that fills most of a house is better told by the rest of the house, whose few cells the bounds can narrow.
        let (mut terms, mut total) = whole.clone();
        for (_, group) in Sum::new(terms.clone(), total, peers).groups() {
            let is_filled = |&&house: &&Cells<W>| {
                2 * group.len() > house.len() && (Cells::of(group) - house).is_empty()
            };
            if let Some(house) = houses.iter().find(is_filled) {
                terms.extend(house.iter().map(|cell| (cell, -1)));
                total -= (house.len() * (house.len() + 1) / 2) as Number;
            }
        }
        found.push((merged(terms), total));
        parts[first] = whole;
        parts.remove(second);
    }
}
