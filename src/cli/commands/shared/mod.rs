//! What several commands have in common.

pub(super) mod chain_depth;
pub(super) mod positions;
pub(super) mod standard_grid;
