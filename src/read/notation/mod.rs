//! Reads a puzzle of any size from its cells and its `@` statements.
//!
//! Cells alone do not always tell the size, the boxes or the symbols. [`Terms`] then do.

mod cells;
pub(crate) mod line;
mod plausible;
mod rule_text;
pub(crate) mod statement;
pub(crate) mod sukaku;
mod symbol;
mod terms;

pub(crate) use cells::{Rejection, read_symbols, read_words, value_of};
pub(crate) use plausible::{FEWEST_LETTERS, could_be_cut_off, is_proper};
pub(crate) use symbol::{Symbol, is_null};
pub(crate) use terms::{Setting, Terms};
