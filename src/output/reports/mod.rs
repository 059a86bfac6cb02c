//! What each command has to say about a record.

pub(crate) mod candidates;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod explain;
pub(crate) mod hint;
pub(crate) mod puzzle;
pub(crate) mod rate;
pub(crate) mod solve;
pub(crate) mod trace;
pub(crate) mod verify;

use super::drawing::Canvas;
use super::html::Figure;
use super::text::Text;
use super::{Column, Field, Report};
use crate::engine::Outcome;

/// The word for how a record came out. Alone, it is the report on a record that has no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Unique,
    /// By a search that did not look for a second solution.
    Solved,
    Multiple,
    Unsolvable,
    Correct,
    Wrong,
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 7] = [
        Self::Unique,
        Self::Solved,
        Self::Multiple,
        Self::Unsolvable,
        Self::Correct,
        Self::Wrong,
        Self::Unreadable,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
        }
    }
}

impl From<&Outcome> for Verdict {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(_) => Self::Multiple,
            Outcome::Unsolvable => Self::Unsolvable,
        }
    }
}

impl Report for Verdict {
    fn line(&self, out: &mut Text) {
        out.push(self.word());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.say(self.word());
    }

    fn field(&self, column: Column) -> Field<'_> {
        (column == "verdict").then(|| self.word()).into()
    }

    fn figure(&self) -> Figure {
        Figure {
            solution: None,
            remark: Some(self.word().into()),
        }
    }
}

/// Cells, or anything else, as a JSON list of their names.
fn names<T: ToString>(items: impl IntoIterator<Item = T>) -> serde_json::Value {
    items.into_iter().map(|item| item.to_string()).collect()
}
