//! A puzzle as it was read, or as it was generated.

use super::rate;
use super::solve::solution_field;
use crate::grid::Grid;
use crate::grid::english::capitalised;
use crate::techniques::Difficulty;
use crate::write::{Canvas, Column, Field, Figure, Report, Text};

pub(crate) struct Unsolved<'a> {
    pub grid: &'a Grid,
    /// In the picture formats, the solution goes at the back.
    pub solution: Option<&'a Grid>,
    pub difficulty: Option<Difficulty>,
    /// The remark to show if the puzzle has no rating.
    pub remark: Option<&'static str>,
    /// Whether its band has a section of its own in a book.
    pub is_in_section: bool,
}

impl<'a> Unsolved<'a> {
    pub fn bare(grid: &'a Grid) -> Self {
        Self {
            grid,
            solution: None,
            difficulty: None,
            remark: None,
            is_in_section: false,
        }
    }

    fn remark(&self) -> Option<String> {
        let Some(difficulty) = self.difficulty else {
            return self.remark.map(String::from);
        };
        Some(match difficulty.rating.band() {
            band if difficulty.is_off_scale => band.to_string(),
            band => format!("{band}, rated {difficulty}"),
        })
    }
}

impl Report for Unsolved<'_> {
    fn line(&self, out: &mut Text) {
        out.grid(self.grid);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &[]);
        canvas.say_any(self.remark());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, self.difficulty) {
            (Column::Solution, _) => self.solution.map(solution_field).into(),
            (_, Some(difficulty)) => rate::field(difficulty, column),
            _ => Field::Null,
        }
    }

    fn figure(&self) -> Figure {
        let difficulty = self.difficulty.filter(|_| self.is_in_section);
        let band = difficulty.map(|difficulty| difficulty.rating.band());
        Figure {
            solution: None,
            answer: self.solution.cloned(),
            remark: self.remark(),
            section: band.map(|band| capitalised(&band.to_string())),
        }
    }
}

/// A grid that stands in for the record's own, with the answer that goes with it.
#[derive(derive_more::Constructor)]
pub(crate) struct Equivalent<'a> {
    pub puzzle: &'a Grid,
    pub answer: Option<&'a Grid>,
}

impl Report for Equivalent<'_> {
    fn line(&self, out: &mut Text) {
        out.grid(self.puzzle);
        if let Some(answer) = self.answer {
            out.push("\t");
            out.grid(answer);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Some(answer) = self.answer else {
            return canvas.puzzle(self.puzzle, &[]);
        };
        for (title, grid) in [("Puzzle:", self.puzzle), ("Solution:", answer)] {
            canvas.say(title);
            canvas.puzzle(grid, &[]);
        }
    }

    fn field(&self, column: Column) -> Field<'_> {
        self.answer.filter(|_| column == Column::Solution).into()
    }
}

/// A link that holds a puzzle.
pub(crate) struct Link(pub String);

impl Report for Link {
    fn line(&self, out: &mut Text) {
        out.push(&self.0);
    }

    fn field(&self, _: Column) -> Field<'_> {
        Field::Null
    }
}
