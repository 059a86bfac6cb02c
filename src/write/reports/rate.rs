//! How hard a puzzle is.

use serde_json::Value;

use super::Verdict;
use crate::grid::Grid;
use crate::techniques::{Difficulty, Rating, Ratings, Technique};
use crate::write::text::grid_text;
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const COLUMNS: [Column; 4] = [
    Column::Rating,
    Column::LowerBound,
    Column::Band,
    Column::Technique,
];

#[derive(derive_more::Constructor)]
pub(crate) struct Rated<'a> {
    pub grid: &'a Grid,
    pub ratings: Ratings,
    pub for_forum: bool,
}

pub(super) fn number(rating: Rating) -> Value {
    (f64::from(rating.tenths()) / 10.0).into()
}

fn technique_name(difficulty: Difficulty) -> &'static str {
    difficulty.technique.map_or("none", Technique::name)
}

pub(super) fn field(difficulty: Difficulty, column: Column) -> Field<'static> {
    match column {
        Column::Rating | Column::LowerBound if difficulty.is_off_scale => Field::Null,
        Column::Rating => number(difficulty.rating).into(),
        Column::LowerBound => difficulty.is_lower_bound().into(),
        Column::Band => difficulty.rating.band().to_string().into(),
        Column::Technique => technique_name(difficulty).into(),
        Column::Verdict => Verdict::Unique.word().into(),
        _ => Field::Null,
    }
}

/// `Rated 7.2 (expert)`, or `Rated expert`.
pub(super) fn grade(difficulty: Difficulty) -> String {
    match difficulty.rating.band() {
        band if difficulty.is_off_scale => format!("Rated {band}"),
        band => format!("Rated {difficulty} ({band})"),
    }
}

pub(super) fn sentence(difficulty: Difficulty) -> String {
    let technique = technique_name(difficulty);
    format!("{}; hardest technique: {technique}.", grade(difficulty))
}

impl Report for Rated<'_> {
    fn line(&self, out: &mut Text) {
        let difficulty = self.ratings.difficulty;
        let (band, technique) = (difficulty.rating.band(), technique_name(difficulty));
        match self.for_forum {
            true => write!(out, "{} {}", grid_text(self.grid, out.1), self.ratings),
            false => write!(out, "{difficulty}\t{band}\t{technique}"),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say(&sentence(self.ratings.difficulty));
        canvas.say_any(self.for_forum.then(|| self.ratings.to_string()));
    }

    fn field(&self, column: Column) -> Field<'_> {
        let if_known = |part: Difficulty| {
            let is_known = !part.is_lower_bound() && !part.is_off_scale;
            is_known.then(|| number(part.rating)).into()
        };
        match column {
            Column::Pearl => if_known(self.ratings.pearl),
            Column::Diamond => if_known(self.ratings.diamond),
            _ => field(self.ratings.difficulty, column),
        }
    }
}
