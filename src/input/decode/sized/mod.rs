//! Grids of other sizes and symbols, whose size only their cells can tell.

pub(in crate::input) mod cut;
pub(in crate::input) mod line;
pub(in crate::input) mod list;
pub(in crate::input) mod sheet;
