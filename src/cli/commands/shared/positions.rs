//! Records as positions to reason from.

use crate::cli::config::Config;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::pipeline::{Case, Cases};
use crate::grid::english::list;
use crate::grid::{Grid, Place, Puzzle, Value};
use crate::solve::{Deadline, Outcome, Solvers, Undecided};
use crate::techniques::{Difficulty, NO_CEILING, Start};
use crate::write::reports::Verdict;

/// A puzzle with one solution, from its clues alone (its marks may then be wrong) or with its marks.
#[derive(Clone)]
pub(in crate::cli::commands) struct Proper {
    pub solution: Grid,
    needs_marks: bool,
}

impl Proper {
    /// Where the clues alone leave one solution, marks that rule it out are a player's mistake.
    pub fn of(puzzle: &Puzzle, solvers: Solvers) -> Result<Result<Self, Verdict>, Undecided> {
        let mut outcome = solvers.classify(&puzzle.without_marks())?;
        let needs_marks = puzzle.has_marks() && matches!(outcome, Outcome::Multiple(_));
        if needs_marks {
            outcome = solvers.classify(puzzle)?;
        }
        Ok(Self::new(outcome, needs_marks))
    }

    fn new(outcome: Outcome<impl Into<Grid>>, needs_marks: bool) -> Result<Self, Verdict> {
        let solution = outcome
            .unique()
            .map_err(|improper| Verdict::from(&improper))?
            .into();
        Ok(Self {
            solution,
            needs_marks,
        })
    }

    pub fn start<'a>(&self, grid: &'a Grid, deadline: Deadline) -> Start<'a> {
        Start {
            grid,
            needs_marks: self.needs_marks,
            deadline,
        }
    }

    /// The cells in which a position has lost the solution's digit.
    pub fn mistakes(&self, position: &Puzzle) -> Vec<Place> {
        let cells = position
            .shape
            .places()
            .zip(position.cells())
            .zip(self.solution.numbers());
        cells
            .filter(|((_, values), digit): &(_, &Value)| !values.contains(**digit))
            .map(|((place, _), _)| place)
            .collect()
    }
}

/// Calls `report` for each record that is proper, and refuses the others.
pub(in crate::cli::commands) fn each_proper(
    cases: &mut Cases,
    config: &Config,
    report: &dyn Fn(&mut Case, &Proper) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let take = |case: &mut Case, proper: Result<Proper, Verdict>| match proper {
        Ok(proper) => report(case, &proper),
        Err(verdict) => case.refuse(verdict),
    };
    cases.each_by_kind(
        config.engine.classify(cases.boards()),
        |case, outcome| take(case, Proper::new(outcome, false)),
        |puzzle, deadline| Proper::of(puzzle, config.solvers(deadline)),
        |case, _, proper| take(case, proper),
    )
}

/// Like `each_proper`, but it also refuses a record whose pencil marks have a mistake.
pub(in crate::cli::commands) fn each_position(
    cases: &mut Cases,
    config: &Config,
    report: impl Fn(&mut Case, &Proper) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    each_proper(cases, config, &|case, proper| {
        let lost = case
            .grid
            .general()
            .map(|puzzle| proper.mistakes(puzzle))
            .unwrap_or_default();
        if lost.is_empty() {
            return report(case, proper);
        }
        case.tally(Verdict::Unsolvable, true);
        case.note(Kind::Unsolvable, || {
            format!(
                "no solution: the right digit is missing from the pencil marks at {}",
                list(lost)
            )
        });
        case.print(&Verdict::Unsolvable)
    })
}

/// How hard a puzzle is, short of nested chains, if it has one solution.
pub(in crate::cli::commands) fn difficulty(
    grid: &Grid,
    solvers: Solvers,
) -> Result<Option<Difficulty>, Undecided> {
    let puzzle = grid.puzzle();
    let Some(proper) = Proper::of(&puzzle, solvers)?
        .ok()
        .filter(|proper| proper.mistakes(&puzzle).is_empty())
    else {
        return Ok(None);
    };
    Ok(proper
        .start(grid, solvers.deadline)
        .rate(NO_CEILING, None)?
        .map(|ratings| ratings.difficulty))
}
