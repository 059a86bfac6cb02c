//! Ratings, explanations and hints, for programs that embed them.

use super::{Detail, Difficulty, Effort, Entry, Explanation, Grade, Ladder, NO_CEILING, Ratings};
use super::{Start, Step, Threads};
use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle, Value};
use crate::solve::{Deadline, Engine, NO_DEADLINE, Outcome};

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
    only_solution(puzzle).map(|_| ratings(&(*puzzle).into()))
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
    let solution = only_solution(puzzle)?;
    let (steps, difficulty) = explanation(&(*puzzle).into(), solution.numbers());
    Ok(Explanation {
        steps: steps.into_iter().map(Step::on_board).collect(),
        solution,
        difficulty,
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
    let solution = only_solution(grid)?;
    let steps = hint_steps(&(*grid).into(), solution.numbers());
    Ok(steps.into_iter().map(Step::on_board).collect())
}

#[expect(
    clippy::result_large_err,
    reason = "the error is what `check` returns, and `?` should take it"
)]
impl Puzzle {
    /// How hard it is. It fails unless the puzzle has exactly one solution.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "..2121.412..4.1.".parse()?;
    /// let grade = puzzle.rate()?;
    /// assert_eq!((grade.band, grade.rating), (ninefold::Band::Easy, None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&self) -> Result<Grade, Outcome<Self>> {
        self.check().unique()?;
        Ok(ratings(&self.clone().into()).difficulty.into())
    }

    /// [`explain`], for any size and rules. It fails as [`rate`](Self::rate) does.
    pub fn explain(&self) -> Result<Explanation<Self, Entry, Grade>, Outcome<Self>> {
        let solution = self.check().unique()?;
        let (steps, difficulty) = explanation(&self.clone().into(), solution.givens());
        Ok(Explanation {
            steps,
            solution,
            difficulty: difficulty.into(),
        })
    }

    /// [`hint`], for any size and rules. It fails as [`rate`](Self::rate) does.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "..2121.412..4.1. @cage 7 r1c1 r1c2".parse()?;
    /// assert_eq!(puzzle.hint()?[0].placements(), [(2, 3, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self) -> Result<Vec<Step<Entry>>, Outcome<Self>> {
        let solution = self.check().unique()?;
        Ok(hint_steps(&self.clone().into(), solution.givens()))
    }
}

/// The techniques are sound only once the puzzle is known to have one solution.
fn only_solution(puzzle: &Board) -> Result<Board, Outcome> {
    Engine::fastest().solve(&[*puzzle])[0].unique()
}

static ONE_THREAD: Threads = Threads::new(1);
static EFFORT: Option<Effort> = Some(Effort {
    threads: &ONE_THREAD,
    deadline: Deadline::NEVER,
});

fn ratings(grid: &Grid) -> Ratings {
    let ratings = Start::of(grid).rate(NO_CEILING, EFFORT);
    ratings.expect(NO_DEADLINE).unwrap_or_default()
}

fn explanation(grid: &Grid, solution: &[Value]) -> (Vec<Step<Entry>>, Difficulty) {
    let told = Start::of(grid).explain(solution, Ladder::Players, EFFORT, Detail::Sentences);
    told.expect(NO_DEADLINE)
}

fn hint_steps(grid: &Grid, solution: &[Value]) -> Vec<Step<Entry>> {
    let told = Start::of(grid).hint(solution, Ladder::Players, Detail::Sentences);
    told.expect(NO_DEADLINE)
}
