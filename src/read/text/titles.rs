//! The words that lead up to a grid.

use super::lexer::DELIMITERS;
use crate::read::lines::{comment, end_of_line, lines_in, start_of_line};
use crate::read::{Context, Name, Role, Sign, Span, offset};

/// How many bytes above a grid are searched for its title.
const REACH: usize = 400;

#[derive(Clone, Default)]
pub(super) struct Title {
    pub name: Name,
    pub is_there: bool,
    /// Whether it is in brackets, as `[Puzzle]` is.
    pub is_section: bool,
}

/// Whether a text has a letter that no cell and no hexadecimal id has.
fn has_words(text: &[u8]) -> bool {
    text.iter().fold(false, |has, byte| {
        has | (matches!(byte | 0x20, b'g'..=b'w' | b'y' | b'z') & (*byte > 0x40))
    })
}

/// Whether a line is `file:12`, in a comment or before a tab, as ninefold says where a result is from.
/// Any text above such a line is about another result.
fn has_origin(line: &str) -> bool {
    let text = comment(line).or(line.strip_suffix('\t')).unwrap_or("");
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    name.len() < text.len() && name.len() > 2 && name.ends_with(':')
}

impl Title {
    /// The last line of a span that has words, and is no comment.
    pub fn in_span(text: &str, span: Span, context: &mut Context) -> Self {
        let bytes = &text.as_bytes()[span.start.max(span.end.saturating_sub(REACH))..span.end];
        if !has_words(bytes) {
            return Self::default();
        }
        let lines = bytes.rsplit(|byte| matches!(byte, b'\n' | b'\r'));
        let Some(line) = lines
            .filter(|line| has_words(line) || line.starts_with(b"#"))
            .map(|line| str::from_utf8(line).unwrap_or("..."))
            .take_while(|line| !has_origin(line))
            .find(|line| comment(line).is_none())
        else {
            return Self::default();
        };
        // A sentence that has ended is about something else.
        let name = if line.trim().ends_with('.') { "" } else { line };
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b' ';
        let bytes = line.trim().as_bytes();
        Self {
            name: context.names.title(name, context.options),
            is_there: true,
            is_section: matches!(bytes, [b'[', name @ .., b']'] if name.iter().all(is_plain)),
        }
    }

    pub fn names_puzzle(&self) -> bool {
        matches!(self.name.role, Role::Puzzle | Role::Grid)
    }

    pub fn may_name_answer(&self) -> bool {
        self.name.role.rank().is_some() || self.is_section
    }

    /// Whether what stands under it may well be about something else.
    pub fn is_prose(&self) -> bool {
        self.is_there && !self.name.role.is_of_grid()
    }
}

/// Adds the signs of rules in a span of prose. Signs above the span's last line count as headings.
pub(super) fn gather_signs(text: &str, span: Span, signs: &mut Vec<Sign>) {
    if !has_words(&text.as_bytes()[span.clone()]) {
        return;
    }
    let (before, last) = (signs.len(), start_of_line(text.as_bytes(), span.end));
    for line in lines_in(text, span) {
        match has_origin(line) {
            true => signs.truncate(before),
            false => Sign::gather(line, |word| offset(text, word), signs),
        }
    }
    for sign in &mut signs[before..] {
        sign.lasts = sign.at < last;
    }
}

/// Whether some unused text has a row of fields above its last line, and is followed by a row of empty fields. A
/// title then stands inside a grid, and the spacer under it could pass for the grid's first row.
pub(super) fn splits_grid(text: &str, unused: Span) -> bool {
    if !text[unused.end..].starts_with(DELIMITERS) {
        return false;
    }
    let first = &text[unused.end..end_of_line(text.as_bytes(), unused.end)];
    let is_empty = |line: &str| line.split(DELIMITERS).all(|field| field.trim().is_empty());
    // A row with no blank may be labels, or part of an answer.
    let is_row = |line: &str| {
        let lengths = Vec::from_iter(line.split(DELIMITERS).map(|field| field.trim().len()));
        let is_as_wide = lengths.len() == first.split(DELIMITERS).count();
        is_as_wide && lengths.contains(&0) && lengths.iter().all(|&length| length <= 2)
    };
    let lines = text[unused].rsplit(['\n', '\r']);
    is_empty(first) && lines.filter(|line| !is_empty(line)).skip(1).any(is_row)
}
