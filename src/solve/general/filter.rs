//! Some constraints on their own, apart from the rest of their puzzle.

use std::iter::zip;

use super::compile;
use super::domains::Domains;
use super::network::Network;
use crate::grid::rules::Constraint;
use crate::grid::{Place, Values};
use crate::solve::{Deadline, Decided};

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    network: Network,
    domains: Domains,
}

impl Filter {
    /// `places` has every cell of the constraints once, and `are_peers` takes two indices into it.
    pub fn new(
        constraints: Vec<Constraint>,
        places: &[Place],
        side: usize,
        are_peers: &dyn Fn(usize, usize) -> bool,
        deadline: Deadline,
    ) -> Decided<Self> {
        let network = compile::local(constraints, places, side, are_peers, deadline)?;
        let domains = network.at(network.cells.clone());
        Ok(Self { network, domains })
    }

    /// What propagation leaves of the cells' values, or `None` if it shows that the constraints cannot hold.
    pub fn narrowed(&mut self, cells: impl Iterator<Item = Values>) -> Option<&[Values]> {
        let allowed = zip(cells, &self.network.cells).map(|(values, &allowed)| values & allowed);
        self.domains.reset(allowed).ok()?;
        self.network.propagate(&mut self.domains).ok()?;
        Some(&self.domains.cells)
    }
}
