//! Clues that a puzzle could do without.

use crate::board::{Board, CellSet};
use crate::engine::{Engine, Outcome};

/// For each puzzle, the clues without any one of which it would still have exactly one solution.
pub(crate) fn spare_clues(engine: Engine, puzzles: &[Board]) -> Vec<CellSet> {
    let one_fewer = puzzles
        .iter()
        .flat_map(|puzzle| puzzle.clues().map(|(cell, _)| puzzle.with(cell, None)));
    let one_fewer: Vec<Board> = one_fewer.collect();
    let mut outcomes = engine.classify(&one_fewer).into_iter();
    let mut is_spare = || matches!(outcomes.next(), Some(Outcome::Unique(_)));
    puzzles
        .iter()
        .map(|puzzle| puzzle.filled().iter().filter(|_| is_spare()).collect())
        .collect()
}
