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
mod standard;
mod thin;

pub use standard::{GenerateError, Generated, Recipe, generate, try_generate};
pub(crate) use {
    attempts::{EFFORT, Misses, batches},
    clues::can_have_clues,
    general::Design,
    minimize::{Minimized, minimize},
};
