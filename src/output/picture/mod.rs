//! The formats to print, `svg` and `html`, which share one drawing of a puzzle.

mod binder;
mod book;
mod drawing;
mod leaf;
mod looks;
mod pen;
mod sheet;

pub(crate) use binder::{Binder, Binding};
pub(super) use leaf::write_leaves;
