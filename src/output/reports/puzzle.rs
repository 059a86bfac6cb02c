//! A puzzle as it was read, or as it was generated.

use super::rate;
use crate::board::Board;
use crate::logic::Difficulty;
use crate::output::drawing::Canvas;
use crate::output::html::Figure;
use crate::output::text::Text;
use crate::output::{Column, Field, Report};

pub(crate) struct Unsolved<'a> {
    pub puzzle: &'a Board,
    pub solution: Option<Board>,
    pub difficulty: Option<Difficulty>,
}

impl Unsolved<'_> {
    fn remark(&self) -> Option<String> {
        self.difficulty
            .map(|difficulty| format!("{}, rated {difficulty}", difficulty.rating.band()))
    }
}

impl Report for Unsolved<'_> {
    fn line(&self, out: &mut Text) {
        out.board(self.puzzle);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.board(self.puzzle);
        self.remark()
            .into_iter()
            .for_each(|remark| canvas.say(&remark));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match self.difficulty {
            _ if column == "solution" => self.solution.into(),
            Some(difficulty) => rate::field(difficulty, column),
            None => Field::Null,
        }
    }

    fn figure(&self) -> Figure {
        Figure {
            solution: None,
            remark: self.remark(),
        }
    }
}
