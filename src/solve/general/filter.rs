//! Some constraints on their own, apart from the rest of their puzzle.

use std::iter::zip;

use super::{Domains, Network};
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
