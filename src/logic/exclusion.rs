//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all, and drop the digits that no way left uses.

use super::position::Position;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{Cell, CellSet, Digit};

/// With fewer watchers, a simpler technique does as much.
const FEWEST_WATCHERS: usize = 2;

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let of_three = technique == Technique::AlignedTripleExclusion;
    let small = position.with_marks(2)
        | if of_three {
            position.with_marks(3)
        } else {
            CellSet::EMPTY
        };
    let watching = |cell: Cell| small & CellSet::peers_of(cell);
    let after = |cell: Cell| {
        position
            .empty()
            .iter()
            .skip_while(move |&other| other <= cell)
    };
    for (a, b) in position
        .empty()
        .iter()
        .flat_map(|a| after(a).map(move |b| (a, b)))
    {
        let watchers = watching(a) & watching(b);
        if watchers.len() < FEWEST_WATCHERS {
            continue;
        }
        if !of_three {
            exclude(position, technique, [a, b], watchers, finds);
            continue;
        }
        for c in after(b) {
            let watchers = watchers & watching(c);
            // Sudoku Explainer tries only triples in which a small cell sees one of the others.
            let is_linked =
                || CellSet::of(&[a, b, c]).intersects(watching(a) | watching(b) | watching(c));
            if watchers.single().is_none() && !watchers.is_empty() && is_linked() {
                exclude(position, technique, [a, b, c], watchers, finds);
            }
        }
    }
}

fn exclude<const N: usize>(
    position: &Position,
    technique: Technique,
    base: [Cell; N],
    watchers: CellSet,
    finds: &mut Finds,
) {
    let cells = CellSet::of(&base);
    let digits = position.marks_in(cells);
    let watchers: CellSet = watchers
        .iter()
        .filter(|&cell| (position.marks(cell) - digits).is_empty())
        .collect();
    if watchers.is_empty() {
        return;
    }
    let emptied = |way: &[Digit; N]| {
        let taken = way.iter().copied().collect();
        watchers
            .iter()
            .find(|&watcher| (position.marks(watcher) - taken).is_empty())
    };
    let mut unused = base.map(|cell| position.marks(cell));
    each_way(position, &base, |way| {
        if emptied(way).is_none() {
            unused = std::array::from_fn(|i| unused[i] - way[i].into());
        }
    });
    if unused.iter().all(|digits| digits.is_empty()) {
        return;
    }
    let mut ways = Vec::new();
    each_way(position, &base, |way| {
        let has_victim = (0..N).any(|i| unused[i].contains(way[i]));
        ways.extend(
            emptied(way)
                .filter(|_| has_victim)
                .map(|cell| (way.to_vec(), cell)),
        );
    });
    let victims = (0..N)
        .flat_map(|i| position.pencilled(base[i].into(), unused[i]))
        .collect();
    let cells_used = cells | ways.iter().map(|&(_, cell)| cell).collect();
    finds.add(
        Step::new(
            technique,
            cells_used,
            digits,
            Reason::Exclusion {
                base: cells,
                marks: position.marks_of_each(cells_used),
                ways,
            },
        )
        .removing(victims),
    );
}

/// Visits each way to fill the cells that repeats no digit in a unit.
fn each_way<const N: usize>(
    position: &Position,
    base: &[Cell; N],
    mut visit: impl FnMut(&[Digit; N]),
) {
    fn fill<const N: usize>(
        position: &Position,
        base: &[Cell; N],
        mut way: [Digit; N],
        next: usize,
        visit: &mut impl FnMut(&[Digit; N]),
    ) {
        let Some(&cell) = base.get(next) else {
            return visit(&way);
        };
        let seen = (0..next)
            .filter(|&i| CellSet::peers_of(cell).contains(base[i]))
            .map(|i| way[i])
            .collect();
        for digit in (position.marks(cell) - seen).iter() {
            way[next] = digit;
            fill(position, base, way, next + 1, visit);
        }
    }
    fill(position, base, [Digit::from_index(0); N], 0, &mut visit);
}
