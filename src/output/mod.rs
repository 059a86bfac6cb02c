//! Results to text. Each of the [`reports`] says what it has to show; each format, how.

mod csv;
pub(crate) mod drawing;
pub(crate) mod html;
mod json;
pub(crate) mod reports;
pub(crate) mod text;

use std::borrow::Cow;

use crate::board::Board;
use crate::input::LineNumber;
use drawing::{Canvas, Paint};
use html::Figure;
use text::Text;

/// How many results a terminal gets as drawings, before the rest come as lines.
const DRAWINGS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Line,
    Grid,
    Csv,
    Json,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Line | Self::Grid => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Html => "html",
        }
    }
}

/// A column of `csv`, or a key of `json`.
pub(crate) type Column = &'static str;

pub(crate) enum Field<'a> {
    Null,
    Text(Cow<'a, str>),
    Board(Board),
    Number(u64),
    Json(serde_json::Value),
}

/// One result, which can show itself in any format.
pub(crate) trait Report {
    /// Writes its line, without the ending.
    fn line(&self, out: &mut Text);
    fn draw(&self, canvas: &mut Canvas);
    /// Its value in a column other than `source`, `line` and `puzzle`.
    fn field(&self, column: Column) -> Field<'_>;

    fn figure(&self) -> Figure {
        Figure::default()
    }
}

/// The record that a report is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// The source's name, made harmless, and the line; nothing for a puzzle of our own making.
    pub origin: Option<(&'a str, LineNumber)>,
    /// How many results came before it in the run.
    pub index: u64,
    pub is_alone: bool,
    pub puzzle: Option<&'a Board>,
}

impl<'a> Subject<'a> {
    fn field(&self, report: &'a impl Report, column: Column) -> Field<'a> {
        match (column, self.origin) {
            ("source", Some((source, _))) => Field::Text(source.into()),
            ("line", Some((_, line))) => Field::Number(line),
            ("puzzle", _) => self.puzzle.copied().into(),
            _ => report.field(column),
        }
    }
}

/// How a run's results are shown.
pub(crate) struct Layout {
    /// `None` on a terminal: drawings at first, then lines.
    pub format: Option<Format>,
    pub columns: Vec<Column>,
    pub with_source: bool,
    pub paint: Paint,
    pub per_page: u8,
}

impl Layout {
    pub fn format_at(&self, index: u64) -> Format {
        self.format.unwrap_or(if index < DRAWINGS {
            Format::Grid
        } else {
            Format::Line
        })
    }

    /// What a file of results starts with.
    pub fn head(&self) -> Text {
        let mut out = Text::default();
        match self.format {
            Some(Format::Csv) => csv::row(&mut out, self.columns.iter().map(|&name| name.into())),
            Some(Format::Html) => html::head(&mut out, self.per_page),
            _ => {}
        }
        out
    }

    /// What it ends with.
    pub fn foot(&self) -> &'static str {
        if self.format == Some(Format::Html) {
            html::FOOT
        } else {
            ""
        }
    }

    #[inline(always)]
    pub fn print(&self, out: &mut Text, subject: &Subject, report: &impl Report) {
        let fields = self
            .columns
            .iter()
            .map(|&column| (column, subject.field(report, column)));
        match self.format_at(subject.index) {
            Format::Line => {
                if let Some((source, line)) = subject
                    .origin
                    .filter(|_| self.with_source || self.format.is_none())
                {
                    write!(out, "{source}:{line}\t");
                }
                report.line(out);
                out.push("\n");
            }
            Format::Grid => {
                // As a comment, the title cannot disturb the reading back of the grid.
                if let Some((source, line)) = subject
                    .origin
                    .filter(|_| self.with_source || !subject.is_alone)
                {
                    writeln!(out, "# {source}:{line}");
                }
                report.draw(&mut Canvas::new(out, self.paint));
            }
            Format::Csv => csv::row(out, fields.map(|(_, field)| field)),
            Format::Json => json::object(out, fields),
            Format::Html => html::figure(out, subject, &report.figure()),
        }
    }
}

impl From<&'static str> for Field<'_> {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Field<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Board> for Field<'_> {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl From<serde_json::Value> for Field<'_> {
    fn from(value: serde_json::Value) -> Self {
        Self::Json(value)
    }
}

impl<'a, T: Into<Field<'a>>> From<Option<T>> for Field<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
