//! What every kind of result can do.

use derive_more::{Constructor, Display};

use super::selection::Content;
use super::{Canvas, Column, Field, Selection, Text};
use crate::grid::Grid;
use crate::read::Raw;

/// One result, which can show itself in any format.
pub(crate) trait Report {
    /// Writes the result in the `line` format, without the final line ending.
    fn line(&self, out: &mut Text);

    fn draw(&self, canvas: &mut Canvas) {
        self.line(canvas.out);
        canvas.out.push("\n");
    }

    /// Its value in a column other than `source`, `line`, `puzzle` and `clues`; null where it has none.
    fn field(&self, column: Column) -> Field<'_>;

    fn figure(&self) -> Figure {
        Figure::default()
    }
}

/// What a result adds to the picture of its puzzle.
#[derive(Default)]
pub(crate) struct Figure {
    pub solution: Option<Grid>,
    /// A solution that gets a picture of its own, at the back.
    pub answer: Option<Grid>,
    pub remark: Option<String>,
    /// The heading of its part of a book.
    pub section: Option<String>,
}

/// Where a record was read.
#[derive(Clone, Copy, Default, Constructor, Display)]
#[display("{source}:{line}")]
pub(crate) struct Origin<'a> {
    /// The source's name, with control characters already replaced.
    pub source: &'a str,
    pub line: u64,
}

/// The record that a report is about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject<'a> {
    /// `None` for a generated puzzle.
    pub origin: Option<Origin<'a>>,
    /// How many results came before this one in the run.
    pub index: u64,
    /// Whether this result is the first in its output file.
    pub is_first: bool,
    pub is_alone: bool,
    pub puzzle: Option<&'a Grid>,
    /// Set only if the input's columns are wanted.
    pub row: Option<Row<'a>>,
}

/// The columns to write for a record, and the values that it had in the input.
#[derive(Clone, Copy, Constructor)]
pub(crate) struct Row<'a> {
    pub selection: &'a Selection,
    pub values: &'a [Raw<'a>],
}

impl<'a> Subject<'a> {
    pub(super) fn field(&self, report: &'a impl Report, content: Content) -> Field<'a> {
        let (origin, kept) = (self.origin, self.row.map_or(&[][..], |row| row.values));
        match content {
            Content::Own(Column::Source) => origin.map(|at| at.source).into(),
            Content::Own(Column::Line) => origin.map(|at| at.line).into(),
            Content::Own(Column::Puzzle) => self.puzzle.into(),
            Content::Own(Column::Clues) => self.puzzle.map(|grid| grid.clues() as u64).into(),
            Content::Own(column) => report.field(column),
            Content::Kept(index) => kept.get(index).copied().into(),
            Content::Absent => Field::Null,
        }
    }
}
