//! f-puzzles' JSON, which links to it and to SudokuPad hold too.

pub(crate) mod drawings;
pub(crate) mod json;
pub(crate) mod keys;

use serde::de::IgnoredAny;

use crate::read::entry::Entry;
use crate::read::lines::lines_from;

/// Whether a value is rows of objects, as f-puzzles' grid is.
#[inline]
pub(crate) fn is_grid(value: &str) -> bool {
    value
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take(3)
        .eq(*b"[[{")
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
    let has_grid = object
        .match_indices('[')
        .any(|(start, _)| is_grid(&object[start..]))
        && (object.contains("\"size\"") || object.contains("\"grid\""));
    let is_sudokumakers =
        object.contains(super::sudokumaker::KEY) && object.contains("\"constraints\"");
    if !has_grid && !is_sudokumakers {
        return (at + object.len(), None);
    }
    let mut values = serde_json::Deserializer::from_str(object).into_iter::<IgnoredAny>();
    let is_sound = values.next().is_some_and(|value| value.is_ok());
    let (json, rest) = object.split_at(if is_sound {
        values.byte_offset()
    } else {
        object.len()
    });
    // A stray closing bracket may have ended the object before its rules.
    let json = if rest.trim_start().starts_with([',', '"', ':'])
        && !rest.trim_start_matches([',', ' ']).starts_with('{')
        && rest.contains("\":")
    {
        object
    } else {
        json
    };
    (at + json.len(), Some(super::json_entry(json, at)))
}
