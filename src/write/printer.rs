//! The choice of format, and what stands around each result in it.

use super::{Blank, BookOptions, Canvas, Paint, Report, Selection, Subject, Text, csv, json};
use crate::read::Raw;

/// How many results a terminal gets as drawings, before the rest come as lines.
const DRAWINGS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub(crate) enum Format {
    Line,
    Grid,
    Csv,
    Json,
    Html,
    Svg,
    Pdf,
    /// As `Line`, with a link in place of the cells.
    Fpuzzles,
}

impl Format {
    pub fn extension(self) -> String {
        match self {
            Self::Line | Self::Grid | Self::Fpuzzles => "txt".into(),
            _ => self.to_string(),
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Html | Self::Svg | Self::Pdf)
    }
}

/// How a run's results are shown.
pub(crate) struct Printer {
    /// `None` on a terminal: drawings at first, then lines.
    pub format: Option<Format>,
    /// `None` if the columns depend on the input's, so that each record brings its own.
    pub columns: Option<Selection>,
    pub with_source: bool,
    /// Whether a result takes several lines, so that a blank line must set it apart.
    pub in_paragraphs: bool,
    pub paint: Paint,
    /// How many columns a line may take before it wraps.
    pub width: usize,
    pub blank: Blank,
    /// Set for the picture formats, whose results are written as pictures for a book.
    pub book_options: Option<BookOptions>,
}

impl Printer {
    pub fn format_at(&self, index: u64) -> Format {
        match self.format {
            Some(format) => format,
            None if index < DRAWINGS => Format::Grid,
            None => Format::Line,
        }
    }

    /// What a file of results with these columns starts with.
    pub fn header(&self, columns: Option<&Selection>) -> Vec<u8> {
        let mut out = Text::default();
        if let (Some(Format::Csv), Some(columns)) = (self.format, columns) {
            csv::row(&mut out, columns.0.iter().map(|slot| Raw::Text(&slot.name)));
            self.make_safe(&mut out, 0);
        }
        out.0
    }

    /// On a terminal, replaces control characters in `out` from `start` on, since they may come from the input.
    pub fn make_safe(&self, out: &mut Text, start: usize) {
        if self.paint != Paint::Plain {
            out.make_printable(start);
        }
    }

    /// Writes a blank line before a record's result, if the format needs one.
    pub fn begin(&self, out: &mut Text, subject: &Subject) {
        let format = self.format_at(subject.index);
        let is_long = format == Format::Grid || self.in_paragraphs && format == Format::Line;
        if is_long && !subject.is_first {
            out.push("\n");
        }
    }

    #[inline(always)]
    pub fn print(&self, out: &mut Text, subject: &Subject, report: &impl Report) {
        out.1 = self.blank;
        let origin_if = |is_needed: bool| subject.origin.filter(|_| self.with_source || is_needed);
        match self.format_at(subject.index) {
            Format::Line | Format::Fpuzzles => {
                if let Some(origin) = origin_if(self.format.is_none()) {
                    write!(out, "{origin}\t");
                }
                report.line(out);
                out.push("\n");
            }
            Format::Grid => {
                // The title is written as a comment, so that the grid can still be read back.
                if let Some(origin) = origin_if(!subject.is_alone) {
                    writeln!(out, "# {origin}");
                }
                report.draw(&mut Canvas::new(out, self.paint, self.width));
            }
            Format::Csv | Format::Json => self.print_fields(out, subject, report),
            Format::Html | Format::Svg | Format::Pdf => self.picture(out, subject, report.figure()),
        }
    }

    fn print_fields(&self, out: &mut Text, subject: &Subject, report: &impl Report) {
        let start = out.0.len();
        let columns = subject.row.map(|row| row.selection);
        let columns = columns.or(self.columns.as_ref());
        let slots = columns.map_or(&[][..], |columns| &columns.0).iter();
        let fields = slots.map(|slot| (&*slot.key, subject.field(report, slot.content)));
        match self.format {
            Some(Format::Csv) => csv::row(out, fields.map(|(_, field)| field)),
            _ => json::object(out, fields),
        }
        self.make_safe(out, start);
    }
}
