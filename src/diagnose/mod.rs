//! Why a puzzle is not proper, and what would mend it.

mod repair;
pub(crate) mod spare;

use crate::board::Board;
use crate::board::rules::{self, Clash};
use crate::engine::Engine;
use crate::solver::robust;
use crate::solver::solutions::solutions;
pub use repair::{Repair, Slip};

/// Where the counting of an ambiguous puzzle's solutions stops.
pub(crate) const COUNT_LIMIT: u64 = 1000;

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
    diagnose_on(Engine::fastest(), puzzle)
}

pub(crate) fn diagnose_on(engine: Engine, puzzle: &Board) -> Option<Diagnosis> {
    let mut solutions = solutions(puzzle);
    let flaw = match (solutions.next(), solutions.next()) {
        (Some(_), None) => return None,
        (Some(first), Some(second)) => {
            let count = engine.count([puzzle], COUNT_LIMIT)[0];
            Flaw::Ambiguity {
                count,
                limit_reached: count == COUNT_LIMIT,
                examples: [first, second],
            }
        }
        (None, _) => match rules::clashes(puzzle).collect::<Vec<_>>() {
            clashes if clashes.is_empty() => Flaw::Conflict(conflict(puzzle)),
            clashes => Flaw::Clashes(clashes),
        },
    };
    Some(Diagnosis {
        flaw,
        repairs: repair::repairs(engine, puzzle),
    })
}

/// Drops each clue in turn, unless that lets a solution in. A clue that was needed stays needed
/// as others go, so one pass is enough.
fn conflict(unsolvable: &Board) -> Board {
    unsolvable.clues().fold(*unsolvable, |conflict, (cell, _)| {
        let fewer = conflict.with(cell, None);
        if robust::any_solution(&fewer).is_none() {
            fewer
        } else {
            conflict
        }
    })
}
