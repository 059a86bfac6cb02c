//! How hard a puzzle is.

use serde_json::Value;

use super::Verdict;
use crate::logic::{Difficulty, Rating};
use crate::output::drawing::Canvas;
use crate::output::text::Text;
use crate::output::{Column, Field, Report};
use crate::puzzle::Grid;

pub(crate) const COLUMNS: [Column; 4] = [
    Column::Rating,
    Column::LowerBound,
    Column::Band,
    Column::Technique,
];

pub(crate) struct Rated<'a> {
    pub grid: &'a Grid,
    pub difficulty: Difficulty,
}

pub(super) fn number(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

fn technique_name(difficulty: Difficulty) -> &'static str {
    difficulty
        .technique
        .map_or("none", |technique| technique.name())
}

pub(super) fn field(difficulty: Difficulty, column: Column) -> Field<'static> {
    match column {
        Column::Rating => number(difficulty.rating).into(),
        Column::LowerBound => Value::from(difficulty.is_lower_bound()).into(),
        Column::Band => difficulty.rating.band().to_string().into(),
        Column::Technique => technique_name(difficulty).into(),
        Column::Verdict => Verdict::Unique.into(),
        _ => Field::Null,
    }
}

pub(super) fn sentence(difficulty: Difficulty) -> String {
    format!(
        "Rated {difficulty} ({}); hardest technique: {}.",
        difficulty.rating.band(),
        technique_name(difficulty)
    )
}

impl Report for Rated<'_> {
    fn line(&self, out: &mut Text) {
        write!(
            out,
            "{}\t{}\t{}",
            self.difficulty,
            self.difficulty.rating.band(),
            technique_name(self.difficulty)
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say(&sentence(self.difficulty));
    }

    fn field(&self, column: Column) -> Field<'_> {
        field(self.difficulty, column)
    }
}
