//! Text to records. `docs/input.md` states the rules that these modules follow.
//!
//! The [`reader`] offers each line to the layouts in [`frame`], which find the parts of the text.
//! [`decode`] makes a grid or a fault of each part, and [`roles`] says which are puzzles and which
//! their answers. [`damage`] has the thresholds below which text is only prose.

mod answers;
mod backlog;
mod columns;
mod damage;
mod decode;
mod encoding;
mod fault;
mod foreign;
mod frame;
mod markup;
mod mentions;
mod options;
mod original;
mod reader;
mod record;
mod roles;
mod shortcut;
mod sukaku_rows;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use answers::Answers;
pub(crate) use backlog::Backlog;
pub(crate) use columns::{Columns, Value};
pub(crate) use encoding::decoded;
pub(crate) use fault::{Fault, Refusal};
pub(crate) use mentions::nearest_name;
pub(crate) use options::{Options, Wanted};
pub(crate) use original::{Heading, Original, Originals};
pub(crate) use reader::{Reader, is_row, looks_like_puzzle};
pub(crate) use record::{Reading, Record, Remark, Yield};
pub(crate) use text::{LineNumber, count_lines, first_lines};
