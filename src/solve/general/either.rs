//! Branches of constraints, of which at least one must hold. A cell keeps what any branch leaves it.

use std::cell::RefCell;
use std::iter::zip;

use super::{Cell, DeadEnd, Domains, Filter};
use crate::grid::Values;

#[derive(Clone, Debug)]
pub(super) struct Either {
    pub cells: Vec<Cell>,
    /// Each is on all the cells, and has its own room to work in.
    pub branches: RefCell<Vec<Filter>>,
}

impl Either {
    pub fn propagate(&self, domains: &mut Domains) -> Result<(), DeadEnd> {
        let values = self.cells.iter().map(|&cell| domains.get(cell));
        let mut kept = vec![Values::NONE; self.cells.len()];
        for branch in self.branches.borrow_mut().iter_mut() {
            let left = branch.narrowed(values.clone()).unwrap_or_default();
            zip(&mut kept, left).for_each(|(kept, &left)| *kept |= left);
            if values.clone().eq(kept.iter().copied()) {
                return Ok(());
            }
        }
        zip(&self.cells, kept).try_for_each(|(&cell, kept)| domains.keep(cell, kept))
    }
}
