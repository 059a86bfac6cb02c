//! How many solutions a puzzle has.

use crate::grid::Grid;
use crate::grid::english::counted;
use crate::solve::Count;
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const COLUMNS: [Column; 2] = [Column::Count, Column::LimitReached];

pub(crate) struct Counted<'a> {
    pub grid: &'a Grid,
    pub count: Count,
}

/// `3 solutions`, or `1000+ solutions`.
pub(super) fn solutions_text(count: Count) -> String {
    match count.is_at_limit() {
        true => format!("{}+ solutions", count.found),
        false => counted(count.found, "solution"),
    }
}

pub(super) fn field(count: Count, column: Column) -> Field<'static> {
    match column {
        Column::Count => count.found.into(),
        Column::LimitReached => count.is_at_limit().into(),
        _ => Field::Null,
    }
}

impl Report for Counted<'_> {
    fn line(&self, out: &mut Text) {
        out.number(self.count.found);
        out.push(if self.count.is_at_limit() { "+" } else { "" });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say(&solutions_text(self.count));
    }

    fn field(&self, column: Column) -> Field<'_> {
        field(self.count, column)
    }
}
