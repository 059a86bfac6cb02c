//! What may stand on a row's line and is no part of the row.

use super::symbol::{is_bar, is_cell, is_separator, words};
use crate::input::mentions::has_annotation;

/// The line without a comment, an XML element's tags, or what leads up to a row.
pub(in crate::input) fn around_row(text: &str) -> &str {
    without_lead(without_tags(without_comment(text)))
}

pub(in crate::input) fn without_comment(text: &str) -> &str {
    let opens = |&at: &usize| {
        text[..at].ends_with(' ')
            && ["# ", "% ", "// "]
                .iter()
                .any(|opener| text[at..].starts_with(opener))
    };
    // A lone sign among single cells is a typo, not the start of a comment.
    memchr::memchr3_iter(b'#', b'%', b'/', text.as_bytes())
        .find(opens)
        .filter(|&at| text[at..].contains(char::is_alphabetic))
        .map_or(text, |at| &text[..at - 1])
}

/// A row of our drawing of a step, without its name and the signs around its candidates.
#[inline]
pub(in crate::input) fn without_highlights(text: &str) -> Option<String> {
    let row = text
        .strip_prefix('r')?
        .strip_prefix(|c: char| c.is_ascii_digit())?;
    row.starts_with('│')
        .then(|| row.replace(['[', ']', '(', ')', '{', '}', '×'], ""))
}

/// The content of a line that is one XML element.
fn without_tags(text: &str) -> &str {
    let content = || {
        Some(
            text.trim()
                .strip_prefix('<')?
                .split_once('>')?
                .1
                .rsplit_once("</")?
                .0,
        )
    };
    content().unwrap_or(text)
}

/// Drops a mail quote, a bullet or the `grid =` of source code, and leaves the `4` of `Row 4` or `r4`.
fn without_lead(text: &str) -> &str {
    let value = text
        .split_once('=')
        .filter(|(name, _)| name.contains(char::is_alphabetic));
    let mut text = value
        .and_then(|(_, value)| value.strip_prefix(' '))
        .unwrap_or(text);
    while let Some(quoted) = text.strip_prefix("> ") {
        text = quoted;
    }
    let bulleted = text
        .trim_start()
        .strip_prefix("- ")
        .filter(|rest| rest.starts_with(['[', '"', '\'']));
    let start = text.trim_start_matches(is_separator);
    let label = ["Row ", "row ", "R", "r"]
        .iter()
        .find_map(|word| start.strip_prefix(word));
    let is_number =
        |rest: &&str| matches!(words(rest).next().map(str::as_bytes), Some([b'0'..=b'9']));
    bulleted.or(label.filter(is_number)).unwrap_or(text)
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_cell(c)
}

/// Each place at which words may be set apart from a row.
fn joints(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    text.match_indices(|c| is_separator(c) || matches!(c, '<' | '>' | '='))
}

/// A lone letter is a slip, and what has bars is more of the row.
fn are_words(text: &str) -> bool {
    !text.contains(is_bar)
        && text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.chars().nth(1).is_some())
}

/// What may be a first row after words, such as a title or a tag; the longest first.
pub(in crate::input) fn after_words(text: &str) -> impl Iterator<Item = &str> {
    let last = text.rfind(is_letter).unwrap_or(text.len());
    let cuts = joints(&text[last..]).map(move |(at, joint)| text.split_at(last + at + joint.len()));
    cuts.take(4)
        .filter(|(words, _)| are_words(words))
        .map(|(_, row)| row)
}

/// What may be a last row before a remark that is no rule; the longest first.
pub(in crate::input) fn before_words(text: &str) -> impl Iterator<Item = &str> {
    let first = text.find(is_letter).unwrap_or(0);
    let cuts = joints(&text[..first])
        .rev()
        .map(|(at, _)| text.split_at(at));
    cuts.take(4)
        .filter(|(_, words)| are_words(words) && !has_annotation(words))
        .map(|(row, _)| row)
}
