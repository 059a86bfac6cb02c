//! The solver for every puzzle that is not standard Sudoku.
//!
//! Its rules are [`compile`]d to a [`network`] of constraints, which narrows the cells' [`domains`].
//! The [`search`] guesses, and hands over to [`learning`] where it is getting nowhere.

mod automaton;
mod branch;
mod cage;
mod cases;
mod cells;
mod claims;
mod compile;
mod domains;
mod house;
mod implied;
mod learning;
mod lists;
#[cfg(any(test, feature = "cli"))]
mod marks;
mod network;
mod pair;
mod search;
mod solutions;
mod sum;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "cli"))]
pub(crate) use marks::candidates;
pub(crate) use solutions::{Solutions, in_order};
