//! Lines, which end in LF, CRLF or CR. Text arrives in blocks that never divide a CRLF.

use crate::board::Cell;

/// A line's number in its source, counting from 1.
pub(crate) type LineNumber = u64;

/// A line of text with its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: LineNumber,
    pub text: &'a str,
}

impl Line<'_> {
    /// The byte at which `part`, a slice of this line, starts.
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// What follows the sign that makes it a comment.
    pub fn comment(&self) -> Option<&str> {
        let text = self.text.trim_start();
        text.strip_prefix(['#', '%'])
            .or_else(|| text.strip_prefix("//"))
    }

    /// Whether it is blank or a comment. Eight tabs are a spreadsheet's empty row.
    pub fn is_gap(self) -> bool {
        self.comment().is_some()
            || self.text.trim_start().is_empty() && self.text.matches('\t').count() < 8
    }
}

/// The first line and the text after its ending, if it has one.
#[inline]
pub(super) fn split_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    Some((line, after_ending(rest)?))
}

/// The same if an ending follows the length of a bare puzzle, which is quicker than to search. It is the first
/// line only if it proves to be all cells.
#[inline]
pub(super) fn split_after_cells(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (cells, rest) = text.split_at_checked(Cell::COUNT)?;
    Some((cells, after_ending(rest)?))
}

/// The text after the line ending that it starts with.
#[inline]
fn after_ending(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// How many lines end in `text`.
pub(crate) fn count_lines(text: &[u8]) -> LineNumber {
    let lone_crs = memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_crs.count()) as LineNumber
}

/// The first `count` lines with their endings, if there are as many.
pub(crate) fn first_lines(text: &[u8], count: usize) -> Option<&[u8]> {
    let rest = (0..count).try_fold(text, |rest, _| Some(split_line(rest)?.1))?;
    Some(&text[..text.len() - rest.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_ending_counts_once() {
        let text = b"a\nb\r\nc\r\r\n\nd";
        assert_eq!(count_lines(text), 5);
        assert_eq!(first_lines(text, 3), Some(&text[..7]));
        assert_eq!(first_lines(text, 6), None);
    }
}
