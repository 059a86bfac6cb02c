//! What propagation leaves of a puzzle.

use super::Verdict;
use crate::board::{Board, Candidates, CellSet};
use crate::output::drawing::Canvas;
use crate::output::text::Text;
use crate::output::{Column, Field, Report};

pub(crate) const COLUMNS: [Column; 2] = [Column::Verdict, Column::Candidates];

pub(crate) struct Propagated<'a> {
    pub puzzle: &'a Board,
    /// `None` if propagation found that there is no solution.
    pub left: Option<Candidates>,
}

impl Report for Propagated<'_> {
    fn line(&self, out: &mut Text) {
        match &self.left {
            Some(left) => write!(out, "{left}"),
            None => Verdict::Unsolvable.line(out),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.left {
            Some(left) => canvas.candidates(left, CellSet::EMPTY),
            None => {
                canvas.board(self.puzzle);
                canvas.say("No solution.");
            }
        }
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, &self.left) {
            (Column::Verdict, None) => Verdict::Unsolvable.into(),
            (Column::Candidates, Some(left)) => left.to_string().into(),
            _ => Field::Null,
        }
    }
}
