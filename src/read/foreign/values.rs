//! Numbers and lists in a setter's JSON. An error says what was expected.

use serde_json::Value;

use crate::grid::{Number, Shape};

pub(super) fn unexpected(value: &Value, expected: &str) -> String {
    format!("found {:.40}, expected {expected}", value.to_string())
}

/// Whether a key is among some that have spaces between them.
pub(super) fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|own| own == key)
}

pub(super) fn is_unused(value: &Value) -> bool {
    let is_empty = value.as_array().is_some_and(Vec::is_empty);
    is_empty || value.is_null() || *value == false || *value == ""
}

pub(super) fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(values) => Ok(values),
        Value::Null => Ok(&[]),
        _ => Err(unexpected(value, "a list")),
    }
}

/// Reads each value of a list.
pub(super) fn each<T>(
    value: &Value,
    read: impl Fn(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    list(value)?.iter().map(read).collect()
}

/// A whole number, perhaps in quotes. `None` if it is absent, or hidden on purpose by a `?`.
pub(super) fn number(value: &Value) -> Result<Option<Number>, String> {
    let number = match value {
        _ if is_unused(value) || *value == "?" => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().and_then(|number| number.try_into().ok()),
    };
    let number = number.ok_or_else(|| unexpected(value, "a whole number"))?;
    Ok(Some(number))
}

/// The numbers in a list, less any that are absent.
pub(super) fn numbers(value: &Value) -> Result<Vec<Number>, String> {
    Ok(each(value, number)?.into_iter().flatten().collect())
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

pub(super) fn digit(value: &Value, shape: Shape) -> Result<u8, String> {
    match number(value)? {
        Some(digit @ 1..) if digit <= shape.side() as Number => Ok(digit as u8),
        _ => Err(unexpected(value, "one of the grid's digits")),
    }
}
