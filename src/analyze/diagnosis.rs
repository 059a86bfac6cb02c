//! A standard puzzle's defect and its repairs, as the library gives them.

use super::{Defect, Repair, defect, repairs};
use crate::grid::board::rules::{self, Clash};
use crate::grid::{Board, Puzzle};
use crate::solve::Solvers;

/// What is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its clues break the rules, in each of these ways.
    Clashes(Vec<Clash>),
    /// These of its clues cannot hold together, and none of them can be spared.
    Conflict(Board),
    /// It has several solutions.
    #[non_exhaustive]
    Ambiguity {
        /// How many, up to a limit.
        count: u64,
        /// Whether counting stopped at the limit, so that there may be more.
        limit_reached: bool,
        /// The two smallest.
        examples: [Board; 2],
    },
}

/// A puzzle's flaw, and the slips of the pen that could have caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What is wrong.
    pub flaw: Flaw,
    /// Each single slip whose undoing leaves exactly one solution, likeliest first.
    pub repairs: Vec<Repair>,
}

/// What is wrong with `puzzle`, or `None` if it has exactly one solution.
///
/// ```
/// let meant = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let typed = meant.replacen("3", "2", 1);
/// let diagnosis = ninefold::diagnose(&typed.parse()?).unwrap();
/// assert!(diagnosis.repairs.iter().any(|repair| repair.puzzle.to_string() == meant));
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
pub fn diagnose(puzzle: &Board) -> Option<Diagnosis> {
    let solvers = Solvers::without_deadline();
    let board = |solution: &Puzzle| Some(solution.as_standard()?.0);
    let flaw = match defect(&(*puzzle).into(), solvers).ok()?? {
        Defect::Clashes(_) => Flaw::Clashes(rules::clashes(puzzle).collect()),
        Defect::Conflict(places, _) => Flaw::Conflict(Board::from_fn(|cell| {
            puzzle.get(cell).filter(|_| places.contains(&cell.into()))
        })),
        Defect::Totals(..) | Defect::Cover(..) => return None,
        Defect::Ambiguity(count, examples) => Flaw::Ambiguity {
            count: count.found,
            limit_reached: count.is_at_limit(),
            examples: [board(&examples[0])?, board(&examples[1])?],
        },
    };
    let repairs = repairs(solvers.engine, puzzle);
    Some(Diagnosis { flaw, repairs })
}
