//! The textbook solver: naked singles, the cell with the fewest candidates, and recursion.

use super::propagate::{narrow, place_clues};
use super::strategy::fewest_candidates;
use crate::grid::{Board, Candidates};

/// The first solution that plain backtracking meets, if there is any.
///
/// A few sparse grids take this search minutes; [`crate::solve`] is quick on all of them.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let solution = ninefold::classic::solve(&puzzle.parse()?).unwrap();
/// assert!(solution.to_string().starts_with("483921657"));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn solve(puzzle: &Board) -> Option<Board> {
    search(place_clues(puzzle).ok()?)
}

fn search(candidates: Candidates) -> Option<Board> {
    let Some(cell) = fewest_candidates(&candidates) else {
        return Some(candidates.settled());
    };
    candidates[cell].iter().find_map(|digit| {
        // Each guess works on its own copy, so there is nothing to undo.
        let mut guess = candidates;
        narrow(&mut guess, cell, digit.into()).ok()?;
        search(guess)
    })
}
