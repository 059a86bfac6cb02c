//! Whether an answer solves its puzzle.

use std::fmt::Display;

use super::Verdict;
use crate::analyze::WrongAnswer;
use crate::grid::check::Violation;
use crate::grid::{Grid, Place, Puzzle};
use crate::write::text::{Text, printable};
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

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
        if self.answer.is_ok() && self.violation.is_none() {
            Verdict::Correct
        } else {
            Verdict::Wrong
        }
    }

    /// Why the answer is wrong, and the cells that show it.
    fn reason(&self) -> Option<(String, Vec<Place>)> {
        if let Err(cause) = self.answer {
            return Some((
                format!("malformed answer: {}", printable(&cause.to_string())),
                Vec::new(),
            ));
        }
        let WrongAnswer { reason, places } =
            WrongAnswer::new(self.violation.as_ref()?, &self.grid.puzzle());
        Some((reason, places))
    }
}

impl Report for Judged<'_> {
    #[inline]
    fn line(&self, out: &mut Text) {
        self.verdict().line(out);
        if let Some((reason, _)) = self.reason() {
            write!(out, ": {reason}");
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (text, places) = self
            .reason()
            .map_or(("correct".into(), Vec::new()), |(text, places)| {
                (format!("wrong: {text}"), places)
            });
        let puzzle = self.grid.puzzle();
        let answer = self
            .answer
            .ok()
            .filter(|answer| answer.numbers().len() == puzzle.shape.cells());
        let in_own_frame = |answer: &Grid| puzzle.with_cells(&answer.puzzle().cells());
        canvas.marked(
            &answer.map_or_else(|| Puzzle::clone(&puzzle), in_own_frame),
            &puzzle,
            &places,
        );
        canvas.say(&text);
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Answer => self.answer.ok().into(),
            Column::Reason => self.reason().map(|(text, _)| text).into(),
            Column::Sample => self.sample.map(Field::Number).into(),
            Column::Verdict => self.verdict().into(),
            _ => Field::Null,
        }
    }
}
