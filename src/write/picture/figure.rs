//! A drawing with its caption. It passes from the thread that made it to the book as one line of text.

use super::drawing::{View, draw};
use super::{pdf, svg};
use crate::grid::Grid;
use crate::grid::english::join;
use crate::write::{Figure, Format, Printer, Subject, Text};

pub(super) struct Picture {
    /// Whether it goes at the back, under the number of its puzzle.
    pub is_answer: bool,
    /// The heading of its part of the book, or empty.
    pub section: String,
    pub remark: String,
    pub source: String,
    names_source: bool,
    pub view: View,
    /// The drawing, in the language of the book's format.
    pub code: String,
}

impl Printer {
    pub(in crate::write) fn picture(&self, out: &mut Text, subject: &Subject, figure: Figure) {
        let source = subject.origin.map_or(String::new(), |at| at.to_string());
        let mut picture = |role: &str, section: &str, remark: &str, solution: Option<&Grid>| {
            let drawing = subject.puzzle.map(|grid| draw(grid, solution));
            let (view, marks) = drawing.unwrap_or(([0.0, 0.0, 1.0, 1.0], Vec::new()));
            let view = view.map(|length| format!("{length:.0}")).join(" ");
            let code = match self.format {
                Some(Format::Pdf) => pdf::code(&marks),
                _ => svg::code(&marks),
            };
            writeln!(out, "{role}\t{section}\t{remark}\t{source}\t{view}\t{code}");
        };
        let is_named = self.with_source || figure.solution.is_some();
        let role = if is_named { "named" } else { "puzzle" };
        let [section, remark] = [figure.section, figure.remark].map(Option::unwrap_or_default);
        picture(role, &section, &remark, figure.solution.as_ref());
        if let Some(answer) = &figure.answer {
            picture("answer", "Answers", "", Some(answer));
        }
    }
}

impl Picture {
    pub fn parse(line: &str) -> Option<Self> {
        let [role, section, remark, source, view, code] =
            Vec::from_iter(line.split('\t')).try_into().ok()?;
        let view = Vec::from_iter(view.split(' ').flat_map(str::parse));
        Some(Self {
            is_answer: role == "answer",
            section: section.into(),
            remark: remark.into(),
            source: source.into(),
            names_source: role == "named",
            view: view.try_into().ok()?,
            code: code.into(),
        })
    }

    pub fn caption(&self, number: u64) -> String {
        let kind = if self.is_answer { "Answer" } else { "Puzzle" };
        let source = if self.names_source { &self.source } else { "" };
        joined([&format!("{kind} {number}"), &self.remark, source])
    }
}

/// The parts of a heading or a caption, but for those that are empty.
pub(super) fn joined<const N: usize>(parts: [&str; N]) -> String {
    join(parts.into_iter().filter(|part| !part.is_empty()), " · ")
}
