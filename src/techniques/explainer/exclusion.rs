//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all (a *watcher*), and drop the digits that no remaining way uses.

use std::array::from_fn;

use super::{Cells, Deduction, Finds, Position, Standard};
use crate::grid::{Value, Values};
use crate::techniques::Technique::{self, AlignedPairExclusion, AlignedTripleExclusion};
use crate::techniques::{Cell, CellSet, Geometry, Reason};

/// A step needs at least two watchers; with fewer, a simpler technique does as much.
pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let pairs = position.with_marks(2);
    let (small, one_can_miss) = match technique {
        AlignedPairExclusion => (pairs, Cells::EMPTY),
        _ => (pairs | position.with_marks(3), pairs),
    };
    let watching = |cell: Cell| small & Standard.peers(cell);
    // A watcher is emptied only if each of its digits goes to another cell of the base.
    let sharing: [_; 81] = from_fn(|i| position.places_of_any(position.marks(Cell(i as u16))));
    let sharing = |cell: Cell| sharing[cell.index()];
    // The empty cells after `cell` that at least two of the watchers see.
    let seen_after = |cell: Cell, watchers: Cells| {
        let (mut once, mut twice) = (Cells::EMPTY, Cells::EMPTY);
        for peers in watchers.iter().map(|watcher| Standard.peers(watcher)) {
            (once, twice) = (once | peers, twice | once & peers);
        }
        (twice & position.empty()).after(cell).iter()
    };
    for a in position.empty().iter() {
        let of_a = watching(a) & (sharing(a) | one_can_miss);
        for b in seen_after(a, of_a) {
            let both = of_a & watching(b) & sharing(a) & sharing(b);
            if technique == AlignedPairExclusion {
                exclude(position, [a, b], both, finds);
                continue;
            }
            let either = pairs & of_a & watching(b) & (sharing(a) | sharing(b));
            for c in seen_after(b, both | either) {
                // Sudoku Explainer tries only triples in which a cell of two or three candidates sees one
                // of the others.
                if Cells::of(&[a, b, c]).intersects(watching(a) | watching(b) | watching(c)) {
                    let watchers = watching(c) & (both & pairs | (both | either) & sharing(c));
                    exclude(position, [a, b, c], watchers, finds);
                }
            }
        }
    }
}

fn exclude<const N: usize>(
    position: &Position,
    base: [Cell; N],
    watchers: Cells,
    finds: &mut Finds,
) {
    if watchers.single().is_some() || watchers.is_empty() {
        return;
    }
    let own = base.map(|cell| position.marks(cell));
    let digits = own.into_iter().fold(Values::NONE, |all, own| all | own);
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
    let mut ways = Vec::new();
    each_way(position, &base, [0; N], 0, &mut |way| {
        let taken = way.iter().copied().collect();
        let is_emptied = |&watcher: &Cell| (position.marks(watcher) - taken).is_empty();
        if (0..N).any(|i| unused[i].contains(way[i])) {
            ways.extend(
                watchers
                    .iter()
                    .find(is_emptied)
                    .map(|cell| (way.to_vec(), cell)),
            );
        }
    });
    let victims = (0..N).flat_map(|i| position.pencilled(base[i].into(), unused[i]));
    let base = Cells::of(&base);
    let cells = base | ways.iter().map(|&(_, cell)| cell).collect();
    let marks = position.marks_of_each(cells);
    let reason = Reason::Exclusion { base, marks, ways };
    let technique = [AlignedPairExclusion, AlignedTripleExclusion][N - 2];
    finds.add(Deduction::new(technique, cells, digits, reason).removing(victims.collect()));
}

/// For each base cell, the digits that are only in ways that would empty one of the `watchers`.
fn unused<const N: usize>(
    position: &Position,
    base: &[Cell; N],
    watchers: &[Values],
) -> [Values; N] {
    let mut unused = base.map(|cell| position.marks(cell));
    // The last cell's digits are taken all at once.
    each_way(position, &base[..N - 1], [0; N], 0, &mut |way| {
        if unused[N - 1].is_empty() && !(0..N - 1).any(|i| unused[i].contains(way[i])) {
            return;
        }
        let taken: Values = way[..N - 1].iter().copied().collect();
        let needed = watchers.iter().map(|&marks| match marks - taken {
            left if left.is_empty() => Values::up_to(9),
            left if left.has_several() => Values::NONE,
            left => left,
        });
        let open = needed.fold(options(position, base, way, N - 1), |open, own| open - own);
        if !open.is_empty() {
            unused = from_fn(|i| unused[i] - if i < N - 1 { Values::of(way[i]) } else { open });
        }
    });
    unused
}

/// Visits each way to fill the cells from `next` on that repeats no digit in a unit.
fn each_way<const N: usize>(
    position: &Position,
    base: &[Cell],
    mut way: [Value; N],
    next: usize,
    visit: &mut impl FnMut(&[Value; N]),
) {
    if next >= base.len() {
        return visit(&way);
    }
    for digit in options(position, base, &way, next).iter() {
        way[next] = digit;
        each_way(position, base, way, next + 1, visit);
    }
}

/// The digits left to the `next` cell of the base, once those before it are filled this `way`.
#[inline]
fn options(position: &Position, base: &[Cell], way: &[Value], next: usize) -> Values {
    let seen = (0..next).filter(|&i| Standard.peers(base[next]).contains(base[i]));
    position.marks(base[next]) - seen.map(|i| way[i]).collect()
}
