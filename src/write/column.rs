//! The columns of `csv`, which are the keys of `json`, and their values.

use std::borrow::Cow;

use crate::grid::Grid;
use crate::grid::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Column {
    /// Other programs rely on these names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Line => "line",
            Self::Puzzle => "puzzle",
            Self::Verdict => "verdict",
            Self::Solution => "solution",
            Self::Nodes => "nodes",
            Self::Guesses => "guesses",
            Self::Backtracks => "backtracks",
            Self::Depth => "depth",
            Self::Removable => "removable",
            Self::Reason => "reason",
            Self::Clashes => "clashes",
            Self::Conflict => "conflict",
            Self::Count => "count",
            Self::LimitReached => "limit_reached",
            Self::Examples => "examples",
            Self::Repairs => "repairs",
            Self::Answer => "answer",
            Self::Sample => "sample",
            Self::Candidates => "candidates",
            Self::Text => "text",
            Self::Mistakes => "mistakes",
            Self::Technique => "technique",
            Self::Placements => "placements",
            Self::Steps => "steps",
            Self::Rating => "rating",
            Self::LowerBound => "lower_bound",
            Self::Band => "band",
            Self::Pearl => "pearl",
            Self::Diamond => "diamond",
            Self::Clues => "clues",
            Self::Added => "added",
            Self::Removed => "removed",
        }
    }
}

pub(crate) enum Field<'a> {
    Null,
    Text(Cow<'a, str>),
    Board(Board),
    /// A puzzle of another kind.
    Grid(Grid),
    Number(u64),
    Json(serde_json::Value),
    /// A field copied from the input, in whatever encoding it had.
    Kept(&'a [u8]),
    /// A JSON value copied from the input, as it was written.
    KeptJson(&'a [u8]),
}

impl From<&'static str> for Field<'_> {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Field<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Grid> for Field<'_> {
    #[inline]
    fn from(grid: &Grid) -> Self {
        match grid.board() {
            Some(&board) => Self::Board(board),
            None => Self::Grid(grid.clone()),
        }
    }
}

impl From<serde_json::Value> for Field<'_> {
    fn from(value: serde_json::Value) -> Self {
        Self::Json(value)
    }
}

impl<'a, T: Into<Field<'a>>> From<Option<T>> for Field<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
