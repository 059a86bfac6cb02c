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
//! | To | Call |
//! |---|---|
//! | read a file, draw a grid | `read`, `Board::draw`, with the feature `text` |
//! | solve | [`solve`]; [`solve_many`], for speed and uniqueness; [`classic::solve`], the textbook search |
//! | count or list solutions | [`count`], [`count_many`], [`solutions`] |
//! | choose the propagation and the search | [`Propagation::candidates`], [`Strategy::solutions`] |
//! | check an answer; find a typo | [`verify()`]; [`diagnose()`] |
//! | reason as a person does | [`hint`], [`rate`], [`rate_deep`], [`explain`]; [`only_solution`] says why they gave nothing |
//! | compare or disguise puzzles | [`canonical`], [`shuffles`] |
//! | make puzzles | [`generate()`]; [`try_generate`] says why it ended |
//! | solve other sizes, pencil marks or rules | [`Puzzle`] |
//!
//! Everything runs on the calling thread. With `default-features = false` the crate builds without
//! the command-line program and its dependencies; `features = ["text"]` then adds reading and drawing.

#![cfg_attr(
    not(feature = "cli"),
    expect(unused, reason = "the program uses the rest")
)]

mod audit;
#[cfg(feature = "cli")]
mod batch;
mod board;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
mod deadline;
mod diagnose;
mod dispatch;
mod engine;
mod english;
mod equivalence;
mod generate;
mod logic;
mod model;
mod notation;
#[cfg(feature = "text")]
mod output;
mod puzzle;
mod random;
#[cfg(feature = "text")]
mod read;
mod solver;
mod verify;

pub use board::rules::Clash;
pub use board::{
    Board, Candidates, Cell, Digit, DigitSet, NoSuchDigit, ParseBoardError, ParseCandidatesError,
    Symmetry, Unit,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use diagnose::{Diagnosis, Flaw, Repair, Slip, diagnose};
pub use engine::Outcome;
pub use equivalence::{Shuffle, canonical, shuffles};
pub use generate::{GenerateError, Generated, Recipe, generate, try_generate};
pub use logic::{
    Band, Candidate, Difficulty, Explanation, ParseBandError, ParseRatingError, Rating, Ratings,
    Step, Technique,
};
pub use puzzle::{Puzzle, PuzzleError};
#[cfg(feature = "text")]
pub use read::library::{ReadError, Record, read, read_with_answers};
pub use solver::classic;
pub use solver::propagate::Propagation;
pub use solver::search::Stats;
pub use solver::solutions::{Solutions, solutions};
pub use solver::strategy::{Branching, Order, Selection, Strategy};
pub use verify::{WrongAnswer, verify};

use deadline::Deadline;
use engine::Engine;
use logic::{Crew, Effort, Ladder, Position};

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

/// How hard `puzzle` is on Sudoku Explainer's scale, or `None` unless it has exactly one solution.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let difficulty = ninefold::rate(&puzzle.parse()?).unwrap();
/// assert_eq!(difficulty.rating.band(), ninefold::Band::Easy);
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn rate(puzzle: &Board) -> Option<Difficulty> {
    only_solution(puzzle).ok()?;
    Some(logic::rate(&Position::new(puzzle, None), logic::NO_CEILING, None)?.difficulty)
}

/// [`rate`], but on through the nested chains that the hardest puzzles need, which can take seconds;
/// and with the pearl and diamond ratings.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let ratings = ninefold::rate_deep(&puzzle.parse()?).unwrap();
/// assert_eq!(ratings.to_string(), "ED=1.2/1.2/1.2");
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn rate_deep(puzzle: &Board) -> Option<Ratings> {
    only_solution(puzzle).ok()?;
    let effort = Effort {
        crew: &Crew::new(1),
        deadline: Deadline::NEVER,
    };
    logic::rate(
        &Position::new(puzzle, None),
        logic::NO_CEILING,
        Some(effort),
    )
}

/// How a person could solve `puzzle`, or `None` unless it has exactly one solution.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let explanation = ninefold::explain(&puzzle.parse()?).unwrap();
/// assert!(explanation.steps[0].to_string().starts_with("Hidden single in a box (1.2): "));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn explain(puzzle: &Board) -> Option<Explanation> {
    Some(logic::explain(
        &Position::new(puzzle, None),
        &only_solution(puzzle).ok()?,
        Ladder::Explainer,
        None,
    ))
}

/// The simplest way to the next digit, by the techniques that players learn: steps of which only the
/// last places one. A full grid has none. `None` unless the grid has exactly one solution.
///
/// ```
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let steps = ninefold::hint(&puzzle.parse()?).unwrap();
/// assert_eq!(steps[0].technique(), ninefold::Technique::HiddenSingleInBox);
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn hint(grid: &Board) -> Option<Vec<Step>> {
    Some(logic::hint::hint(
        &Position::new(grid, None),
        &only_solution(grid).ok()?,
        Ladder::Players,
    ))
}

/// Why a puzzle does not have exactly one solution. [`diagnose()`] says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// It has none.
    #[error("no solution")]
    Unsolvable,
    /// It has several.
    #[error("multiple solutions")]
    Multiple,
}

/// The solution of a proper puzzle. It fails just where [`rate`], [`explain`] and [`hint`] give nothing.
///
/// ```
/// use ninefold::{Board, Improper};
///
/// assert_eq!(ninefold::rate(&Board::EMPTY), None);
/// assert_eq!(ninefold::only_solution(&Board::EMPTY), Err(Improper::Multiple));
/// ```
pub fn only_solution(puzzle: &Board) -> Result<Board, Improper> {
    match Engine::fastest().classify([puzzle])[0] {
        Outcome::Unique(solution) => Ok(solution),
        Outcome::Multiple(_) => Err(Improper::Multiple),
        Outcome::Unsolvable => Err(Improper::Unsolvable),
    }
}
