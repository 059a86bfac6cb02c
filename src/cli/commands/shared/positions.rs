//! Records as positions, for the commands that know only standard Sudoku.

use super::standard_grid::standard_parts;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::pipeline::{Case, Cases};
use crate::grid::board::{Board, Candidates};
use crate::grid::english::list;
use crate::grid::{Grid, Puzzle};
use crate::solve::Solvers;
use crate::solve::Undecided;
use crate::solve::{Engine, Outcome};
use crate::techniques::{self, Band, NO_CEILING, Position, hint};
use crate::write::reports::Verdict;

/// A 9×9 puzzle with one solution, from its clues alone (its marks may then be wrong) or with its marks.
pub(in crate::cli::commands) struct Proper {
    pub board: Board,
    pub marks: Option<Candidates>,
    pub solution: Board,
}

/// Calls `report` for each record that is proper, and refuses the others.
pub(in crate::cli::commands) fn each_proper(
    cases: &mut Cases,
    engine: Engine,
    report: impl Fn(&mut Case, Proper) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let take =
        |case: &mut Case, solution: Option<Result<Board, Verdict>>| match standard_parts(case.grid)
            .zip(solution)
        {
            Some(((board, marks), Ok(solution))) => report(
                case,
                Proper {
                    board,
                    marks,
                    solution,
                },
            ),
            Some((_, Err(verdict))) => case.refuse(verdict),
            None => case.refuse_other_kind("this command is for standard 9×9 Sudoku"),
        };
    cases.each_by_kind(
        engine.classify(cases.boards()),
        |case, outcome| take(case, Some(only_solution(outcome))),
        |puzzle, deadline| only_marked_solution(puzzle, Solvers { engine, deadline }),
        |case, _, solution| take(case, solution),
    )
}

fn only_solution(outcome: Outcome) -> Result<Board, Verdict> {
    outcome.unique().map_err(|improper| (&improper).into())
}

/// Where the clues alone leave one solution, marks that rule it out are a player's mistake.
fn only_marked_solution(
    puzzle: &Puzzle,
    solvers: Solvers,
) -> Result<Option<Result<Board, Verdict>>, Undecided> {
    let Some((board, _)) = puzzle.as_standard() else {
        return Ok(None);
    };
    Ok(match solvers.engine.classify([&board])[0] {
        Outcome::Multiple(_) => match solvers.classify(puzzle)? {
            Outcome::Unique(solution) => solution.as_standard().map(|(solution, _)| Ok(solution)),
            outcome => Some(Err((&outcome).into())),
        },
        outcome => Some(only_solution(outcome)),
    })
}

pub(in crate::cli::commands) fn position(
    engine: Engine,
    board: &Board,
    marks: Option<&Candidates>,
) -> Position {
    let mut position = Position::new(board, marks);
    position.needs_marks = marks.is_some() && only_solution(engine.classify([board])[0]).is_err();
    position
}

/// Calls `report` with the position of each record that has exactly one solution, and refuses the others.
pub(in crate::cli::commands) fn each_position(
    cases: &mut Cases,
    engine: Engine,
    report: impl Fn(&mut Case, Position, &Proper) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    each_proper(cases, engine, |case, proper| {
        let (board, marks) = (&proper.board, proper.marks.as_ref());
        let lost = hint::mistakes(board, marks, &proper.solution);
        if lost.is_empty() {
            case.tally(Verdict::Unique, false);
            return report(case, position(engine, board, marks), &proper);
        }
        case.tally(Verdict::Unsolvable, true);
        case.note(Kind::Unsolvable, || {
            format!(
                "no solution: the right digit is missing from the pencil marks at {}",
                list(lost.iter())
            )
        });
        case.print(&Verdict::Unsolvable)
    })
}

/// The band of a puzzle with one solution.
pub(in crate::cli::commands) fn band(
    grid: &Grid,
    solvers: Solvers,
) -> Result<Option<Band>, Undecided> {
    let is_unique = solvers.classify(&grid.puzzle())?.unique().is_ok();
    Ok(standard_parts(grid)
        .filter(|_| is_unique)
        .and_then(|(board, marks)| {
            let start = position(solvers.engine, &board, marks.as_ref());
            Some(
                techniques::rate(&start, NO_CEILING, None)?
                    .difficulty
                    .rating
                    .band(),
            )
        }))
}
