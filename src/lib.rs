//! A very fast Sudoku solver, which can also count, diagnose, rate, explain and generate puzzles.
//!
//! ```
//! use ninefold::{Board, Outcome};
//!
//! let puzzle: Board =
//!     "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
//! let solution = ninefold::solve(&puzzle).unwrap();
//! assert_eq!(ninefold::solve_many(&[puzzle]), [Outcome::Unique(solution)]);
//! # Ok::<(), ninefold::ParseBoardError>(())
//! ```
//!
//! | To | A standard [`Board`] | A [`Puzzle`] of any size, marks and rules |
//! |---|---|---|
//! | solve | [`solve()`]; [`classic::solve`], the textbook search | [`Puzzle::solve`] |
//! | check that there is one solution | [`solve_many`], at full speed | [`Puzzle::check`] |
//! | list solutions | [`solutions`], [`Strategy::solutions`] | [`Puzzle::solutions`] |
//! | count them | [`count`], [`count_many`] | [`Puzzle::count`] |
//! | check an answer | [`verify()`] | [`Puzzle::verify`] |
//! | read or write a line | `parse`, `to_string` | the same |
//! | read a file or draw a grid, with the feature `text` | `read`, `Board::draw` | `read`, `Puzzle::draw` |
//! | find a typo | [`diagnose()`] | |
//! | reason as a person does | [`hint`], [`rate`], [`explain`], [`Propagation::candidates`] | [`Puzzle::hint`], [`Puzzle::rate`], [`Puzzle::explain`] |
//! | compare or disguise puzzles | [`canonical`], [`shuffles`] | |
//! | make puzzles | [`generate()`] | |
//!
//! Everything runs on the calling thread. With `default-features = false` the crate builds without
//! the command-line program and its dependencies; `features = ["text"]` then adds reading and drawing.

#![cfg_attr(
    not(feature = "cli"),
    expect(unused, reason = "the program uses the rest")
)]

mod analyze;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
mod generate;
mod grid;
#[cfg(feature = "text")]
mod read;
#[cfg(not(feature = "text"))]
mod read {
    pub(crate) mod notation;
}
mod solve;
mod techniques;
mod write;

pub use analyze::{Diagnosis, Flaw, Repair, Slip, WrongAnswer, diagnose, verify};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use generate::{GenerateError, Generated, Recipe, generate};
pub use grid::board::rules::Clash;
pub use grid::board::{
    Board, Candidate, Candidates, Cell, Digit, DigitSet, NoSuchDigit, ParseBoardError,
    ParseCandidatesError, Symmetry, Unit,
};
pub use grid::equivalence::{Shuffle, canonical, shuffles};
pub use grid::{Puzzle, PuzzleError};
#[cfg(feature = "text")]
pub use read::library::{ReadError, Record, read, read_with_answers};
pub use solve::Outcome;
pub use solve::classic;
pub use solve::propagate::Propagation;
pub use solve::search::Stats;
pub use solve::solutions::{Solutions, solutions};
pub use solve::strategy::{Branching, Order, Selection, Strategy};
pub use techniques::library::{explain, hint, rate};
pub use techniques::{
    Band, Difficulty, Entry, Explanation, Grade, ParseBandError, ParseRatingError, Rating, Ratings,
    Step, Technique,
};

use solve::Engine;

/// The solution of `puzzle`, or the smallest in reading order if it has several. No grid hangs it.
///
/// ```
/// let smallest = ninefold::solve(&ninefold::Board::EMPTY).unwrap();
/// assert!(smallest.to_string().starts_with("123456789456789123"));
/// ```
pub fn solve(puzzle: &Board) -> Option<Board> {
    solve_many(&[*puzzle])[0].solution()
}

/// Solves each puzzle, and finds out whether its solution is unique.
///
/// It works on hundreds at once, and reaches full speed on a few thousand.
///
/// ```
/// use ninefold::{Board, Outcome};
///
/// let clash: Board = format!("{:.<81}", "55").parse()?;
/// let outcomes = ninefold::solve_many(&[Board::EMPTY, clash]);
/// assert!(matches!(outcomes[..], [Outcome::Multiple(_), Outcome::Unsolvable]));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn solve_many(puzzles: &[Board]) -> Vec<Outcome> {
    Engine::fastest().solve(puzzles)
}

/// How many solutions `puzzle` has, or `limit` if it has at least that many.
///
/// ```
/// assert_eq!(ninefold::count(&ninefold::Board::EMPTY, 1000), 1000);
/// ```
pub fn count(puzzle: &Board, limit: u64) -> u64 {
    count_many(&[*puzzle], limit)[0]
}

/// [`count`] for each puzzle, hundreds at once.
///
/// ```
/// use ninefold::Board;
///
/// let full = ninefold::solve(&Board::EMPTY).unwrap();
/// assert_eq!(ninefold::count_many(&[full, Board::EMPTY], 5), [1, 5]);
/// ```
pub fn count_many(puzzles: &[Board], limit: u64) -> Vec<u64> {
    Engine::fastest().count(puzzles, limit)
}
