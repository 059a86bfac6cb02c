//! What a setter asks about a puzzle of any kind: why it is not proper, what it could spare, and
//! what its cells can hold.

mod exact;
mod flaw;
mod spare;

pub(crate) use exact::exact_candidates;
pub(crate) use flaw::{Flaw, flaw};
pub(crate) use spare::{Spare, spare};
