//! Quick ways through bulk files. They take only text so plain that the layouts would make just the
//! same of it, which `tests.rs` holds them to.

mod lines;
mod mould;
mod repeats;

pub(super) use lines::plain_lines;
pub(super) use repeats::Repeats;
