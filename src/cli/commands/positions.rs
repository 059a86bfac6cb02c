//! Records as positions for the commands that reason as a person does.

use crate::batch::Stopped;
use crate::board::Board;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::{Case, Cases};
use crate::engine::{Engine, Outcome};
use crate::logic::{Position, hint, words};
use crate::output::reports::Verdict;

/// Calls `report` with the position and the solution of each record that has exactly one solution,
/// and refuses the others.
pub(super) fn each_position(
    cases: &mut Cases,
    engine: Engine,
    report: impl Fn(&mut Case, Position, &Board) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    cases.each(engine.classify(cases.puzzles()), |case, outcome| {
        let Outcome::Unique(solution) = outcome else {
            return case.refuse(Verdict::from(&outcome));
        };
        let (puzzle, marks) = (case.puzzle(), case.grid.marks.as_deref());
        let lost = hint::mistakes(puzzle, marks, &solution);
        if lost.is_empty() {
            case.tally(Verdict::Unique, false);
            return report(case, Position::new(puzzle, marks), &solution);
        }
        case.tally(Verdict::Unsolvable, true);
        case.note(Kind::Unsolvable, || {
            format!(
                "no solution: the right digit is missing from the pencil marks at {}",
                words::list(lost.iter())
            )
        });
        case.print(&Verdict::Unsolvable)
    })
}
