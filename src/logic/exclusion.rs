//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all, and drop the digits that no way left uses.

use super::position::Position;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{Cell, CellSet, Digit, DigitSet};

/// With fewer than two watchers, a simpler technique does as much.
pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let of_three = technique == Technique::AlignedTripleExclusion;
    let small = position.with_marks(2)
        | if of_three {
            position.with_marks(3)
        } else {
            CellSet::EMPTY
        };
    let watching = |cell: Cell| small & CellSet::peers_of(cell);
    // The cells after one, that enough of these watchers see.
    let seen_after = |cell: Cell, watchers: CellSet| {
        let see = |(once, twice), watcher| {
            (
                once | CellSet::peers_of(watcher),
                twice | once & CellSet::peers_of(watcher),
            )
        };
        let (_, twice) = watchers.iter().fold((CellSet::EMPTY, CellSet::EMPTY), see);
        (twice & position.empty()).after(cell).iter()
    };
    for a in position.empty().iter() {
        for b in seen_after(a, watching(a)) {
            let watchers = watching(a) & watching(b);
            if !of_three {
                exclude(position, technique, [a, b], watchers, finds);
                continue;
            }
            // Sudoku Explainer tries only triples in which a small cell sees one of the others.
            let is_linked = |&c: &Cell| {
                CellSet::of(&[a, b, c]).intersects(watching(a) | watching(b) | watching(c))
            };
            for c in seen_after(b, watchers).filter(is_linked) {
                exclude(
                    position,
                    technique,
                    [a, b, c],
                    watchers & watching(c),
                    finds,
                );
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
    let (mut marks, mut count) = ([DigitSet::EMPTY; 20], 0);
    for watcher in watchers.iter() {
        marks[count % 20] = position.marks(watcher);
        count += usize::from((position.marks(watcher) - digits).is_empty());
    }
    let unused = unused(position, &base, &marks[..count]);
    if unused.iter().all(|digits| digits.is_empty()) {
        return;
    }
    let emptied = |way: &[Digit; N]| {
        let taken = way.iter().copied().collect();
        watchers
            .iter()
            .find(|&watcher| (position.marks(watcher) - taken).is_empty())
    };
    let mut ways = Vec::new();
    each_way(position, &base, |way: &[Digit; N]| {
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

/// Each cell's digits that no way uses which leaves something to watchers with these marks.
fn unused<const N: usize>(
    position: &Position,
    base: &[Cell; N],
    watchers: &[DigitSet],
) -> [DigitSet; N] {
    if watchers.is_empty() {
        return [DigitSet::EMPTY; N];
    }
    let (mut unused, last) = (base.map(|cell| position.marks(cell)), base[N - 1]);
    // The last cell's digits are taken all at once.
    each_way(position, &base[..N - 1], |way: &[Digit; N]| {
        if unused[N - 1].is_empty() && !(0..N - 1).any(|i| unused[i].contains(way[i])) {
            return;
        }
        let taken: DigitSet = way[..N - 1].iter().copied().collect();
        let seen = (0..N - 1)
            .filter(|&i| CellSet::peers_of(last).contains(base[i]))
            .map(|i| way[i])
            .collect();
        let needed = watchers.iter().map(|&marks| match marks - taken {
            left if left.is_empty() => DigitSet::ALL,
            left if left.has_several() => DigitSet::EMPTY,
            left => left,
        });
        let open = needed.fold(position.marks(last) - seen, |open, needed| open - needed);
        if !open.is_empty() {
            unused =
                std::array::from_fn(|i| unused[i] - if i < N - 1 { way[i].into() } else { open });
        }
    });
    unused
}

/// Visits each way to fill the cells that repeats no digit in a unit.
fn each_way<const N: usize>(
    position: &Position,
    base: &[Cell],
    mut visit: impl FnMut(&[Digit; N]),
) {
    fn fill<const N: usize>(
        position: &Position,
        base: &[Cell],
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
