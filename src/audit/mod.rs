//! What `check` finds out about a puzzle of any kind: why it is not proper, or what it could spare.

mod flaw;
mod spare;

pub(crate) use flaw::{Flaw, flaw};
pub(crate) use spare::{Spare, spare};
