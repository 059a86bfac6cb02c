//! What propagation alone leaves of a puzzle.

use super::compile::{self, Effort};
use super::domains::{DeadEnd, Domains};
use super::network::Network;
use crate::grid::{Puzzle, Values};
use crate::solve::propagate::Propagation;
use crate::solve::{Deadline, Undecided};

/// The puzzle with the pencil marks that are left, or `None` if they show that it has no solution.
/// With no `level`, each given only takes its value from its peers.
pub(crate) fn candidates(puzzle: &Puzzle, level: Option<Propagation>) -> Option<Puzzle> {
    candidates_by(puzzle, level, Deadline::NEVER).ok()?
}

/// Like `candidates`, but fails if the rules cannot be compiled by the `deadline`.
pub(crate) fn candidates_by(
    puzzle: &Puzzle,
    level: Option<Propagation>,
    deadline: Deadline,
) -> Result<Option<Puzzle>, Undecided> {
    let network = compile::network(puzzle, Effort::None, deadline)?;
    let Ok(domains) = &mut network.start() else {
        return Ok(None);
    };
    let propagated = match level {
        None => pencil_in(&network, domains),
        Some(Propagation::Naked) => network.propagate_with(|_, _| Ok(()), domains),
        Some(Propagation::Hidden) => network.propagate(domains),
        Some(Propagation::AllDistinct) => network.propagate_fully(domains),
    };
    Ok(propagated.ok().map(|()| puzzle.with_cells(&domains.cells)))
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

/// Whether a puzzle's pencil marks rule out more than its clues do.
pub(crate) fn marks_restrict(puzzle: &Puzzle) -> bool {
    puzzle.has_marks() && candidates(puzzle, None) != candidates(&puzzle.without_marks(), None)
}
