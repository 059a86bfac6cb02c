//! Whether an answer solves its puzzle.

use std::fmt::Display;

use super::Verdict;
use crate::analyze::WrongAnswer;
use crate::grid::check::Violation;
use crate::grid::{Grid, Place};
use crate::write::{Canvas, Column, Field, Report, Text, printable};

pub(crate) const COLUMNS: [Column; 4] = [
    Column::Answer,
    Column::Verdict,
    Column::Reason,
    Column::Sample,
];

pub(crate) struct Judged<'a> {
    pub grid: &'a Grid,
    /// The answer, or why it is malformed.
    pub answer: Result<&'a Grid, &'a dyn Display>,
    pub violation: Option<Violation>,
    /// Its place among several replies, counted from 1.
    pub sample: Option<u64>,
}

impl Judged<'_> {
    pub fn verdict(&self) -> Verdict {
        match (self.answer, &self.violation) {
            (Ok(_), None) => Verdict::Correct,
            _ => Verdict::Wrong,
        }
    }

    /// Why the answer is wrong, and the cells that show it.
    fn reason(&self) -> Option<(String, Vec<Place>)> {
        if let Err(cause) = self.answer {
            let cause = printable(&cause.to_string());
            return Some((format!("malformed answer: {cause}"), Vec::new()));
        }
        let wrong = WrongAnswer::new(self.violation.as_ref()?, &self.grid.puzzle());
        Some((wrong.reason, wrong.places))
    }
}

impl Report for Judged<'_> {
    fn line(&self, out: &mut Text) {
        self.verdict().line(out);
        if let Some((reason, _)) = self.reason() {
            write!(out, ": {reason}");
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (text, places) = match self.reason() {
            Some((reason, places)) => (format!("wrong: {reason}"), places),
            None => ("correct".into(), Vec::new()),
        };
        let puzzle = self.grid.puzzle();
        let shown = match self.answer {
            Ok(answer) if answer.numbers().len() == puzzle.shape.cells() => {
                &puzzle.with_cells(&answer.puzzle().cells())
            }
            _ => &*puzzle,
        };
        canvas.marked(shown, &puzzle, &places);
        canvas.say(&text);
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Answer => self.answer.ok().into(),
            Column::Reason => self.reason().map(|(text, _)| text).into(),
            Column::Sample => self.sample.into(),
            Column::Verdict => self.verdict().word().into(),
            _ => Field::Null,
        }
    }
}
