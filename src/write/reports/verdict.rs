//! How a record came out, in a word.

use crate::solve::Outcome;
use crate::write::{Column, Field, Figure, Report, Text};

/// The word for how a record came out. It also serves as the report when a record has no fuller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Verdict {
    Unique,
    /// Solved by a search that did not look for a second solution.
    Solved,
    Multiple,
    Unsolvable,
    Correct,
    Wrong,
    Unreadable,
    /// Time ran out.
    Undecided,
    /// The request does not apply to this kind of puzzle.
    Unsupported,
}

impl Verdict {
    /// The word for each, in order.
    pub const WORDS: [&str; 9] = [
        "unique",
        "solved",
        "multiple",
        "unsolvable",
        "correct",
        "wrong",
        "unreadable",
        "undecided",
        "unsupported",
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

impl<S> From<&Outcome<S>> for Verdict {
    fn from(outcome: &Outcome<S>) -> Self {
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

    fn field(&self, column: Column) -> Field<'_> {
        (column == Column::Verdict).then(|| self.word()).into()
    }

    fn figure(&self) -> Figure {
        Figure {
            remark: Some(self.word().into()),
            ..Figure::default()
        }
    }
}
