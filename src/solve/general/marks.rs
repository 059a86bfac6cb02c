//! What propagation alone leaves of a puzzle.

use super::compile::{self, Effort};
use crate::grid::Puzzle;
use crate::solve::{Deadline, Decided, Propagation};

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
) -> Decided<Option<Puzzle>> {
    let mut network = compile::network(puzzle, Effort::None, deadline)?;
    if level == Some(Propagation::Naked) {
        network.propagators.retain(|own| !own.is_house());
    }
    if network.has_empty_cell() {
        return Ok(None);
    }
    let domains = &mut network.at(network.cells.clone());
    let propagated = match level {
        None => domains.fixed.clone().into_iter().try_for_each(|given| {
            let given = usize::from(given);
            domains.remove(&network.peers[given], network.cells[given])
        }),
        Some(Propagation::Naked | Propagation::Hidden) => network.propagate(domains),
        Some(Propagation::AllDistinct) => network.propagate_fully(domains),
    };
    Ok(propagated.ok().map(|()| puzzle.with_cells(&domains.cells)))
}

/// Whether a puzzle's pencil marks rule out more than its clues do.
pub(crate) fn marks_restrict(puzzle: &Puzzle) -> bool {
    puzzle.has_marks() && candidates(puzzle, None) != candidates(&puzzle.without_marks(), None)
}
