//! A puzzle from a setter's program, with what came beside it.

use serde_json::Value;

use crate::grid::{Grid, Marks, Place, Puzzle};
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

/// The entry of a puzzle that starts at byte `at`.
pub(super) fn entry(imported: Result<Imported, Cause>, at: usize) -> Entry {
    let Imported {
        puzzle,
        solution,
        unread,
        extras,
    } = match imported {
        Ok(imported) => imported,
        Err(cause) => return Entry::failed(at, cause),
    };
    let answer = |solution: Puzzle| Entry {
        name: Name::of_solution(),
        ..Entry::new(at, Ok(solution.into()))
    };
    let grid = if puzzle.has_marks() {
        Grid::General(puzzle.into(), Marks::Kept)
    } else {
        puzzle.into()
    };
    Entry {
        answer: solution.map(answer).map(Box::new),
        signs: Vec::from_iter(unread.map(|what| Sign::new(what, at))),
        extras: (extras != Extras::default()).then(|| extras.into()),
        ..Entry::new(at, Ok(grid))
    }
}
