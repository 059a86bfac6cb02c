//! The columns of `csv`, which are the keys of `json`, and their values.

use std::borrow::Cow;

use derive_more::{Display, From};

use crate::grid::Grid;
use crate::read::Raw;

/// Other programs rely on these names.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display(rename_all = "snake_case")]
pub(crate) enum Column {
    Source,
    Line,
    Puzzle,
    Verdict,
    Solution,
    Nodes,
    Guesses,
    Backtracks,
    Depth,
    Removable,
    Reason,
    Clashes,
    Conflict,
    Count,
    LimitReached,
    Examples,
    Repairs,
    Answer,
    Sample,
    Candidates,
    Text,
    Mistakes,
    Technique,
    Placements,
    Steps,
    Rating,
    LowerBound,
    Band,
    Pearl,
    Diamond,
    Clues,
    Added,
    Removed,
}

#[derive(From)]
pub(crate) enum Field<'a> {
    Null,
    #[from(&'a str, String)]
    Text(Cow<'a, str>),
    #[from]
    Grid(&'a Grid),
    #[from]
    Number(u64),
    #[from(serde_json::Value, bool)]
    Json(serde_json::Value),
    /// Copied from the input, as it was written and in whatever encoding it had.
    #[from]
    Kept(Raw<'a>),
}

impl<'a, T: Into<Field<'a>>> From<Option<T>> for Field<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
