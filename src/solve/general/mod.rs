//! The solver for every puzzle that is not standard Sudoku.
//!
//! Its rules are [`compile`]d to a [`network`] of constraints, which narrows the cells' [`domains`].
//! The [`search`] guesses, and hands over to [`learning`] where it is getting nowhere.

mod automaton;
mod branch;
mod cage;
mod cases;
mod claims;
mod compile;
mod domains;
mod filter;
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
pub(crate) mod tests;

pub(crate) use cage::sets_with_sum;
use claims::Claims;
pub(crate) use compile::{filter, merged};
use domains::{DeadEnd, Domains, Propagated, Usage};
pub(crate) use filter::Filter;
pub(crate) use implied::Reach;
use lists::Lists;
pub(crate) use marks::{candidates, candidates_by, marks_restrict};
use network::{Network, Propagator};
pub(super) use solutions::search;
pub(crate) use solutions::{Solutions, in_order};
use sum::{Sum, Term};

/// A cell's number in reading order.
type Cell = u16;
type Cells<const WORDS: usize> = crate::grid::Bits<Cell, u64, WORDS>;
