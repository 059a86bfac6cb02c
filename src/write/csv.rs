//! The `csv` format (RFC 4180, with LF line endings).

use super::json::on_one_line;
use super::text::grid_text;
use super::{Field, Text};
use crate::grid::Grid;
use crate::read::Raw;

pub(super) fn row<'a>(out: &mut Text, fields: impl Iterator<Item: Into<Field<'a>>>) {
    let is_plain = |text| memchr::memchr(b'\\', text).is_none();
    for (index, field) in fields.map(Into::into).enumerate() {
        out.push(if index == 0 { "" } else { "," });
        match field {
            Field::Null => {}
            Field::Text(text) => quoted(out, "", text.as_bytes()),
            Field::Grid(Grid::Standard(board)) => out.board(board),
            Field::Grid(grid) => quoted(out, "", grid_text(grid, out.1).as_bytes()),
            Field::Number(number) => out.number(number),
            Field::Json(value) => quoted(out, "", value.to_string().as_bytes()),
            Field::Kept(Raw::Text(text)) => kept(out, text),
            Field::Kept(Raw::Json(b"null")) => {}
            Field::Kept(Raw::Json([b'"', text @ .., b'"'])) if is_plain(text) => kept(out, text),
            Field::Kept(Raw::Json(json)) => match serde_json::from_slice::<String>(json) {
                Ok(text) => kept(out, text.as_bytes()),
                Err(_) => kept(out, &on_one_line(json)),
            },
        }
    }
    out.push("\n");
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front, which marks it as text.
fn kept(out: &mut Text, text: &[u8]) {
    let is_number = |digits: &[u8]| {
        let text = String::from_utf8_lossy(digits).replacen(',', ".", 1);
        matches!(digits, [b'0'..=b'9' | b'.', ..]) && text.parse::<f64>().is_ok()
    };
    let is_formula = match text.trim_ascii() {
        [b'-', digits @ ..] => !is_number(digits),
        [b'=' | b'+' | b'@', ..] => true,
        _ => matches!(text, [b'\t' | b'\r', ..]),
    };
    quoted(out, if is_formula { "'" } else { "" }, text);
}

/// Spreadsheets in many countries split at semicolons, so those are quoted too.
fn quoted(out: &mut Text, lead: &str, text: &[u8]) {
    // With no early exit, the loop compiles to vector code.
    let is_special = |byte: u8| (byte == b',') | (byte == b';') | (byte == b'"') | (byte <= b'\r');
    let add = |is_plain: bool, &byte: &u8| is_plain & !is_special(byte);
    if text.iter().fold(lead.is_empty(), add) {
        return out.0.extend_from_slice(text);
    }
    write!(out, "\"{lead}");
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.0.extend_from_slice(part);
        out.0.extend(part.last().filter(|&&byte| byte == b'"'));
    }
    out.push("\"");
}
