//! Tables on two cells.

use super::Cell;
use crate::grid::Values;
use crate::grid::rules::Table;

/// A set of values is looked up this many bits at a time.
const CHUNK: usize = 5;

/// For any set of values in one cell, the values that another cell may then hold.
#[derive(Clone, Debug)]
pub(super) struct Supports(Vec<[Values; 1 << CHUNK]>);

/// Another cell, and the index of the supports that it gets.
pub(super) type Arc = (Cell, usize);

impl Supports {
    pub fn new(table: &Table, side: usize) -> Self {
        let of_chunk = |rows: &[Values]| {
            let mut supports = [Values::NONE; 1 << CHUNK];
            for set in 1..1usize << rows.len() {
                supports[set] = supports[set & (set - 1)] | rows[set.trailing_zeros() as usize];
            }
            supports
        };
        Self(table[1..=side].chunks(CHUNK).map(of_chunk).collect())
    }

    pub fn of(&self, values: Values) -> Values {
        let (mut all, mut rest) = (Values::NONE, values.0 as usize >> 1);
        for supports in &self.0 {
            (all, rest) = (all | supports[rest % (1 << CHUNK)], rest >> CHUNK);
        }
        all
    }
}

/// The same pairs, seen from the second cell.
pub(super) fn transposed(table: &Table) -> Table {
    let mut transposed = Table::default();
    for (first, seconds) in (0..).zip(table) {
        for second in seconds.iter() {
            transposed[usize::from(second)] |= Values::of(first);
        }
    }
    transposed
}
