//! Bytes to records, with no knowledge of files or threads. `docs/input.md` says what is read.
//!
//! 1. The [`container`] is decided once, from the start of a source, and [`split`] cuts it into
//!    pieces that can be parsed apart.
//! 2. [`json`], [`table`] and [`text`] turn a piece into named fields.
//! 3. [`field`] makes each a grid, rules, a [`foreign`] puzzle, a fault or nothing.
//! 4. [`pair`] says which grid is a puzzle, which its answer, and whose the rules are.
//! 5. What no record took becomes a message, if it is many cells or one of the [`signs`] of a rule.
//!
//! [`notation`] reads cells and `@` statements, wherever they were found.

mod binary;
mod columns;
mod container;
mod encoding;
mod entry;
mod fault;
mod field;
mod field_name;
pub(crate) mod foreign;
mod json;
pub(crate) mod library;
mod lines;
pub(crate) mod notation;
mod options;
mod pair;
mod parse;
mod pattern;
mod record;
pub(crate) mod reply;
mod rewrite;
mod signs;
mod split;
mod table;
mod text;
mod unread;
#[cfg(feature = "cli")]
pub(crate) mod workbook;

#[cfg(all(test, feature = "cli"))]
mod tests;

// The types that every step shares.
use entry::{Context, Entry, Home, Start};
use fault::quoted;
use field_name::{Name, Purpose, Rank, Role};
use lines::{Span, as_text, offset};
use notation::statement::Statement;
use signs::{Sign, Variant};
use split::Cutting;

pub(crate) use columns::{Columns, Fields, Raw};
pub(crate) use encoding::decoded;
pub(crate) use fault::{Cause, Fault, Refusal, WORKBOOK_LIMIT};
pub(crate) use lines::LineNumber;
pub(crate) use notation::{Rejection, Setting, Terms};
pub(crate) use options::{KeptMarks, Options, Wanted};
pub(crate) use parse::parse;
pub(crate) use pattern::pattern;
pub(crate) use record::{Parsed, Reading, Record, Remark};
pub(crate) use rewrite::rewritten;
pub(crate) use split::{Arrival, Piece, Splitter, Uncut};
pub(crate) use table::Header;
pub(crate) use text::{is_row, looks_like_puzzle, nearest_name};
pub(crate) use unread::{SourceSigns, refuse_unread};
