//! What each cell may still hold, and which constraints must be run again.

use super::Cell;
use crate::grid::Values;

/// The position has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd;

pub(super) type Propagated = Result<(), DeadEnd>;

/// A set of constraints, a bit for each. One word is enough for most puzzles.
type Word = u128;
const BITS: usize = Word::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Domains {
    pub cells: Vec<Values>,
    /// Cells that are down to one value, which their peers may still have.
    pub fixed: Vec<Cell>,
    /// The constraints whose cells have changed since they last ran.
    stale: Vec<Word>,
    /// For each word of `stale`, then for each cell: the constraints on that cell.
    watchers: Vec<Word>,
    /// The constraint whose turn it is, or was last.
    pub turn: usize,
    /// How many times cells have shrunk; it may wrap.
    pub changes: u32,
    /// For each constraint, what it has cost and gained.
    pub usage: Vec<Usage>,
    /// Room for a propagator to work in.
    pub scratch: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub calls: u64,
    pub gains: u64,
}

impl Domains {
    /// `scopes` has the cells of each constraint. Every constraint starts stale.
    pub fn new<'a>(cells: Vec<Values>, scopes: impl ExactSizeIterator<Item = &'a [Cell]>) -> Self {
        let (count, words) = (scopes.len(), scopes.len().div_ceil(BITS).max(1));
        let (mut stale, mut watchers) = (vec![0; words], vec![0; words * cells.len()]);
        for (constraint, scope) in scopes.enumerate() {
            let (word, bit) = (constraint / BITS, 1 << (constraint % BITS));
            stale[word] |= bit;
            for &cell in scope {
                watchers[word * cells.len() + usize::from(cell)] |= bit;
            }
        }
        let is_fixed = |&cell: &Cell| !cells[usize::from(cell)].has_several();
        Self {
            fixed: (0..cells.len() as Cell).filter(is_fixed).collect(),
            cells,
            stale,
            watchers,
            usage: vec![Usage::default(); count],
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Values {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    pub fn keep(&mut self, cell: Cell, values: Values) -> Propagated {
        let before = self.get(cell);
        if (before - values).is_empty() {
            return Ok(());
        }
        self.shrink(cell, before & values)
    }

    /// Narrows a cell to `left`, which must be a proper subset of its values.
    #[inline(always)]
    pub fn shrink(&mut self, cell: Cell, left: Values) -> Propagated {
        if !left.has_several() {
            if left.is_empty() {
                return Err(DeadEnd);
            }
            self.fixed.push(cell);
        }
        self.cells[usize::from(cell)] = left;
        self.changes = self.changes.wrapping_add(1);
        let mut at = usize::from(cell);
        for stale in &mut self.stale {
            *stale |= self.watchers[at];
            at += self.cells.len();
        }
        Ok(())
    }

    /// Takes `values` from each of `cells`.
    #[inline(always)]
    pub fn remove(&mut self, cells: &[Cell], values: Values) -> Propagated {
        // Which cells have the values is unpredictable, so they are first found without a branch.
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

    /// Takes the next stale constraint, in rotation, which lets many changes gather before each runs again.
    #[inline(always)]
    pub fn next_stale(&mut self) -> Option<usize> {
        let mut word = self.turn / BITS;
        let mut bits = self.stale[word] & !1 << (self.turn % BITS);
        for _ in 0..=self.stale.len() {
            if bits != 0 {
                self.turn = BITS * word + bits.trailing_zeros() as usize;
                self.stale[word] ^= bits & bits.wrapping_neg();
                return Some(self.turn);
            }
            let is_last = word + 1 == self.stale.len();
            word = if is_last { 0 } else { word + 1 };
            bits = self.stale[word];
        }
        None
    }

    /// Marks the current constraint as no longer stale.
    #[inline(always)]
    pub fn refresh(&mut self) {
        self.stale[self.turn / BITS] &= !(1 << (self.turn % BITS));
    }

    /// Starts afresh from a position in which nothing has been propagated.
    pub fn reset(&mut self, cells: impl Iterator<Item = Values>) -> Propagated {
        self.fixed.clear();
        for (cell, (own, values)) in (0..).zip(self.cells.iter_mut().zip(cells)) {
            if values.is_empty() {
                return Err(DeadEnd);
            }
            *own = values;
            self.fixed.extend((!values.has_several()).then_some(cell));
        }
        for (word, stale) in self.stale.iter_mut().enumerate() {
            *stale = !Word::MAX.unbounded_shl((self.usage.len() - word * BITS) as u32);
        }
        Ok(())
    }

    /// Restores a position that has been fully propagated.
    pub fn restore(&mut self, cells: &[Values]) {
        self.cells.copy_from_slice(cells);
        self.fixed.clear();
        self.stale.fill(0);
    }
}
