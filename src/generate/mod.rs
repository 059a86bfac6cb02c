//! New puzzles: a random grid, less the clues that it can spare.
//!
//! A seed names an endless sequence of *attempts*, each made without regard to any other. The puzzles
//! are those attempts that meet the targets, so no grouping of the work can change them. Where chance would
//! hardly ever meet them, an attempt is a search: for [`few_clues`], or to fill a [`pattern`].

mod attempts;
mod cages;
mod few_clues;
mod general;
mod jigsaw;
mod limits;
mod minimize;
mod pattern;
mod recipe;
mod standard;
mod thin;

pub(crate) use attempts::Tally;
pub use attempts::generate;
pub use limits::GenerateError;
pub(crate) use minimize::minimize;
pub use recipe::{Generated, Recipe};
