//! How many solutions a puzzle has.

use serde_json::Value;

use crate::grid::Grid;
use crate::grid::english::counted;
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

pub(crate) const COLUMNS: [Column; 2] = [Column::Count, Column::LimitReached];

pub(crate) struct Counted<'a> {
    pub grid: &'a Grid,
    pub count: u64,
    pub limit_reached: bool,
}

/// `3 solutions`, or `1000+ solutions`.
pub(super) fn solutions_text(count: u64, limit_reached: bool) -> String {
    if limit_reached {
        format!("{count}+ solutions")
    } else {
        counted(count, "solution")
    }
}

impl Report for Counted<'_> {
    fn line(&self, out: &mut Text) {
        write!(
            out,
            "{}{}",
            self.count,
            if self.limit_reached { "+" } else { "" }
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say(&solutions_text(self.count, self.limit_reached));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Count => Field::Number(self.count),
            Column::LimitReached => Value::from(self.limit_reached).into(),
            _ => Field::Null,
        }
    }
}
