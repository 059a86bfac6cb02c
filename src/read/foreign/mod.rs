//! Other programs' own formats, a file each.

pub(crate) mod fpuzzles;
mod hodoku;
mod jigsaw;
mod jsudoku;
pub(super) mod sites;
mod solo;

use super::entry::Entry;
use super::fault::Cause;
use super::lines::{Span, offset};
use super::options::Options;
use crate::grid::{Grid, Puzzle};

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
            let grid = read
                .map(Grid::from)
                .map_err(|cause| Cause::Stated(cause).shown(text, at));
            (at..at + part.len(), Entry::new(at, grid))
        };
        if let Some(cause) = sites::refusal(word) {
            found.push(entry(word, Err(cause)));
        } else if let Some((link, json)) = fpuzzles::in_link(word, &text[at..line.end]) {
            found.push(match json {
                Ok(json) => (at..at + link.len(), fpuzzles::entry(&json, at)),
                Err(cause) => entry(link, Err(cause)),
            });
        } else if let Some(read) = solo::read(word).filter(|_| !word.contains(":k:")) {
            found.push(entry(word, read));
        } else {
            let read = |field| {
                Some(entry(
                    field,
                    jsudoku::read(field).or_else(|| jigsaw::read(field))?,
                ))
            };
            found.extend(word.split([',', ';']).filter_map(read));
        }
    }
    found
}
