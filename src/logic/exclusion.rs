//! Aligned pair and triple exclusion: list the ways to fill two or three cells, strike out those that
//! would empty a cell that sees them all, and drop the digits that no way left uses.

use super::position::Position;
use super::step::{Candidate, Finds, Reason, Step};
use super::technique::Technique;
use crate::board::{Cell, CellSet, DigitSet};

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
    let mut used = [DigitSet::EMPTY; N];
    fill(
        position,
        &base,
        watchers,
        &mut [DigitSet::EMPTY; N],
        0,
        &mut used,
    );
    let unused = |(&cell, used): (&Cell, DigitSet)| {
        (position.marks(cell) - used)
            .iter()
            .map(move |digit| Candidate { cell, digit })
    };
    let step = Step::new(
        technique,
        cells | watchers,
        digits,
        Reason::Exclusion { base: cells },
    );
    finds.add(step.removing(base.iter().zip(used).flat_map(unused).collect()));
}

/// Tries each digit in each cell from `next` on, and notes the digits `used` by any way that works.
fn fill<const N: usize>(
    position: &Position,
    base: &[Cell; N],
    watchers: CellSet,
    way: &mut [DigitSet; N],
    next: usize,
    used: &mut [DigitSet; N],
) {
    let digits_of = |test: &dyn Fn(Cell) -> bool| {
        (0..next)
            .filter(|&i| test(base[i]))
            .fold(DigitSet::EMPTY, |all, i| all | way[i])
    };
    let Some(&cell) = base.get(next) else {
        let taken = digits_of(&|_| true);
        if watchers
            .iter()
            .all(|watcher| !(position.marks(watcher) - taken).is_empty())
        {
            *used = std::array::from_fn(|i| used[i] | way[i]);
        }
        return;
    };
    for digit in
        (position.marks(cell) - digits_of(&|other| CellSet::peers_of(cell).contains(other))).iter()
    {
        way[next] = digit.into();
        fill(position, base, watchers, way, next + 1, used);
    }
}
