//! Slices of a text, which know their own places in it.

use crate::read::fault::{Cause, Fault};
use crate::read::lines::{Span, after_ending, end_of_line, lines_from, offset};

pub(super) fn span_in(text: &str, part: &str) -> Span {
    offset(text, part)..offset(text, part) + part.len()
}

/// A fault that points at a part of the text.
pub(super) fn fault_at(cause: Cause, text: &str, part: &str) -> Box<Fault> {
    cause.shown(text, offset(text, part))
}

/// The lines of a span, without their endings.
pub(super) fn lines_in(text: &str, span: Span) -> impl Iterator<Item = &str> + Clone {
    lines_from(&text.as_bytes()[..span.end], span.start).map(|line| &text[line])
}

/// Where the line after the one that holds byte `at` starts.
pub(super) fn next_line(text: &str, at: usize) -> usize {
    after_ending(text.as_bytes(), end_of_line(text.as_bytes(), at))
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

pub(super) fn count_if<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> usize {
    items.into_iter().map(|item| usize::from(test(item))).sum()
}
