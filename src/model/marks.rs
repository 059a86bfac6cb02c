//! What propagation alone leaves of a puzzle.

use super::compile::{self, Effort};
use super::domains::{DeadEnd, Domains};
use super::network::Network;
use crate::puzzle::{Puzzle, Values};
use crate::solver::propagate::Propagation;

/// The puzzle with the pencil marks that are left, or `None` if they show that it has no solution.
/// With no `level`, each given only takes its value from its peers.
pub(crate) fn candidates(puzzle: &Puzzle, level: Option<Propagation>) -> Option<Puzzle> {
    let network = compile::network(puzzle, Effort::None);
    let domains = &mut network.start().ok()?;
    let propagated = match level {
        None => pencil_in(&network, domains),
        Some(Propagation::Naked) => network.propagate_with(|_, _| Ok(()), domains),
        Some(Propagation::Hidden) => network.propagate(domains),
        Some(Propagation::AllDistinct) => network.propagate_fully(domains),
    };
    propagated.ok().map(|()| puzzle.with_cells(&domains.cells))
}

fn pencil_in(network: &Network, domains: &mut Domains) -> Result<(), DeadEnd> {
    let givens: Vec<(_, Values)> = domains
        .fixed
        .iter()
        .map(|&cell| (cell, domains.get(cell)))
        .collect();
    givens
        .into_iter()
        .try_for_each(|(cell, value)| domains.remove(&network.peers[cell.into()], value))
}
