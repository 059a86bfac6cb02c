//! One part of a text to a grid or a fault. Nothing here has any state, or knows a grid's size
//! but from the `Shape` that it is given.

pub(super) mod cells;
pub(super) mod clues;
mod fields;
pub(super) mod groups;
pub(super) mod row;
pub(super) mod run;
pub(super) mod square;
pub(super) mod symbol;
pub(super) mod trim;
