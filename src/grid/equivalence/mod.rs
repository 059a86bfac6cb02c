//! Grids that are the same but for their order and their labels.
//!
//! Bands, stacks, and the rows and columns within them may be reordered, and the grid transposed:
//! 3,359,232 rearrangements, each with 9! ways to relabel the digits.

mod arrangement;
mod full;
mod minlex;
mod orders;
mod shuffle;
mod small;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use minlex::Minlex;
pub use minlex::canonical;
pub use shuffle::{Shuffle, shuffles};
