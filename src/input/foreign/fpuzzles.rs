//! f-puzzles' payloads, alone or in links to it and to SudokuPad.

use crate::notation::fpuzzles::{self, Imported, LONGEST_PAYLOAD};
use crate::puzzle::{Grid, Marks};

/// How `{"` compresses.
const START: &str = "N4I";
const SHORTEST: usize = 20;

pub(in crate::input) fn of_json(json: &str) -> Result<Grid, String> {
    let Imported { puzzle, drawing } = fpuzzles::read(json)?;
    Ok(match drawing {
        None if !puzzle.has_marks() => puzzle.into(),
        _ if !puzzle.has_marks() => Grid::General(puzzle.into(), Marks::Dropped, drawing),
        _ => Grid::General(puzzle.into(), Marks::Kept, drawing),
    })
}

/// The payload in a word, with which `text` starts; it may go on, since a `+` often becomes a space.
pub(super) fn in_link<'a>(word: &str, text: &'a str) -> Option<(&'a str, Result<Grid, String>)> {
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
        fpuzzles::expand(&plain).map(|json| (payload, json))
    };
    let expanded = expand(whole).or_else(|cause| expand(spaced).map_err(|_| cause));
    Some(match expanded {
        Ok((payload, json)) => (
            &text[..word.len().max(lead.len() + payload.len())],
            of_json(&json),
        ),
        Err(cause) => (&text[..word.len()], Err(cause)),
    })
}
