//! Implied sums: the innies and outies of a group of houses, whose total is known.

use std::ops::Range;

use super::cells::{FEW_WORDS, MOST_WORDS};
use super::{Cell, Cells, Sum, Term, merged};
use crate::grid::{BitSet, Number, Values};

pub(crate) type Equation = (Vec<Term>, Number);

/// The most houses in a group, and the most cells in a sum that is kept.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub houses: usize,
    pub cells: usize,
    /// Whether a sum is to come from the fewest houses that give it.
    pub prefers_few: bool,
}

pub(super) const NEAR: Reach = Reach {
    houses: 1,
    cells: 2,
    prefers_few: false,
};

pub(super) const FAR: Reach = Reach {
    houses: usize::MAX,
    cells: 7,
    prefers_few: false,
};

/// Each house, and each run of neighbouring rows, columns or regions, as the indices of its houses.
fn runs<const W: usize>(houses: &[Cells<W>], side: usize, reach: Reach) -> Vec<Run<W>> {
    let mut runs = Vec::new();
    for start in 0..houses.len() {
        let (mut area, end) = (Cells::NONE, houses.len().min((start / side + 1) * side));
        for (count, &house) in (1..=reach.houses).zip(&houses[start..end]) {
            if area.intersects(house) {
                break;
            }
            area = area | house;
            runs.push((area, start..start + count));
        }
    }
    if reach.prefers_few {
        runs.sort_by_key(|run| run.1.len());
    }
    runs
}

/// The cells of some houses, and the indices of those.
type Run<const W: usize> = (Cells<W>, Range<usize>);

fn cells_of<const W: usize>(terms: &[Term]) -> Cells<W> {
    terms.iter().map(|term| term.0).collect()
}

fn is_unweighted(terms: &[Term]) -> bool {
    terms.iter().all(|term| term.1 == 1)
}

/// Takes an implied sum, with the indices of the houses and of the stated sums that imply it.
type Found<'a> = &'a mut dyn FnMut(Equation, Range<usize>, &[usize]);

/// Every implied sum that is short enough to be of use: those of one house, or also those of runs of houses.
pub(crate) fn innies_and_outies(
    stated: &[Equation],
    houses: &[Vec<Cell>],
    side: usize,
    with_runs: bool,
    found: Found,
) {
    fn sets<const W: usize>(houses: &[Vec<Cell>]) -> Vec<Cells<W>> {
        houses.iter().map(|house| Cells::of(house)).collect()
    }
    let reach = Reach {
        prefers_few: true,
        houses: if with_runs { FAR.houses } else { 1 },
        ..FAR
    };
    let is_low = |&cell: &Cell| usize::from(cell) < 64 * FEW_WORDS;
    match houses.iter().flatten().all(is_low) {
        true => sums(stated, &sets::<FEW_WORDS>(houses), side, reach, found),
        false => sums(stated, &sets::<MOST_WORDS>(houses), side, reach, found),
    }
}

pub(super) fn sums<const W: usize>(
    stated: &[Equation],
    houses: &[Cells<W>],
    side: usize,
    reach: Reach,
    found: Found,
) {
    let plain = (0..stated.len()).filter(|&index| is_unweighted(&stated[index].0));
    let cages = Vec::from_iter(plain.map(|index| (cells_of(&stated[index].0), index)));
    if cages.is_empty() {
        return;
    }
    let mut seen = Vec::from_iter(cages.iter().map(|cage| [cage.0, Cells::NONE]));
    let mut inner = Vec::new();
    for (area, own_houses) in runs(houses, side, reach) {
        let whole = (own_houses.len() * side * (side + 1) / 2) as Number;
        let touching = cages.iter().filter(|cage| cage.0.intersects(area));
        let touching =
            Vec::from_iter(touching.map(|&(own, index)| (own, index, (own & area).len())));
        // Three passes: a cage counts as inside if all of it is, if half of it is, or if any of it is.
        for share in [2, 1, 0] {
            let (mut covered, mut total) = (Cells::NONE, whole);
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
            let is_short = length <= reach.cells
                || own_houses.len() == 1 && outies.is_empty() && !covered.is_empty();
            if is_short && (length > 0 || total != 0) && !seen.contains(&sides) {
                seen.push(sides);
                let added = sides[0].iter().map(|cell| (cell, 1));
                let terms = added.chain(sides[1].iter().map(|cell| (cell, -1)));
                found((terms.collect(), total), own_houses.clone(), &inner);
            }
        }
    }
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
            let are_apart = !cells_of::<W>(&a.0).intersects(cells_of(&b.0));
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
