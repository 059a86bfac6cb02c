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
//! | reason as a person does | [`hint`], [`rate`], [`explain`], [`Propagation::candidates`] | |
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
mod read;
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
    Board, Candidates, Cell, Digit, DigitSet, NoSuchDigit, ParseBoardError, ParseCandidatesError,
    Symmetry, Unit,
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
pub use techniques::{
    Band, Candidate, Difficulty, Explanation, ParseBandError, ParseRatingError, Rating, Ratings,
    Step, Technique,
};

use solve::{Deadline, Engine};
use techniques::{Effort, Ladder, Position, Threads};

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

/// How hard `puzzle` is on Sudoku Explainer's scale, with its pearl and diamond ratings. The hardest take seconds.
/// It fails unless the puzzle has exactly one solution.
///
/// ```
/// use ninefold::{Band, Board};
///
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let ratings = ninefold::rate(&puzzle.parse()?)?;
/// assert_eq!(ratings.difficulty.rating.band(), Band::Easy);
/// assert_eq!(ratings.to_string(), "ED=1.2/1.2/1.2");
/// assert_eq!(ninefold::rate(&Board::EMPTY).unwrap_err().to_string(), "multiple solutions");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(puzzle: &Board) -> Result<Ratings, Outcome> {
    reason_about(puzzle, |start, _, effort| {
        techniques::rate(start, techniques::NO_CEILING, Some(effort)).unwrap_or_default()
    })
}

/// How a person could solve `puzzle`, by the techniques that players learn. It fails as [`rate`] does.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let explanation = ninefold::explain(&puzzle.parse()?)?;
/// assert!(explanation.steps[0].to_string().starts_with("Hidden single in a box (1.2): "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Board) -> Result<Explanation, Outcome> {
    reason_about(puzzle, |start, solution, effort| {
        techniques::explain(start, solution, Ladder::Players, Some(effort))
    })
}

/// The simplest way to the next digit: steps of which only the last places one. A full grid has none.
/// It fails as [`rate`] does.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let steps = ninefold::hint(&puzzle.parse()?)?;
/// assert_eq!(steps[0].technique(), ninefold::Technique::HiddenSingleInBox);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(grid: &Board) -> Result<Vec<Step>, Outcome> {
    reason_about(grid, |start, solution, _| {
        techniques::hint::hint(start, solution, Ladder::Players)
    })
}

/// The techniques are sound only once the puzzle is known to have one solution.
fn reason_about<T>(
    puzzle: &Board,
    reason: impl FnOnce(&Position, &Board, Effort) -> T,
) -> Result<T, Outcome> {
    let solution = solve_many(&[*puzzle])[0].unique()?;
    let effort = Effort {
        threads: &Threads::new(1),
        deadline: Deadline::NEVER,
    };
    Ok(reason(&Position::new(puzzle, None), &solution, effort))
}
