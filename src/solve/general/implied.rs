//! Implied sums: the innies and outies of a group of houses, whose total is known.

use std::ops::Range;

use super::cells::{Cell, Cells, FEW_WORDS, MOST_WORDS};
use super::compile::merged;
use super::sum::{Sum, Term};
use crate::grid::Values;
use crate::grid::rules::Number;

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

/// Each house, and each run of neighbouring rows, columns or regions, with the indices of its houses.
fn areas<const W: usize>(
    houses: &[Cells<W>],
    side: usize,
    reach: Reach,
) -> Vec<(Cells<W>, Range<usize>)> {
    let mut areas = Vec::new();
    for start in 0..houses.len() {
        let mut area = Cells::NONE;
        for (count, &house) in
            (1..).zip(&houses[start..houses.len().min((start / side + 1) * side)])
        {
            if area.intersects(house) || count > reach.houses {
                break;
            }
            area = area | house;
            areas.push((area, start..start + count));
        }
    }
    if reach.prefers_few {
        areas.sort_by_key(|area| area.1.len());
    }
    areas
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
    match houses
        .iter()
        .flatten()
        .all(|&cell| usize::from(cell) < 64 * FEW_WORDS)
    {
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
    let plain = stated
        .iter()
        .enumerate()
        .filter(|(_, (terms, _))| terms.iter().all(|term| term.1 == 1));
    let cages = Vec::from_iter(
        plain.map(|(index, (terms, _))| (Cells::from_iter(terms.iter().map(|term| term.0)), index)),
    );
    let (mut inner, mut seen) = (
        Vec::new(),
        Vec::from_iter(cages.iter().map(|cage| [cage.0, Cells::NONE])),
    );
    for (area, own_houses) in areas(houses, side, reach)
        .into_iter()
        .filter(|_| !cages.is_empty())
    {
        let whole = (own_houses.len() * side * (side + 1) / 2) as Number;
        let touching = Vec::from_iter(
            cages
                .iter()
                .filter(|cage| cage.0.intersects(area))
                .map(|&(cells, index)| (cells, index, (cells & area).len())),
        );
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
            let (sides, total) = if innies.is_empty() {
                ([outies, innies], -total)
            } else {
                ([innies, outies], total)
            };
            let length = (innies | outies).len();
            let is_short = length <= reach.cells
                || own_houses.len() == 1 && outies.is_empty() && !covered.is_empty();
            if is_short && (length > 0 || total != 0) && !seen.contains(&sides) {
                seen.push(sides);
                let terms =
                    |cells: Cells<W>, weight| cells.iter().map(move |cell: Cell| (cell, weight));
                found(
                    (
                        terms(sides[0], 1).chain(terms(sides[1], -1)).collect(),
                        total,
                    ),
                    own_houses.clone(),
                    &inner,
                );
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
    let set = |terms: &[Term]| Cells::<W>::from_iter(terms.iter().map(|term| term.0));
    let slack = |(terms, total): &Equation| Sum::new(terms.clone(), *total, peers).slack(cells);
    let is_loose = |(terms, _): &&Equation| {
        terms.iter().all(|term| term.1 == 1)
            && terms
                .iter()
                .any(|term| (set(terms) - peers[usize::from(term.0)]).len() > 1)
    };
    let (mut parts, mut found) = (
        Vec::from_iter(stated.iter().filter(is_loose).take(MOST_PARTS).cloned()),
        Vec::new(),
    );
    loop {
        let pairs =
            (0..parts.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let wholes = pairs.filter_map(|(first, second)| {
            let (a, b) = (&parts[first], &parts[second]);
            let whole = (!set(&a.0).intersects(set(&b.0)))
                .then(|| ([&a.0[..], &b.0].concat(), a.1 + b.1))?;
            Some((slack(a) + slack(b) - slack(&whole), first, second, whole))
        });
        let Some((1.., first, second, whole)) = wholes.max_by_key(|whole| whole.0) else {
            return found;
        };
        // A group that fills most of a house is better told by the rest of the house, whose few cells the bounds can narrow.
        let (mut terms, mut total) = whole.clone();
        for (_, group) in Sum::new(terms.clone(), total, peers).groups() {
            let house = houses.iter().find(|&&house| {
                2 * group.len() > house.len() && (Cells::of(group) - house).is_empty()
            });
            if let Some(house) = house {
                terms.extend(house.iter().map(|cell| (cell, -1)));
                total -= (house.len() * (house.len() + 1) / 2) as Number;
            }
        }
        found.push((merged(terms), total));
        parts[first] = whole;
        parts.remove(second);
    }
}
