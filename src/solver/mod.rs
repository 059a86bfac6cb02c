//! The core's two searches, which share their propagation and their choice of cell.
//!
//! [`classic`] is the short recursion. [`search`] has an explicit stack, and serves strategies,
//! listing, tracing and the [`robust`] search that no grid can hang.

pub mod classic;
pub(crate) mod propagate;
pub(crate) mod robust;
pub(crate) mod search;
pub(crate) mod solutions;
pub(crate) mod strategy;
