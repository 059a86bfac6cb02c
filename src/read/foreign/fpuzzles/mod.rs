//! f-puzzles' JSON and its payloads, alone or in links to it and to SudokuPad.

pub(crate) mod drawings;
pub(crate) mod json;
pub(crate) mod keys;
pub(crate) mod payload;

use serde::de::IgnoredAny;

use crate::grid::{Grid, Marks, Puzzle};
use crate::read::entry::Entry;
use crate::read::fault::Cause;
use crate::read::field_name::Name;
use crate::read::lines::lines_from;
use crate::read::signs::Sign;
use json::Imported;
use payload::LONGEST_PAYLOAD;

/// How `{"` compresses.
const START: &str = "N4I";
const SHORTEST: usize = 20;

/// The puzzle in some JSON. The JSON, or the link that held it, starts at byte `at`.
pub(in crate::read) fn entry(json: &str, at: usize) -> Entry {
    let Imported {
        puzzle,
        solution,
        unread,
    } = match json::read(json) {
        Ok(imported) => imported,
        Err(cause) => return Entry::failed(at, Cause::Stated(cause)),
    };
    let answer = |solution: Puzzle| Entry {
        name: Name::of_solution(),
        ..Entry::new(at, Ok(solution.into()))
    };
    let grid = if puzzle.has_marks() {
        Grid::General(puzzle.into(), Marks::Kept)
    } else {
        puzzle.into()
    };
    Entry {
        answer: solution.map(answer).map(Box::new),
        signs: Vec::from_iter(unread.map(|what| Sign::new(what, at))),
        ..Entry::new(at, Ok(grid))
    }
}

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
    if !object
        .match_indices('[')
        .any(|(start, _)| is_grid(&object[start..]))
        || !object.contains("\"size\"") && !object.contains("\"grid\"")
    {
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
    (at + json.len(), Some(entry(json, at)))
}

/// The link that `text` starts with, and its JSON. Its payload starts in the first word and may go on, since a `+` often becomes a space.
pub(super) fn in_link<'a>(word: &str, text: &'a str) -> Option<(&'a str, Result<String, String>)> {
    let (lead, _) = word
        .split_once(START)
        .or(word.split_once("f-puzzles.com/?load="))?;
    let is_link = lead.ends_with("fpuzzles") || lead.ends_with("fpuz") || word.contains("load=");
    let rest = &text[lead.len()..];
    let is_own = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'%' | b' ')
    };
    let spaced = &rest[..rest
        .bytes()
        .take(3 * LONGEST_PAYLOAD)
        .take_while(is_own)
        .count()];
    let whole = spaced.split(' ').next().unwrap_or_default();
    if !is_link
        && (lead.ends_with(char::is_alphanumeric)
            || whole.len() < SHORTEST
            || !whole.starts_with("N4Ig"))
    {
        return None;
    }
    let expand = |payload: &'a str| {
        let escapes = [
            ("%2B", "+"),
            ("%2b", "+"),
            ("%20", "+"),
            (" ", "+"),
            ("%2F", "/"),
            ("%2f", "/"),
            ("%3D", ""),
            ("%3d", ""),
            ("=", ""),
        ];
        let plain = escapes
            .iter()
            .fold(payload.to_owned(), |text, (escape, sign)| {
                text.replace(escape, sign)
            });
        payload::expand(&plain).map(|json| (payload, json))
    };
    let expanded = expand(whole).or_else(|cause| expand(spaced).map_err(|_| cause));
    Some(match expanded {
        Ok((payload, json)) => (
            &text[..word.len().max(lead.len() + payload.len())],
            Ok(json),
        ),
        Err(cause) => (&text[..word.len()], Err(cause)),
    })
}
