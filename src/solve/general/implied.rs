//! Implied sums: the innies and outies of a group of houses, whose total is known.

use super::cells::{Cell, Cells};
use super::sum::Term;
use crate::grid::rules::Number;

pub(super) type Equation = (Vec<Term>, Number);

/// The most houses in a group, and the most cells in a sum that is kept.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub houses: usize,
    pub cells: usize,
}

pub(super) const NEAR: Reach = Reach {
    houses: 1,
    cells: 2,
};

pub(super) const FAR: Reach = Reach {
    houses: usize::MAX,
    cells: 7,
};

/// Each house, and each run of neighbouring rows, columns or regions, with how many houses it is.
fn areas<const W: usize>(
    houses: &[Cells<W>],
    side: usize,
    reach: Reach,
) -> Vec<(Cells<W>, Number)> {
    let mut areas = Vec::new();
    for start in 0..houses.len() {
        let mut area = Cells::NONE;
        for (count, &house) in
            (1..).zip(&houses[start..houses.len().min((start / side + 1) * side)])
        {
            if area.intersects(house) || count as usize > reach.houses {
                break;
            }
            area = area | house;
            areas.push((area, count));
        }
    }
    areas
}

pub(super) fn sums<const W: usize>(
    stated: &[Equation],
    houses: &[Cells<W>],
    side: usize,
    reach: Reach,
) -> Vec<Equation> {
    let is_plain = |(terms, _): &&Equation| terms.iter().all(|term| term.1 == 1);
    let cages = Vec::from_iter(stated.iter().filter(is_plain).map(|(terms, total)| {
        (
            Cells::from_iter(terms.iter().map(|term| term.0)),
            terms.len(),
            *total,
        )
    }));
    let (mut found, mut seen) = (
        Vec::new(),
        Vec::from_iter(cages.iter().map(|cage| [cage.0, Cells::NONE])),
    );
    for (area, count) in areas(houses, side, reach)
        .into_iter()
        .filter(|_| !cages.is_empty())
    {
        let whole = count * (side * (side + 1) / 2) as Number;
        let touching = Vec::from_iter(
            cages
                .iter()
                .filter(|cage| cage.0.intersects(area))
                .map(|&(cells, length, total)| (cells, length, total, (cells & area).len())),
        );
        // Three passes: a cage counts as inside if all of it is, if half of it is, or if any of it is.
        for share in [2, 1, 0] {
            let (mut covered, mut total) = (Cells::NONE, whole);
            for &(cells, length, own, inside) in &touching {
                if 2 * inside >= share * length && !cells.intersects(covered) {
                    (covered, total) = (covered | cells, total - own);
                }
            }
            let [innies, outies] = [area - covered, covered - area];
            let (sides, total) = if innies.is_empty() {
                ([outies, innies], -total)
            } else {
                ([innies, outies], total)
            };
            let length = (innies | outies).len();
            let is_short =
                length <= reach.cells || count == 1 && outies.is_empty() && !covered.is_empty();
            if is_short && (length > 0 || total != 0) && !seen.contains(&sides) {
                seen.push(sides);
                let terms =
                    |cells: Cells<W>, weight| cells.iter().map(move |cell: Cell| (cell, weight));
                found.push((
                    terms(sides[0], 1).chain(terms(sides[1], -1)).collect(),
                    total,
                ));
            }
        }
    }
    found
}
