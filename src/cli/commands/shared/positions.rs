//! Records as positions to reason from.

use crate::cli::commands::prelude::*;
use crate::grid::english::list;
use crate::grid::{Grid, Place, Puzzle};
use crate::solve::{Deadline, Decided, Outcome, Solvers};
use crate::techniques::{Difficulty, NO_CEILING, Start};

/// A puzzle with one solution, from its clues alone (its marks may then be wrong) or with its marks.
#[derive(Clone)]
pub struct Proper {
    pub solution: Grid,
    needs_marks: bool,
}

impl Proper {
    /// Where the clues alone leave one solution, marks that rule it out are a player's mistake.
    pub fn of(puzzle: &Puzzle, solvers: Solvers) -> Decided<Result<Self, Verdict>> {
        let mut outcome = solvers.classify(&puzzle.without_marks())?;
        let needs_marks = puzzle.has_marks() && matches!(outcome, Outcome::Multiple(_));
        if needs_marks {
            outcome = solvers.classify(puzzle)?;
        }
        Ok(Self::new(outcome, needs_marks))
    }

    fn new(outcome: Outcome<impl Into<Grid>>, needs_marks: bool) -> Result<Self, Verdict> {
        let solution = outcome.unique().map_err(|other| Verdict::from(&other))?;
        Ok(Self {
            solution: solution.into(),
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
        let digits = position.shape.places().zip(self.solution.numbers());
        let cells = digits.zip(position.cells());
        let lost = cells.filter(|&((_, &digit), values)| !values.contains(digit));
        lost.map(|((place, _), _)| place).collect()
    }
}

pub type Report<'a> = &'a (dyn Fn(&mut Case, &Proper) -> Flow + Sync);

/// Calls `report` for each record that is proper, and refuses the others.
pub fn each_proper(cases: &mut Cases, report: Report) -> Flow {
    let outcomes = cases.engine().classify(cases.boards());
    let standard = outcomes.into_iter().map(|own| Proper::new(own, false));
    cases.each_with(standard, Proper::of, |case, proper| match proper {
        Ok(proper) => report(case, &proper),
        Err(verdict) => case.refuse(verdict),
    })
}

/// Like `each_proper`, but it also refuses a record whose pencil marks have a mistake.
pub fn each_position(cases: &mut Cases, report: Report) -> Flow {
    each_proper(cases, &|case, proper| {
        let lost = case.grid.general().map(|puzzle| proper.mistakes(puzzle));
        let Some(lost) = lost.filter(|lost| !lost.is_empty()).map(list) else {
            return report(case, proper);
        };
        case.tally(Verdict::Unsolvable, true);
        case.note(Kind::UNSOLVABLE, || {
            format!("no solution: the right digit is missing from the pencil marks at {lost}")
        });
        case.print(&Verdict::Unsolvable)
    })
}

/// How hard a puzzle is, short of nested chains, if it has one solution.
pub fn difficulty(grid: &Grid, solvers: Solvers) -> Decided<Option<Difficulty>> {
    let puzzle = grid.puzzle();
    let start = match Proper::of(&puzzle, solvers)? {
        Ok(proper) if proper.mistakes(&puzzle).is_empty() => proper.start(grid, solvers.deadline),
        _ => return Ok(None),
    };
    Ok(start.rate(NO_CEILING, None)?.map(|own| own.difficulty))
}
