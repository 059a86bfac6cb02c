//! New puzzles: a random grid, less the clues that it can spare.
//!
//! A seed names an endless sequence of *attempts*, each made without regard to any other. The puzzles
//! are those attempts that meet the targets, so no grouping of the work can change them.

mod attempts;
#[cfg(feature = "cli")]
mod cages;
mod clues;
#[cfg(feature = "cli")]
mod general;
#[cfg(feature = "cli")]
mod jigsaw;
#[cfg(feature = "cli")]
mod minimize;
mod standard;
#[cfg(feature = "cli")]
mod thin;

pub use standard::{GenerateError, Generated, Recipe, generate, try_generate};
#[cfg(feature = "cli")]
pub(crate) use {
    attempts::{EFFORT, Misses, batches},
    clues::can_have_clues,
    general::Design,
    minimize::{Minimized, minimize},
};
