//! Whether an answer solves its puzzle.

use std::fmt::Display;

use super::Verdict;
use super::check::clash_text;
use crate::board::answer::Violation;
use crate::board::{Board, CellSet};
use crate::logic::words::list;
use crate::output::drawing::Canvas;
use crate::output::text::{Text, counted, printable};
use crate::output::{Column, Field, Report};

pub(crate) const COLUMNS: [Column; 3] = [Column::Answer, Column::Verdict, Column::Reason];

pub(crate) struct Judged<'a> {
    pub puzzle: &'a Board,
    /// Or what is wrong with its form.
    pub answer: Result<&'a Board, &'a dyn Display>,
    pub violation: Option<Violation>,
}

impl Judged<'_> {
    pub fn verdict(&self) -> Verdict {
        if self.answer.is_ok() && self.violation.is_none() {
            Verdict::Correct
        } else {
            Verdict::Wrong
        }
    }

    /// Why it is wrong, and the cells that show it.
    fn reason(&self) -> Option<(String, CellSet)> {
        if let Err(cause) = self.answer {
            return Some((
                format!("malformed answer: {}", printable(&cause.to_string())),
                CellSet::EMPTY,
            ));
        }
        Some(match self.violation? {
            Violation::ClueChanged { cell, clue, found } => (
                format!("the clue {clue} at {cell} is changed to {found}"),
                cell.into(),
            ),
            Violation::Repeated(clash) => (clash_text(&clash), CellSet::of(&clash.cells)),
            Violation::Empty(cells) => (
                format!(
                    "{} left empty: {}",
                    counted(cells.len() as u64, "cell"),
                    list(cells.iter())
                ),
                cells,
            ),
        })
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
        let (text, cells) = self
            .reason()
            .map_or(("correct".into(), CellSet::EMPTY), |(text, cells)| {
                (format!("wrong: {text}"), cells)
            });
        canvas.marked(self.answer.unwrap_or(self.puzzle), self.puzzle, cells);
        canvas.say(&text);
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Answer => self.answer.ok().copied().into(),
            Column::Reason => self.reason().map(|(text, _)| text).into(),
            Column::Verdict => self.verdict().into(),
            _ => Field::Null,
        }
    }
}
