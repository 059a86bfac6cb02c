//! The only place that decides which part is a puzzle and which its answer: among the parts that
//! stand together in a [`group`], and among those that follow each other in a [`sequence`].

mod group;
mod name;
mod part;
mod sequence;

pub(super) use group::{Company, assign, in_field, require_columns};
pub(super) use name::{Name, Role};
pub(super) use part::{Claim, Part, final_answer};
pub(super) use sequence::Sequence;
