//! Records as positions for the commands that reason as a person does.

use super::notes::Kind;
use super::page::{Entry, Page};
use crate::batch::Stopped;
use crate::board::Board;
use crate::engine::{Engine, Outcome};
use crate::logic::{Position, hint, words};
use crate::output::reports::Verdict;

/// Calls `report` with the position and the solution of each record that has exactly one solution,
/// and refuses the others.
pub(super) fn each_position(
    page: &mut Page,
    engine: Engine,
    report: impl Fn(&mut Entry, Position, &Board) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    page.each(engine.classify(page.puzzles()), |entry, outcome| {
        let Outcome::Unique(solution) = outcome else {
            return entry.refuse(Verdict::from(&outcome));
        };
        let (puzzle, marks) = (entry.puzzle(), entry.grid.marks.as_deref());
        let lost = hint::mistakes(puzzle, marks, &solution);
        if lost.is_empty() {
            entry.tally(Verdict::Unique, false);
            return report(entry, Position::new(puzzle, marks), &solution);
        }
        entry.tally(Verdict::Unsolvable, true);
        entry.note(Kind::Unsolvable, || {
            format!(
                "no solution: the right digit is missing from the pencil marks at {}",
                words::list(lost.iter())
            )
        });
        entry.print(&Verdict::Unsolvable)
    })
}
