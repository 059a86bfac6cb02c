//! What each command has to say about a record.

pub(crate) mod candidates;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod explain;
pub(crate) mod hint;
pub(crate) mod instances;
pub(crate) mod minimize;
pub(crate) mod puzzle;
pub(crate) mod rate;
mod repairs;
pub(crate) mod solve;
pub(crate) mod summary;
pub(crate) mod trace;
mod verdict;
pub(crate) mod verify;

pub(crate) use verdict::Verdict;

/// Cells, or anything else, as a JSON list of their names.
fn names<T: ToString>(items: impl IntoIterator<Item = T>) -> serde_json::Value {
    items.into_iter().map(|item| item.to_string()).collect()
}
