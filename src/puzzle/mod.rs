//! What a puzzle of any size is: its shape, its symbols, its givens, its pencil marks and its rules.

pub(crate) mod check;
mod general;
mod grid;
mod regions;
pub(crate) mod rules;
pub(crate) mod shape;
mod symbols;
mod values;

pub use general::{Puzzle, PuzzleError};
pub(crate) use grid::{Grid, Marks};
pub(crate) use regions::Regions;
pub(crate) use rules::Rule;
pub(crate) use shape::{Place, Shape};
pub(crate) use symbols::{Alphabet, Symbols};
pub(crate) use values::{Value, Values};
