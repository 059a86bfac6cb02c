//! The choice of format, and what stands around each result in it.

use super::column::Column;
use super::drawing::{Canvas, Paint};
use super::report::{Report, Subject};
use super::text::Text;
use super::{csv, html, json};

/// How many results a terminal gets as drawings, before the rest come as lines.
const DRAWINGS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Line,
    Grid,
    Csv,
    Json,
    Html,
    /// As `Line`, with a link in place of the cells.
    Fpuzzles,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Line | Self::Grid | Self::Fpuzzles => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Html => "html",
        }
    }
}

/// How a run's results are shown.
pub(crate) struct Printer {
    /// `None` on a terminal: drawings at first, then lines.
    pub format: Option<Format>,
    pub columns: Vec<Column>,
    pub with_source: bool,
    /// Whether a result takes several lines, so that a blank line must set it apart.
    pub in_paragraphs: bool,
    pub paint: Paint,
    pub per_page: u8,
}

impl Printer {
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
            Some(Format::Csv) => csv::row(
                &mut out,
                self.columns.iter().map(|column| column.name().into()),
            ),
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

    /// Sets what is said about a record apart from what came before.
    #[inline]
    pub fn begin(&self, out: &mut Text, subject: &Subject) {
        let format = self.format_at(subject.index);
        if !subject.is_first
            && (format == Format::Grid || self.in_paragraphs && format == Format::Line)
        {
            out.push("\n");
        }
    }

    #[inline(always)]
    pub fn print(&self, out: &mut Text, subject: &Subject, report: &impl Report) {
        let fields = self
            .columns
            .iter()
            .map(|&column| (column, subject.field(report, column)));
        match self.format_at(subject.index) {
            Format::Line | Format::Fpuzzles => {
                if let Some(origin) = subject
                    .origin
                    .filter(|_| self.with_source || self.format.is_none())
                {
                    write!(out, "{origin}\t");
                }
                report.line(out);
                out.push("\n");
            }
            Format::Grid => {
                // As a comment, the title cannot disturb the reading back of the grid.
                if let Some(origin) = subject
                    .origin
                    .filter(|_| self.with_source || !subject.is_alone)
                {
                    writeln!(out, "# {origin}");
                }
                report.draw(&mut Canvas::new(out, self.paint));
            }
            Format::Csv => csv::row(out, fields.map(|(_, field)| field)),
            Format::Json => json::object(out, fields),
            Format::Html => html::figure(out, subject, &report.figure()),
        }
    }
}
