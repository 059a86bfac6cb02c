//! A puzzle from a setter's program, with what came beside it.

use serde_json::Value;

use crate::grid::{Grid, Marks, Place, Puzzle, Shape, shape::Step};
use crate::read::entry::Entry;
use crate::read::fault::Cause;
use crate::read::field_name::Name;
use crate::read::signs::Sign;

pub(crate) struct Imported {
    pub puzzle: Puzzle,
    /// The setter's solution, if it is complete.
    pub solution: Option<Puzzle>,
    /// A drawing, a script or words that may stand for a rule.
    pub unread: Option<String>,
    pub extras: Extras,
}

/// What has no bearing on the solution, and is only passed on to another link.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    pub title: String,
    pub author: String,
    /// The setter's own words for the rules.
    pub words: String,
    /// A player's pencil marks, each under its key in f-puzzles.
    pub notes: Vec<(Place, String, Value)>,
}

/// Why a puzzle is unsupported.
pub(super) fn lacking(what: &str) -> Cause {
    Cause::Unread(format!("found {what}, which ninefold lacks"))
}

/// The cells that a clue beside the grid looks along. The grid's own rows and columns are counted from 1.
pub(super) fn seen_from(clue: [usize; 2], step: Step, shape: Shape) -> Option<Vec<Place>> {
    let [row, column] = [0, 1].map(|way| clue[way].checked_add_signed(step[way].into()));
    Some(shape.ray(shape.at(row?, column?)?, step).collect())
}

/// The entry of a puzzle that starts at byte `at`.
pub(super) fn entry(imported: Result<Imported, Cause>, at: usize) -> Entry {
    imported.map_or_else(|cause| Entry::failed(at, cause), |own| own.into_entry(at))
}

impl Imported {
    fn into_entry(self, at: usize) -> Entry {
        let answer = |solution: Puzzle| Entry {
            name: Name::of_solution(),
            ..Entry::new(at, Ok(solution.into()))
        };
        let grid = match self.puzzle.has_marks() {
            true => Grid::General(self.puzzle.into(), Marks::Kept),
            false => self.puzzle.into(),
        };
        Entry {
            answer: self.solution.map(answer).map(Box::new),
            signs: Vec::from_iter(self.unread.map(|what| Sign::new(what, at))),
            extras: (self.extras != Extras::default()).then(|| self.extras.into()),
            ..Entry::new(at, Ok(grid))
        }
    }
}
