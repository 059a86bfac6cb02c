//! f-puzzles' JSON, which links to it and to SudokuPad hold too.

pub(crate) mod drawings;
mod entries;
pub(crate) mod json;
pub(crate) mod keys;

use serde::de::IgnoredAny;

use crate::read::Entry;
use crate::read::lines::lines_from;

/// Whether a value is rows of objects, as f-puzzles' grid is.
pub(crate) fn is_grid(value: &str) -> bool {
    let signs = value.bytes().filter(|byte| !byte.is_ascii_whitespace());
    signs.take(3).eq(*b"[[{")
}

/// Returns the byte at which the search ended, and the puzzle whose JSON starts at `at`, if any.
pub(in crate::read) fn in_text(text: &str, at: usize) -> (usize, Option<Entry>) {
    if !text[at + 1..].trim_ascii_start().starts_with('"') {
        return (at + 1, None);
    }
    let lines = lines_from(text.as_bytes(), at).enumerate();
    let own = lines.take_while(|(index, line)| {
        *index == 0 || !line.is_empty() && !text[line.clone()].starts_with(['{', '@'])
    });
    let object = &text[at..own.last().map_or(at, |(_, line)| line.end)];
    let mut lists = object.match_indices('[').map(|(start, _)| &object[start..]);
    let has_grid =
        lists.any(is_grid) && (object.contains("\"size\"") || object.contains("\"grid\""));
    let is_sudokumakers =
        object.contains(super::sudokumaker::KEY) && object.contains("\"constraints\"");
    if !has_grid && !is_sudokumakers {
        return (at + object.len(), None);
    }
    let mut values = serde_json::Deserializer::from_str(object).into_iter::<IgnoredAny>();
    let (json, rest) = match values.next() {
        Some(Ok(_)) => object.split_at(values.byte_offset()),
        _ => (object, ""),
    };
    // A stray closing bracket may have ended the object before its rules.
    let goes_on = rest.trim_start().starts_with([',', '"', ':'])
        && !rest.trim_start_matches([',', ' ']).starts_with('{')
        && rest.contains("\":");
    let json = if goes_on { object } else { json };
    (at + json.len(), Some(super::json_entry(json, at)))
}
