//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all (a *watcher*), and drop the digits that no remaining way uses.

use super::{Deduction, Finds, Position};
use crate::grid::{Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::Reason;
use crate::techniques::geometry::Geometry;
use crate::techniques::standard::{Cells, Standard};
use crate::techniques::technique::Technique;
/// A step needs at least two watchers; with fewer, a simpler technique does as much.
pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let of_three = technique == Technique::AlignedTripleExclusion;
    let pairs = position.with_marks(2);
    let small = if of_three {
        pairs | position.with_marks(3)
    } else {
        pairs
    };
    let watching = |cell: Cell| small & Standard.peers(cell);
    // A watcher is emptied only if each of its digits goes to another cell of the base.
    let sharing: [Cells; 81] =
        std::array::from_fn(|cell| position.places_of_any(position.marks(Cell(cell as u16))));
    let sharing = |cell: Cell| sharing[cell.index()];
    // The empty cells after `cell` that at least two of the watchers see.
    let seen_after = |cell: Cell, watchers: Cells| {
        let see = |(once, twice), watcher| {
            (
                once | Standard.peers(watcher),
                twice | once & Standard.peers(watcher),
            )
        };
        let (_, twice) = watchers.iter().fold((Cells::EMPTY, Cells::EMPTY), see);
        (twice & position.empty()).after(cell).iter()
    };
    for a in position.empty().iter() {
        let one_can_miss = if of_three { pairs } else { Cells::EMPTY };
        let of_a = watching(a) & (sharing(a) | one_can_miss);
        for b in seen_after(a, of_a) {
            let both = of_a & watching(b) & sharing(a) & sharing(b);
            if !of_three {
                exclude(position, technique, [a, b], both, finds);
                continue;
            }
            let either = pairs & of_a & watching(b) & (sharing(a) | sharing(b));
            // Sudoku Explainer tries only triples in which a cell of two or three candidates sees one
            // of the others.
            let is_linked = |&c: &Cell| {
                Cells::of(&[a, b, c]).intersects(watching(a) | watching(b) | watching(c))
            };
            for c in seen_after(b, both | either).filter(is_linked) {
                let watchers = watching(c) & (both & pairs | (both | either) & sharing(c));
                exclude(position, technique, [a, b, c], watchers, finds);
            }
        }
    }
}

fn exclude<const N: usize>(
    position: &Position,
    technique: Technique,
    base: [Cell; N],
    watchers: Cells,
    finds: &mut Finds,
) {
    if watchers.single().is_some() || watchers.is_empty() {
        return;
    }
    let cells = Cells::of(&base);
    let digits = base
        .iter()
        .fold(Values::NONE, |digits, &cell| digits | position.marks(cell));
    let (mut marks, mut count) = ([Values::NONE; 20], 0);
    for watched in watchers.iter().map(|watcher| position.marks(watcher)) {
        marks[count % 20] = watched;
        count += usize::from((watched - digits).is_empty());
    }
    if count < 2 {
        return;
    }
    let unused = unused(position, &base, &marks[..count]);
    if unused.iter().all(|digits| digits.is_empty()) {
        return;
    }
    let emptied = |way: &[Value; N]| {
        let taken = way.iter().copied().collect();
        watchers
            .iter()
            .find(|&watcher| (position.marks(watcher) - taken).is_empty())
    };
    let mut ways = Vec::new();
    each_way(position, &base, |way: &[Value; N]| {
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
        Deduction::new(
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

/// For each base cell, the digits that are only in ways that would empty one of the `watchers`.
fn unused<const N: usize>(
    position: &Position,
    base: &[Cell; N],
    watchers: &[Values],
) -> [Values; N] {
    let (mut unused, last) = (base.map(|cell| position.marks(cell)), base[N - 1]);
    // The last cell's digits are taken all at once.
    each_way(position, &base[..N - 1], |way: &[Value; N]| {
        if unused[N - 1].is_empty() && !(0..N - 1).any(|i| unused[i].contains(way[i])) {
            return;
        }
        let taken: Values = way[..N - 1].iter().copied().collect();
        let seen = (0..N - 1)
            .filter(|&i| Standard.peers(last).contains(base[i]))
            .map(|i| way[i])
            .collect();
        let needed = watchers.iter().map(|&marks| match marks - taken {
            left if left.is_empty() => Values::up_to(9),
            left if left.has_several() => Values::NONE,
            left => left,
        });
        let open = needed.fold(position.marks(last) - seen, |open, needed| open - needed);
        if !open.is_empty() {
            unused = std::array::from_fn(|i| {
                unused[i] - if i < N - 1 { Values::of(way[i]) } else { open }
            });
        }
    });
    unused
}

/// Visits each way to fill the cells that repeats no digit in a unit.
fn each_way<const N: usize>(
    position: &Position,
    base: &[Cell],
    mut visit: impl FnMut(&[Value; N]),
) {
    fn fill<const N: usize>(
        position: &Position,
        base: &[Cell],
        mut way: [Value; N],
        next: usize,
        visit: &mut impl FnMut(&[Value; N]),
    ) {
        let Some(&cell) = base.get(next) else {
            return visit(&way);
        };
        let seen = (0..next)
            .filter(|&i| Standard.peers(cell).contains(base[i]))
            .map(|i| way[i])
            .collect();
        for digit in (position.marks(cell) - seen).iter() {
            way[next] = digit;
            fill(position, base, way, next + 1, visit);
        }
    }
    fill(position, base, [0; N], 0, &mut visit);
}
