//! What several commands have in common.

pub(super) mod chain_depth;
pub(super) mod equivalence;
pub(super) mod positions;
