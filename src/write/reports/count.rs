//! How many solutions a puzzle has.

use crate::grid::Grid;
use crate::grid::english::counted;
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const COLUMNS: [Column; 2] = [Column::Count, Column::LimitReached];

pub(crate) struct Counted<'a> {
    pub grid: &'a Grid,
    pub count: u64,
    pub limit_reached: bool,
}

/// `3 solutions`, or `1000+ solutions`.
pub(super) fn solutions_text(count: u64, limit_reached: bool) -> String {
    match limit_reached {
        true => format!("{count}+ solutions"),
        false => counted(count, "solution"),
    }
}

impl Report for Counted<'_> {
    fn line(&self, out: &mut Text) {
        out.number(self.count);
        out.push(if self.limit_reached { "+" } else { "" });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say(&solutions_text(self.count, self.limit_reached));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Count => Field::Number(self.count),
            Column::LimitReached => serde_json::Value::from(self.limit_reached).into(),
            _ => Field::Null,
        }
    }
}
