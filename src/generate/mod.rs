//! New puzzles: a random grid, less the clues that it can spare.
//!
//! A seed names an endless sequence of *attempts*, each made without regard to any other. The puzzles
//! are those attempts that meet the targets, so no grouping of the work can change them.

mod attempts;
mod cages;
mod clues;
mod general;
mod jigsaw;
mod minimize;
mod recipe;
mod standard;
mod thin;

pub(crate) use attempts::Misses;
pub(crate) use minimize::{Minimized, minimize};
pub use recipe::{GenerateError, Generated, Recipe, generate};
