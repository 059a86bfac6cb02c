//! What propagation leaves of a puzzle.

use super::Verdict;
use crate::grid::{Grid, Puzzle};
use crate::write::{Canvas, Column, Field, Report, Text, notation};

pub(crate) const COLUMNS: [Column; 2] = [Column::Verdict, Column::Candidates];

pub(crate) struct Propagated<'a> {
    pub grid: &'a Grid,
    /// `None` if propagation found that there is no solution.
    pub left: Option<Puzzle>,
}

fn text(left: &Puzzle) -> String {
    notation::annotated(left, notation::groups_text(left))
}

impl Report for Propagated<'_> {
    fn line(&self, out: &mut Text) {
        match &self.left {
            Some(left) => out.push(&text(left)),
            None => Verdict::Unsolvable.line(out),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.left {
            Some(left) => canvas.candidates(left, &[]),
            None => {
                canvas.puzzle(self.grid, &[]);
                canvas.say("No solution.");
            }
        }
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, &self.left) {
            (Column::Verdict, None) => Verdict::Unsolvable.word().into(),
            (Column::Candidates, Some(left)) => text(left).into(),
            _ => Field::Null,
        }
    }
}
