//! A puzzle of any size as text: how its cells are written, and what can be made of them.
//!
//! Cells alone do not always tell the size, the boxes or the symbols. [`Terms`] then do, and what
//! is written has just those that reading it back needs.

mod doubt;
#[cfg(feature = "text")]
pub(crate) mod fpuzzles;
mod likeness;
mod line;
mod sign;
mod spell;
pub(crate) mod statement;
pub(crate) mod sukaku;
mod terms;

pub(crate) use likeness::{SOUND_LETTERS, could_be_cut_off, is_proper};
pub(crate) use line::solution_text;
pub(crate) use line::{Framing, annotated, cells_text, groups_text, terms_for};
pub(crate) use sign::{Sign, is_null};
pub(crate) use terms::{Setting, Terms};
pub(crate) use {
    doubt::Doubt,
    spell::{read_signs, read_words, value_of},
};
