//! What a puzzle of any size is: its shape, its symbols, its givens and its pencil marks.

pub(crate) mod check;
mod general;
#[cfg(feature = "cli")]
mod grid;
mod shape;
mod symbols;
mod values;

pub use general::{Puzzle, PuzzleError};
#[cfg(feature = "cli")]
pub(crate) use grid::{Grid, Marks};
#[cfg(any(test, feature = "cli"))]
pub(crate) use shape::Place;
pub(crate) use shape::Shape;
pub(crate) use symbols::{Alphabet, Symbols};
pub(crate) use values::{Value, Values};
