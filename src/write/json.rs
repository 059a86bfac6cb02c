//! The `json` format: JSON Lines, an object for each result.

use std::borrow::Cow;

use super::text::grid_text;
use super::{Field, Text};
use crate::grid::Grid;
use crate::read::Raw;

/// Each key comes with its quotes and its colon.
pub(super) fn object<'a>(out: &mut Text, fields: impl Iterator<Item = (&'a str, Field<'a>)>) {
    for (index, (key, field)) in fields.enumerate() {
        out.push(if index == 0 { "{" } else { "," });
        out.push(key);
        match field {
            Field::Null => out.push("null"),
            Field::Text(text) => string(out, text.as_bytes()),
            Field::Grid(Grid::Standard(board)) => {
                out.push("\"");
                out.board(board);
                out.push("\"");
            }
            Field::Grid(grid) => string(out, grid_text(grid, out.1).as_bytes()),
            Field::Number(number) => out.number(number),
            Field::Json(value) => write!(out, "{value}"),
            Field::Kept(Raw::Text(text)) => string(out, text),
            Field::Kept(Raw::Json(json)) => out.0.extend_from_slice(&on_one_line(json)),
        }
    }
    out.push("}\n");
}

fn string(out: &mut Text, text: &[u8]) {
    // With no early exit, the loop compiles to vector code.
    let is_plain = |byte: u8| (b' '..0x7f).contains(&byte) & (byte != b'"') & (byte != b'\\');
    if text.iter().fold(true, |all, &byte| all & is_plain(byte)) {
        out.push("\"");
        out.0.extend_from_slice(text);
        return out.push("\"");
    }
    out.push(&quoted(text));
}

pub(super) fn quoted(text: &[u8]) -> String {
    serde_json::Value::from(String::from_utf8_lossy(text)).to_string()
}

/// Joins JSON onto one line. Its strings have no raw line breaks, so only whitespace between tokens is lost.
pub(super) fn on_one_line(json: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\n', json).is_none() {
        return json.into();
    }
    let lines = json.split(|&byte| byte == b'\n');
    lines.flat_map(<[u8]>::trim_ascii).copied().collect()
}
