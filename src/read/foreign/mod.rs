//! Other programs' own formats, a file each.

pub(crate) mod fpuzzles;
mod hodoku;
mod imported;
pub(super) mod iss;
mod jigsaw;
mod jsudoku;
pub(crate) mod payload;
pub(super) mod sites;
mod solo;
pub(super) mod sudokumaker;
mod values;

pub(crate) use imported::Extras;
pub(super) use imported::areas;

use super::{Cause, Entry, Options, Span, offset};
use crate::grid::{Grid, Puzzle};

/// The puzzle in f-puzzles' or SudokuMaker's JSON. That, or the link that held it, starts at byte `at`.
pub(super) fn json_entry(json: &str, at: usize) -> Entry {
    let imported = match serde_json::from_str::<serde_json::Value>(json) {
        Ok(json) if json["puzzle"].is_object() => sudokumaker::read(&json),
        Ok(json) => fpuzzles::json::read(&json).map_err(Cause::Stated),
        Err(error) => Err(format!("found a setter's data that is not JSON: {error}").into()),
    };
    imported::entry(imported, at)
}

/// The spans of a line that are in a foreign format, each with its entry.
pub(super) fn find(text: &str, line: Span, options: &Options) -> Vec<(Span, Entry)> {
    let (own, mut found) = (&text[line.clone()], Vec::<(Span, Entry)>::new());
    if let Some(grid) = hodoku::read(text, own, options) {
        return vec![(line.clone(), Entry::new(line.start, grid))];
    }
    let words = own.split([' ', '\t', '"', '\'', '`', '(', ')', '<', '>']);
    for word in words.filter(|word| word.len() >= 5) {
        let at = offset(text, word);
        if found.last().is_some_and(|(span, _)| at < span.end) {
            continue;
        }
        let entry = |part: &str, read: Result<Puzzle, String>| {
            let at = offset(text, part);
            let fault = |cause| Cause::Stated(cause).shown(text, at);
            let grid = read.map(Grid::from).map_err(fault);
            (at..at + part.len(), Entry::new(at, grid))
        };
        if let Some(cause) = sites::refusal(word) {
            found.push(entry(word, Err(cause)));
        } else if let Some(items) = iss::in_word(text, word, line.end) {
            found.push(items);
        } else if let Some((link, json)) = payload::in_link(word, &text[at..line.end]) {
            found.push(match json {
                Ok(json) => (at..at + link.len(), json_entry(&json, at)),
                Err(cause) => entry(link, Err(cause)),
            });
        } else if let Some(read) = solo::read(word).filter(|_| !word.contains(":k:")) {
            found.push(entry(word, read));
        } else {
            let read = |field| jsudoku::read(field).or_else(|| jigsaw::read(field));
            let read = |field| Some(entry(field, read(field)?));
            found.extend(word.split([',', ';']).filter_map(read));
        }
    }
    found
}
