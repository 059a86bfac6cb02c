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

fn proper(seed: u64, count: usize) -> impl Iterator<Item = Generated> {
    let mut recipe = Recipe::default();
    recipe.seed = seed;
    ninefold::generate(&recipe).map(Result::unwrap).take(count)
}

fn with(mut board: Board, cell: ninefold::Cell, digit: Option<ninefold::Digit>) -> Board {
    board.set(cell, digit);
    board
}

/// The number of solutions, up to two, by the core rather than the engine.
fn up_to_two(puzzle: &Board) -> usize {
    ninefold::solutions(puzzle).take(2).count()
}
