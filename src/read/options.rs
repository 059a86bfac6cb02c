//! What the user asks of the reader.

use std::sync::Arc;

use super::Terms;
use crate::grid::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    #[default]
    Puzzles,
    /// Puzzles with their answers. A puzzle under a title must then wait to see if one follows.
    Pairs,
    /// Like `Pairs`, but a record with named fields keeps them, and its replies are left unread in them.
    Scores,
    /// The source is a file of grids that go with another's puzzles.
    Grids,
    /// Like `Grids`, but each line, row or object counts, and is left unread in its fields, unless grids span lines.
    Replies,
}

/// Which pencil marks are written with their puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum KeptMarks {
    /// A Sukaku's, and any that rule out more than the clues do.
    #[default]
    Restricting,
    All,
    /// Pencil marks are dropped as the puzzle is read.
    None,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The name of the field that is the puzzle, in place of the usual names.
    pub column: Option<String>,
    /// The name of the field that is the answer.
    pub answer_column: Option<String>,
    /// The name of the field that says which puzzle an answer is to.
    pub id: Option<String>,
    pub wanted: Wanted,
    /// What holds for grids that do not say otherwise.
    pub terms: Terms,
    /// Rules about the whole grid, which every puzzle gets.
    pub rules: Arc<[Rule]>,
    pub marks: KeptMarks,
    /// Whether the digits placed on the way to a step, in HoDoKu's library, are part of the puzzle.
    pub keeps_progress: bool,
    /// Whether records come with their own columns or keys.
    pub keeps_columns: bool,
}

impl Options {
    pub(super) fn with_terms(terms: Terms) -> Self {
        Self {
            terms,
            ..Self::default()
        }
    }

    /// Whether a line of 81 cells is always standard Sudoku.
    pub(super) fn allows_shortcut(&self) -> bool {
        self.rules.is_empty() && !self.terms.has_lettered_nine()
    }

    pub(super) fn wants_answers(&self) -> bool {
        self.wanted != Wanted::Puzzles
    }

    /// Whether rows and objects come with their fields.
    pub(super) fn keeps_fields(&self) -> bool {
        self.keeps_columns || matches!(self.wanted, Wanted::Scores | Wanted::Replies)
    }

    pub(super) fn wants_only_answers(&self) -> bool {
        matches!(self.wanted, Wanted::Grids | Wanted::Replies)
    }
}
