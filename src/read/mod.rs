//! Bytes to records, with no knowledge of files or threads. `docs/input.md` says what is read.
//!
//! 1. The [`container`] is decided once, from the start of a source, and [`split`] cuts it into
//!    pieces that can be parsed apart.
//! 2. [`json`], [`table`] and [`text`] turn a piece into named fields.
//! 3. [`field`] makes each a grid, rules, a [`foreign`] puzzle, a fault or nothing.
//! 4. [`pair`] says which grid is a puzzle, which its answer, and whose the rules are.
//! 5. What no record took becomes a message, if it is many cells or one of the [`signs`] of a rule.
//!
//! [`notation`] reads cells and `@` statements, wherever they were found. It alone is built without the feature `text`.

#[cfg(feature = "text")]
mod binary;
#[cfg(feature = "text")]
mod columns;
#[cfg(feature = "text")]
mod container;
#[cfg(feature = "text")]
mod encoding;
#[cfg(feature = "text")]
mod entry;
#[cfg(feature = "text")]
mod fault;
#[cfg(feature = "text")]
mod field;
#[cfg(feature = "text")]
mod field_name;
#[cfg(feature = "text")]
pub(crate) mod foreign;
#[cfg(feature = "text")]
mod json;
#[cfg(feature = "text")]
pub(crate) mod library;
#[cfg(feature = "text")]
mod lines;
pub(crate) mod notation;
#[cfg(feature = "text")]
mod options;
#[cfg(feature = "text")]
mod pair;
#[cfg(feature = "text")]
mod parse;
#[cfg(feature = "cli")]
mod pattern;
#[cfg(feature = "text")]
mod record;
#[cfg(feature = "text")]
pub(crate) mod reply;
#[cfg(feature = "text")]
mod rewrite;
#[cfg(feature = "text")]
mod signs;
#[cfg(feature = "text")]
mod split;
#[cfg(feature = "text")]
mod table;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "text")]
mod unread;
#[cfg(feature = "cli")]
pub(crate) mod workbook;

#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use {
    columns::{Columns, Fields, Value},
    encoding::decoded,
    fault::{Cause, Fault, Refusal},
    lines::LineNumber,
    options::{KeptMarks, Options, Wanted},
    parse::parse,
    pattern::pattern,
    record::{Parsed, Reading, Record, Remark},
    rewrite::rewritten,
    split::{Arrival, Piece, Splitter},
    table::Header,
    text::{is_row, looks_like_puzzle, nearest_name},
    unread::{SourceSigns, refuse_unread},
};
