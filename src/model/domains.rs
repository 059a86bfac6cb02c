//! What each cell may still hold, and what has yet to hear of the latest changes.

use super::cells::Cell;
use crate::puzzle::Values;

/// The position has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd;

#[derive(Clone, Debug)]
pub(super) struct Domains {
    pub cells: Vec<Values>,
    /// Cells that are down to one value, which their peers may still have.
    pub fixed: Vec<Cell>,
    /// A bit for each constraint that has not seen its cells as they are.
    stale: Vec<u64>,
    /// For each cell, the bits of its constraints.
    watchers: Vec<u64>,
}

impl Domains {
    /// `scopes` has the cells of each constraint. Nothing has heard anything yet.
    pub fn new<'a>(cells: Vec<Values>, scopes: impl ExactSizeIterator<Item = &'a [Cell]>) -> Self {
        let words = scopes.len().div_ceil(64);
        let (mut stale, mut watchers) = (vec![0; words], vec![0; words * cells.len()]);
        for (constraint, scope) in scopes.enumerate() {
            let (word, bit) = (constraint / 64, 1 << (constraint % 64));
            stale[word] |= bit;
            scope
                .iter()
                .for_each(|&cell| watchers[usize::from(cell) * words + word] |= bit);
        }
        let fixed = (0..cells.len() as Cell)
            .filter(|&cell| !cells[usize::from(cell)].has_several())
            .collect();
        Self {
            cells,
            fixed,
            stale,
            watchers,
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Values {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    pub fn keep(&mut self, cell: Cell, values: Values) -> Result<(), DeadEnd> {
        let before = self.get(cell);
        if (before - values).is_empty() {
            Ok(())
        } else {
            self.shrink(cell, before & values)
        }
    }

    /// Leaves a cell `left`, which is less than it had.
    #[inline(always)]
    pub fn shrink(&mut self, cell: Cell, left: Values) -> Result<(), DeadEnd> {
        if !left.has_several() {
            if left.is_empty() {
                return Err(DeadEnd);
            }
            self.fixed.push(cell);
        }
        self.cells[usize::from(cell)] = left;
        let watchers = &self.watchers[usize::from(cell) * self.stale.len()..];
        self.stale
            .iter_mut()
            .zip(watchers)
            .for_each(|(stale, watchers)| *stale |= watchers);
        Ok(())
    }

    /// Takes `values` from each of `cells`.
    #[inline(always)]
    pub fn remove(&mut self, cells: &[Cell], values: Values) -> Result<(), DeadEnd> {
        // Which cells have them cannot be predicted, so they are first found without a branch.
        for cells in cells.chunks(64) {
            let mut holders = cells.iter().rev().fold(0u64, |holders, &cell| {
                holders << 1 | u64::from(self.get(cell).intersects(values))
            });
            while holders != 0 {
                let cell = cells[holders.trailing_zeros() as usize];
                self.shrink(cell, self.get(cell) - values)?;
                holders &= holders - 1;
            }
        }
        Ok(())
    }

    /// The first constraint that is stale, which it then no longer is.
    #[inline(always)]
    pub fn next_stale(&mut self) -> Option<usize> {
        let (word, bits) = self
            .stale
            .iter_mut()
            .enumerate()
            .find(|(_, bits)| **bits != 0)?;
        let bit = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(64 * word + bit)
    }

    /// Goes to a position in which every constraint has had its say.
    pub fn restore(&mut self, cells: &[Values]) {
        self.cells.copy_from_slice(cells);
        self.fixed.clear();
        self.stale.fill(0);
    }
}
