//! A puzzle from a setter's program, with what came beside it.

use serde_json::Value;

use crate::grid::{Grid, Marks, Place, Puzzle, Shape, Step};
use crate::read::{Cause, Entry, Name, Sign};

#[derive(derive_more::Constructor)]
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
    let own = match imported {
        Ok(own) => own,
        Err(cause) => return Entry::failed(at, cause),
    };
    let answer = |grid: Puzzle| Entry::new(at, Ok(grid.into())).named(&Name::of_solution());
    let grid = match own.puzzle.has_marks() {
        true => Grid::General(own.puzzle.into(), Marks::Kept),
        false => own.puzzle.into(),
    };
    Entry {
        answer: own.solution.map(answer).map(Box::new),
        signs: Vec::from_iter(own.unread.map(|what| Sign::new(what, at))),
        extras: (own.extras != Extras::default()).then(|| own.extras.into()),
        ..Entry::new(at, Ok(grid))
    }
}

/// Each label with its cells, in the order in which the labels first occur.
pub(in crate::read) fn areas<T: PartialEq>(shape: Shape, labels: &[T]) -> Vec<(&T, Vec<Place>)> {
    let mut areas: Vec<(&T, Vec<Place>)> = Vec::new();
    for (place, label) in shape.places().zip(labels) {
        match areas.iter_mut().find(|area| area.0 == label) {
            Some((_, places)) => places.push(place),
            None => areas.push((label, vec![place])),
        }
    }
    areas
}
