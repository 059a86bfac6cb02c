//! One part of a text to a grid or a fault. Nothing here has any state. Only [`sized`] finds
//! a grid's size from its cells; the rest are given a `Shape`.

pub(super) mod cells;
pub(super) mod clues;
mod fields;
pub(super) mod groups;
pub(super) mod row;
pub(super) mod run;
pub(super) mod sized;
pub(super) mod square;
pub(super) mod symbol;
pub(super) mod trim;
