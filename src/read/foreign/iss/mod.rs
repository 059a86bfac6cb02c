//! The strings of sigh's Interactive Sudoku Solver: items such as `.Cage~15~R1C1~R1C2`, alone or in a link.

mod arguments;
mod items;
mod rules;

use super::imported::{self, Imported};
use super::payload::unescaped;
use crate::read::lines::{comment, end_of_line, lines_from, start_of_line};
use crate::read::{Entry, Span, offset};

/// No puzzle's string has more bytes.
const LONGEST: usize = 1 << 20;
/// A line with this many clues may be a whole puzzle.
const FEWEST_CLUES: usize = 17;

/// Whether a text starts as an item does. A name alone must be a word, unlike the letters of a large grid.
fn starts_item(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let dots = usize::from(text.starts_with(".."));
    matches!(
        text.as_bytes()[dots..],
        [b'.', b'~', b'R' | b'r', ..]
            | [b'.', b'A'..=b'Z', b'a'..=b'z' | b'~', ..]
            | [b'.', b'X', b'S', b'u', ..]
            | [b'.', b'N', b'F', b'A', b'~', ..]
    )
}

/// Whether items name a cell or a line, which a chain of methods does not.
fn has_arguments(items: &str) -> bool {
    let is_argument = |own: &[u8]| matches!(own, [b'~', b'R' | b'r' | b'C' | b'0'..=b'9', _]);
    items.as_bytes().windows(3).any(is_argument)
}

fn entry(items: &str, at: usize, neighbour: Option<String>) -> Entry {
    let puzzle = match items.len() {
        ..=LONGEST => items::read(&items.replace(char::is_whitespace, "")),
        _ => Err(format!("found a string of ISS's past the limit of {LONGEST} bytes").into()),
    };
    let imported = puzzle.map(|puzzle| Imported::new(puzzle, None, neighbour, Default::default()));
    imported::entry(imported, at)
}

/// The puzzle that starts in a word, and its span. Its items may go on past spaces, up to byte `end`.
pub(super) fn in_word(text: &str, word: &str, end: usize) -> Option<(Span, Entry)> {
    let at = offset(text, word);
    if let Some((_, query)) = word.split_once("?q=").or(word.split_once("&q=")) {
        let tilde = if query.contains('~') { "%7E" } else { "~" };
        let spaces: &[&str] = &["%0A", "%0D", "%20", "+"];
        let escapes = [(spaces, ""), (&["%3D"], "="), (&["%7E"], tilde)];
        let items = unescaped(query.split(['&', '#']).next()?, &escapes);
        return (starts_item(&items) && has_arguments(&items))
            .then(|| (at..at + word.len(), entry(&items, at, None)));
    }
    let word = word.split([',', ';']).find(|field| starts_item(field))?;
    let at = offset(text, word);
    let is_own = |c: char| c.is_ascii_alphanumeric() || " .~_-=%!*()".contains(c);
    let goes_on = |word: &&str| word.is_empty() || word.starts_with('~') || starts_item(word);
    let own = text[at..end].split(|c| !is_own(c)).next()?;
    let last = own.split(' ').take_while(goes_on).last()?;
    let items = text[at..offset(text, last) + last.len()].trim_end();
    let items = items.trim_end_matches(')');
    let (span, start) = (at..at + items.len(), &items[..items.len().min(200)]);
    let is_puzzle = has_arguments(word) || word.len() < items.len() && has_arguments(start);
    is_puzzle.then(|| in_span(text, span))
}

/// Items on the nearest line above or below may be a puzzle of their own, or the rest of this one.
fn in_span(text: &str, span: Span) -> (Span, Entry) {
    let has_content = |line: &&str| !line.trim().is_empty() && comment(line).is_none();
    let mut above = text[..start_of_line(text.as_bytes(), span.start)].rsplit(['\n', '\r']);
    let mut below = text[end_of_line(text.as_bytes(), span.end)..].split(['\n', '\r']);
    let goes_on = |line: &str| starts_item(line) || line.trim_start().starts_with('~');
    let has_more = above.find(has_content).is_some_and(starts_item)
        || below.find(has_content).is_some_and(goes_on);
    let unread = has_more.then(|| "more of ISS's items on a line next to it".into());
    (span.clone(), entry(&text[span.clone()], span.start, unread))
}

/// The puzzle of several lines that each have one item or go on with one, from byte `start`.
pub(in crate::read) fn in_lines(text: &str, start: usize) -> Option<(Span, Entry)> {
    let (mut span, mut count, mut has_clues) = (start..start, 0, false);
    for line in lines_from(text.as_bytes(), start) {
        let own = text[line.clone()].trim();
        let is_item = starts_item(own) && !own[1..].contains(['.', '\t', '@', ',']);
        let is_grid = own.starts_with(".~") && own.matches('~').count() >= FEWEST_CLUES;
        if !is_item && !own.starts_with('~') || is_grid && has_clues {
            break;
        }
        (span.end, count, has_clues) = (line.end, count + 1, has_clues || is_grid);
    }
    (count > 1 && has_arguments(&text[span.clone()])).then(|| in_span(text, span))
}
