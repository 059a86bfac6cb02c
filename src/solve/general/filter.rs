//! Some constraints on their own, apart from the rest of their puzzle.

use std::cell::RefCell;
use std::iter::zip;

use super::{Cell, Domains, Network, Propagated};
use crate::grid::Values;

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub(super) network: Network,
    pub(super) domains: Domains,
}

impl Filter {
    /// What propagation leaves of the cells' values, or `None` if it shows that the constraints cannot hold.
    pub fn narrowed(&mut self, cells: impl Iterator<Item = Values>) -> Option<&[Values]> {
        let allowed = zip(cells, &self.network.cells).map(|(values, &allowed)| values & allowed);
        self.domains.reset(allowed).ok()?;
        self.network.propagate(&mut self.domains).ok()?;
        Some(&self.domains.cells)
    }
}

/// Branches of which at least one must hold. A cell keeps what any of them leaves it.
#[derive(Clone, Debug)]
pub(super) struct Either {
    pub cells: Vec<Cell>,
    /// Each is on all the cells, and has its own room to work in.
    pub branches: RefCell<Vec<Filter>>,
}

impl Either {
    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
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
