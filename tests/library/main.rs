//! Seeded property tests of the public library.

#[path = "../common/mod.rs"]
mod common;
mod diagnose;
mod generate;
mod logic;
mod puzzle;
#[cfg(feature = "text")]
mod read;
mod search;

use ninefold::{Board, Generated, Recipe};

/// Fails if there are fewer, so that no loop over them passes by doing nothing.
fn first(recipe: &Recipe, count: usize) -> Vec<Generated> {
    let made = Vec::from_iter(ninefold::generate(recipe).take(count).map(Result::unwrap));
    assert_eq!(made.len(), count);
    made
}

fn proper(seed: u64, count: usize) -> impl Iterator<Item = Generated> {
    let mut recipe = Recipe::default();
    recipe.seed = seed;
    first(&recipe, count).into_iter()
}

fn with(mut board: Board, cell: ninefold::Cell, digit: Option<ninefold::Digit>) -> Board {
    board.set(cell, digit);
    board
}

/// The number of solutions, up to two, by the core rather than the engine.
fn up_to_two(puzzle: &Board) -> usize {
    ninefold::solutions(puzzle).take(2).count()
}
