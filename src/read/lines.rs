//! Lines, which end in LF, CRLF or CR, and places in a text.

use std::borrow::Cow;
use std::ops::Range;

/// A line's number in its source, counting from 1.
pub(crate) type LineNumber = u64;

/// A range of bytes in the current text.
pub(super) type Span = Range<usize>;

/// The text with DEL for each byte that is not UTF-8, so that every span stays where it was.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    let mended = |_| {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '\x7f'));
        }
        Cow::Owned(text)
    };
    str::from_utf8(bytes).map_or_else(mended, Cow::Borrowed)
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn span_in(text: &str, part: &str) -> Span {
    offset(text, part)..offset(text, part) + part.len()
}

/// Where the line that holds byte `at` starts.
pub(super) fn start_of_line(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |ending| ending + 1)
}

/// Where the line that holds byte `at` ends, before its line ending.
pub(super) fn end_of_line(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

/// Where the next line starts, after one that ends at `end`.
pub(super) fn after_ending(text: &[u8], end: usize) -> usize {
    match text[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [] => end,
        _ => end + 1,
    }
}

/// Where the line after the one that holds byte `at` starts.
pub(super) fn next_line(text: &str, at: usize) -> usize {
    after_ending(text.as_bytes(), end_of_line(text.as_bytes(), at))
}

/// The lines of a span, without their endings.
pub(super) fn lines_in(text: &str, span: Span) -> impl Iterator<Item = &str> + Clone {
    lines_from(&text.as_bytes()[..span.end], span.start).map(|line| &text[line])
}

/// The lines from byte `at` on, without their endings.
pub(super) fn lines_from(text: &[u8], mut at: usize) -> impl Iterator<Item = Span> + Clone {
    std::iter::from_fn(move || {
        let line = (at < text.len()).then(|| at..end_of_line(text, at))?;
        at = after_ending(text, line.end);
        Some(line)
    })
}

/// The text after `#`, `%` or `//`, if the line is a comment.
pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    line.strip_prefix(['#', '%']).or(line.strip_prefix("//"))
}

/// How many lines end in `text`, which must not end inside a CRLF.
pub(super) fn count_lines(text: &[u8]) -> LineNumber {
    let lone_crs = memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_crs.count()) as LineNumber
}

/// Turns byte offsets into line numbers, counting from the last offset that it was asked about.
#[derive(derive_more::Constructor)]
pub(super) struct LineCounter<'a> {
    pub text: &'a [u8],
    pub at: usize,
    pub line: LineNumber,
}

impl LineCounter<'_> {
    pub fn line_of(&mut self, at: usize) -> LineNumber {
        if at >= self.at {
            self.line += count_lines(&self.text[self.at..at]);
        } else {
            self.line -= count_lines(&self.text[at..self.at]);
        }
        self.at = at;
        self.line
    }
}
