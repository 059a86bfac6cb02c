//! The values that each cell has in some solution.

use std::iter::zip;

use crate::grid::Puzzle;
use crate::solve::{Decided, Outcome, Solvers};

/// The puzzle, marked with just the values that occur in some solution; `None` if it has no solution.
pub(crate) fn exact_candidates(puzzle: &Puzzle, solvers: Solvers) -> Decided<Option<Puzzle>> {
    let mut met = match solvers.classify(puzzle)? {
        Outcome::Multiple(solution) => solution.cells(),
        outcome => return Ok(outcome.solution()),
    };
    let mut cells = puzzle.cells();
    // Each search either brings a new value for this cell, or shows that there is none.
    for index in 0..cells.len() {
        while cells[index] != met[index] {
            let mut trial = cells.clone();
            trial[index] = cells[index] - met[index];
            match solvers.any_solution(&puzzle.with_cells(&trial))? {
                Some(found) => zip(&mut met, found.cells()).for_each(|(met, own)| *met |= own),
                None => cells[index] = met[index],
            }
        }
    }
    Ok(Some(puzzle.with_cells(&met)))
}
