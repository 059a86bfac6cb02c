//! The solver for every puzzle that is not standard Sudoku.
//!
//! A [`network`] of constraints narrows the cells' [`domains`]. The [`search`] guesses, and hands
//! over to [`learning`] where it is getting nowhere.

mod branch;
mod cells;
mod deadline;
mod domains;
mod house;
mod learning;
mod lists;
#[cfg(any(test, feature = "cli"))]
mod marks;
mod network;
mod search;
mod solutions;
#[cfg(test)]
mod tests;

pub(crate) use deadline::{Deadline, Undecided};
#[cfg(any(test, feature = "cli"))]
pub(crate) use marks::candidates;
pub(crate) use solutions::{Solutions, in_order};
