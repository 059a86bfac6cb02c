//! The `json` format: JSON Lines, an object for each result.

use serde_json::Value;

use super::column::{Column, Field};
use super::text::Text;

pub(super) fn object<'a>(out: &mut Text, fields: impl Iterator<Item = (Column, Field<'a>)>) {
    for (index, (column, field)) in fields.enumerate() {
        for part in [if index == 0 { "{\"" } else { ",\"" }, column.name(), "\":"] {
            out.push(part);
        }
        match field {
            Field::Null => out.push("null"),
            Field::Text(text) => write!(out, "{}", Value::from(text)),
            Field::Board(board) => {
                out.push("\"");
                out.board(&board);
                out.push("\"");
            }
            Field::Number(number) => write!(out, "{number}"),
            Field::Json(value) => write!(out, "{value}"),
        }
    }
    out.push("}\n");
}
