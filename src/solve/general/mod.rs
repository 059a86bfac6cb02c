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
mod marks;
mod network;
mod pair;
mod search;
mod solutions;
mod sum;
#[cfg(test)]
mod tests;

pub(crate) use marks::{candidates, candidates_by, marks_restrict};
pub(crate) use solutions::{Solutions, in_order};
