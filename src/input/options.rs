//! What the user asks of the reader.

use std::sync::Arc;

use crate::notation::Terms;
use crate::puzzle::{Rule, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Puzzles,
    /// Puzzles with their answers. A puzzle under a title must then wait to see if one follows.
    Pairs,
    /// The text is a file of answers, in which a reply with no grid counts too.
    Answers,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    /// The name of the part that is the puzzle, in place of the usual names.
    pub column: Option<String>,
    /// The name of the part that is the answer.
    pub answer_column: Option<String>,
    pub wanted: Wanted,
    /// That of the grids which are sought even in damaged text.
    pub shape: Shape,
    /// What holds for other grids, unless they say otherwise.
    pub terms: Terms,
    /// Rules about the whole grid, which every puzzle gets.
    pub rules: Arc<[Rule]>,
    /// Whether any pencil marks are as much the puzzle as a Sukaku's are.
    pub keeps_marks: bool,
    /// Whether the digits placed on the way to a step, in HoDoKu's library, are part of the puzzle.
    pub keeps_progress: bool,
    /// Whether a record comes with the text of its object.
    pub keeps_objects: bool,
    /// How many fields or strings enclose the text.
    pub depth: u8,
    /// Whether the plainest text may be read by quicker means, which give the same records.
    pub takes_shortcuts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            column: None,
            answer_column: None,
            wanted: Wanted::Puzzles,
            shape: Shape::STANDARD,
            terms: Terms::default(),
            rules: Arc::default(),
            keeps_marks: false,
            keeps_progress: false,
            keeps_objects: false,
            depth: 0,
            takes_shortcuts: true,
        }
    }
}

impl Options {
    pub(super) fn wants_answers(&self) -> bool {
        self.wanted != Wanted::Puzzles
    }
}
