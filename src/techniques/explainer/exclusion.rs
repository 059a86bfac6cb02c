//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all (a *watcher*), and drop the digits that no remaining way uses.

use std::array::from_fn;
use std::ops::Range;

use super::prelude::*;

/// A step needs at least two watchers; with fewer, a simpler technique does as much.
pub fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let pairs = position.with_marks(2);
    let (small, one_can_miss) = match technique {
        AlignedPairExclusion => (pairs, Cells::NONE),
        _ => (pairs | position.with_marks(3), pairs),
    };
    let watching = |cell: Cell| small & Standard.peers(cell);
    // A watcher is emptied only if each of its digits goes to another cell of the base.
    let sharing: [_; 81] = from_fn(|i| position.places_of_any(position.marks(Cell(i as u16))));
    let sharing = |cell: Cell| sharing[cell.index()];
    // The empty cells after `cell` that at least two of the watchers see.
    let seen_after = |cell: Cell, watchers: Cells| {
        let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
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
                Base::new(position, [a, b]).exclude(both, finds);
                continue;
            }
            let either = pairs & of_a & watching(b) & (sharing(a) | sharing(b));
            for c in seen_after(b, both | either) {
                // Sudoku Explainer tries only triples in which a cell of two or three candidates sees one
                // of the others.
                if Cells::of(&[a, b, c]).intersects(watching(a) | watching(b) | watching(c)) {
                    let watchers = watching(c) & (both & pairs | (both | either) & sharing(c));
                    Base::new(position, [a, b, c]).exclude(watchers, finds);
                }
            }
        }
    }
}

/// The cells to be filled.
#[derive(derive_more::Constructor)]
struct Base<'a, const N: usize> {
    position: &'a Position,
    cells: [Cell; N],
}

/// A digit for each cell of a base.
type Fill<const N: usize> = [Value; N];

impl<const N: usize> Base<'_, N> {
    fn exclude(&self, watchers: Cells, finds: &mut Finds) {
        if watchers.single().is_some() || watchers.is_empty() {
            return;
        }
        let position = self.position;
        let digits = union(self.cells.map(|cell| position.marks(cell)));
        let (mut marks, mut count) = ([Values::NONE; 20], 0);
        for watched in watchers.iter().map(|watcher| position.marks(watcher)) {
            marks[count % 20] = watched;
            count += usize::from((watched - digits).is_empty());
        }
        if count < 2 {
            return;
        }
        let unused = self.unused(&marks[..count]);
        if unused.iter().all(|digits| digits.is_empty()) {
            return;
        }
        let mut ways = Vec::new();
        self.each_way([0; N], 0..N, &mut |way| {
            let taken = way.iter().copied().collect();
            let is_emptied = |&watcher: &Cell| (position.marks(watcher) - taken).is_empty();
            if (0..N).any(|i| unused[i].contains(way[i])) {
                let emptied = watchers.iter().find(is_emptied);
                ways.extend(emptied.map(|cell| (way.to_vec(), cell)));
            }
        });
        let victims = (0..N).flat_map(|i| position.pencilled(self.cells[i].into(), unused[i]));
        let base = Cells::of(&self.cells);
        let cells = base | ways.iter().map(|&(_, cell)| cell).collect();
        let marks = position.marks_of_each(cells);
        let reason = Reason::Exclusion { base, marks, ways };
        let technique = [AlignedPairExclusion, AlignedTripleExclusion][N - 2];
        finds.add(Deduction::new(technique, cells, digits, reason).removing(victims.collect()));
    }

    /// For each cell, the digits that are only in ways that would empty one of the `watchers`.
    fn unused(&self, watchers: &[Values]) -> [Values; N] {
        let mut unused = self.cells.map(|cell| self.position.marks(cell));
        // The last cell's digits are taken all at once.
        self.each_way([0; N], 0..N - 1, &mut |way| {
            if unused[N - 1].is_empty() && !(0..N - 1).any(|i| unused[i].contains(way[i])) {
                return;
            }
            let taken: Values = way[..N - 1].iter().copied().collect();
            let needed = watchers.iter().map(|&marks| match marks - taken {
                left if left.is_empty() => Values::up_to(9),
                left if left.has_several() => Values::NONE,
                left => left,
            });
            let open = self.options(way, N - 1) - union(needed);
            if !open.is_empty() {
                unused = from_fn(|i| unused[i] - if i < N - 1 { Values::of(way[i]) } else { open });
            }
        });
        unused
    }

    /// Visits each way to fill the `rest` of the cells that repeats no digit in a unit.
    fn each_way(&self, mut way: Fill<N>, mut rest: Range<usize>, visit: &mut impl FnMut(&Fill<N>)) {
        let Some(next) = rest.next() else {
            return visit(&way);
        };
        for digit in self.options(&way, next).iter() {
            way[next] = digit;
            self.each_way(way, rest.clone(), visit);
        }
    }

    /// The digits left to the `next` cell, once those before it are filled this `way`.
    fn options(&self, way: &Fill<N>, next: usize) -> Values {
        let peers = Standard.peers(self.cells[next]);
        let seen = (0..next).filter(|&i| peers.contains(self.cells[i]));
        self.position.marks(self.cells[next]) - seen.map(|i| way[i]).collect()
    }
}
