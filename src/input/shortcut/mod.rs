//! Quick ways through bulk files. They take only text so plain that the layouts would make just the
//! same of it, which `tests.rs` holds them to.

mod lines;
mod mould;
mod prose;
mod repeats;

pub(super) use lines::plain_lines;
pub(super) use prose::{is_plain, past_sentences};
pub(super) use repeats::Repeats;
