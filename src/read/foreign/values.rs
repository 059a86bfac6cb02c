//! Numbers and lists in a setter's JSON. An error says what was expected.

use serde_json::Value;

use crate::grid::rules::Number;

pub(super) fn unexpected(value: &Value, expected: &str) -> String {
    format!("found {:.40}, expected {expected}", value.to_string())
}

pub(super) fn is_unused(value: &Value) -> bool {
    value.is_null()
        || *value == false
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty)
}

pub(super) fn list(value: &Value) -> Result<&[Value], String> {
    value
        .as_array()
        .map(Vec::as_slice)
        .or(value.is_null().then_some(&[]))
        .ok_or_else(|| unexpected(value, "a list"))
}

/// A whole number, perhaps in quotes. `None` if it is absent, or hidden on purpose by a `?`.
pub(super) fn number(value: &Value) -> Result<Option<Number>, String> {
    let number = match value {
        _ if is_unused(value) || *value == "?" => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().and_then(|number| number.try_into().ok()),
    };
    number
        .map(Some)
        .ok_or_else(|| unexpected(value, "a whole number"))
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}
