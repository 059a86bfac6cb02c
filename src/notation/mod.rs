//! A puzzle of any size as text: how its cells are written, and what can be made of them.
//!
//! Cells alone do not always tell the size, the boxes or the symbols. [`Terms`] then do, and what
//! is written has just those that reading it back needs.

mod doubt;
#[cfg(feature = "text")]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "the program uses the rest")
)]
pub(crate) mod fpuzzles;
mod likeness;
mod line;
mod sign;
mod spell;
pub(crate) mod statement;
pub(crate) mod sukaku;
mod terms;

#[cfg(feature = "text")]
pub(crate) use likeness::{SOUND_LETTERS, could_be_cut_off, is_proper};
#[cfg(feature = "cli")]
pub(crate) use line::solution_text;
#[cfg(feature = "text")]
pub(crate) use line::{Framing, annotated, cells_text, groups_text, terms_for};
#[cfg(feature = "text")]
pub(crate) use sign::{Sign, is_null};
#[cfg(feature = "text")]
pub(crate) use terms::{Setting, Terms};
#[cfg(feature = "text")]
pub(crate) use {
    doubt::Doubt,
    spell::{read_signs, read_words, value_of},
};
