//! The `csv` format (RFC 4180, with LF line endings).

use super::column::Field;
use super::text::Text;

pub(super) fn row<'a>(out: &mut Text, fields: impl Iterator<Item = Field<'a>>) {
    for (index, field) in fields.enumerate() {
        out.push(if index == 0 { "" } else { "," });
        match field {
            Field::Null => {}
            Field::Text(text) => quoted(out, &text),
            Field::Board(board) => out.board(&board),
            Field::Number(number) => write!(out, "{number}"),
            Field::Json(value) => quoted(out, &value.to_string()),
        }
    }
    out.push("\n");
}

/// Spreadsheets in many countries split at semicolons, so those are quoted too.
fn quoted(out: &mut Text, text: &str) {
    if text.contains([',', ';', '"', '\n']) {
        write!(out, "\"{}\"", text.replace('"', "\"\""));
    } else {
        out.push(text);
    }
}
