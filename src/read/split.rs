//! Cuts a source into pieces that can be parsed apart, in any order, with the same result.

use super::binary::Binary;
use super::container::Container;
use super::fault::RECORD_LIMIT;
use super::json::Document;
use super::lines::{count_lines, start_of_line};
use super::text::Before;
use super::{Header, LineNumber, Options, Refusal, Span, container, text};

/// A line of text that is longer than this is cut between two puzzles, as if it ended there.
const LONGEST_LINE: usize = 1 << 16;
/// How many bytes of a flowing source are read before its container is decided.
const SAMPLE: usize = 1 << 14;

/// How many bytes the first piece has, if records come with their fields.
pub(super) const FIRST_RECORDS: usize = 1 << 18;

/// Whether more of a source's text is ready, delayed or at an end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Arrival {
    #[default]
    Flowing,
    /// Reading more would mean waiting.
    Paused,
    /// Nothing has come for a moment, so its writer may be waiting for an answer.
    Silent,
    Ended,
}

/// The text of a source from the last cut on.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Uncut<'a> {
    pub(super) text: &'a [u8],
    pub(super) arrival: Arrival,
    pub(super) options: &'a Options,
}

/// `None` if more text is needed, which is never so once the source has ended.
pub(super) type Cutting<T> = Result<Option<T>, Refusal>;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The piece's place in the text that it was cut from. Everything before its end is consumed.
    pub span: Span,
    /// The line that it starts on.
    pub(super) line: LineNumber,
    pub(super) container: Container,
}

impl Piece {
    /// The header over its rows, if it is part of a table.
    pub fn header(&self) -> Option<&std::sync::Arc<Header>> {
        match &self.container {
            Container::Table(header) => Some(header),
            _ => None,
        }
    }

    /// Whether its records' columns have names of their own.
    pub fn has_names(&self) -> bool {
        !matches!(self.container, Container::Text(_))
    }

    /// Whether each of its lines is a record, whatever it holds.
    pub fn counts_every_line(&self) -> bool {
        matches!(self.container, Container::Replies)
    }
}

#[derive(Default)]
pub(crate) struct Splitter {
    container: Option<Container>,
    /// The length of a header that is still to be passed.
    skipped: usize,
    document: Document,
    /// How many lines have been cut.
    lines: LineNumber,
    /// Whether the last piece ended in a CR, so that an LF would be the same line ending.
    after_cr: bool,
    /// While text flows, no cut is sought until there are this many bytes, to avoid searching them
    /// again and again.
    wanted: usize,
}

impl Splitter {
    /// How many bytes are needed for a piece of about `size`, while text flows.
    pub fn wants(&self, size: usize) -> usize {
        let fewest = if self.container.is_none() { SAMPLE } else { 0 };
        self.wanted.max(size + 1).max(fewest)
    }

    /// Goes on with another document of the same source, such as a workbook's next sheet.
    pub fn restart(&mut self) {
        let earlier = std::mem::take(self);
        self.lines = earlier.lines;
    }

    /// Whether a source may end with the last piece. If not, another cut says why.
    pub fn may_end(&self) -> bool {
        self.document.is_closed()
    }

    /// Cuts a piece of about `size` bytes.
    pub fn cut(&mut self, uncut: Uncut, size: usize) -> Cutting<Piece> {
        let (text, is_flowing) = (uncut.text, uncut.arrival == Arrival::Flowing);
        if is_flowing && text.len() < self.wants(size) {
            return Ok(None);
        }
        // A source's first records settle its columns, so they come together whatever the size.
        let has_columns = uncut.options.keeps_fields() && self.lines == 0;
        let size = size.max(if has_columns { FIRST_RECORDS } else { 0 });
        let Some((span, container)) = self.next_piece(uncut, size)? else {
            if is_flowing {
                self.wanted = (2 * text.len()).min(RECORD_LIMIT + 1);
            }
            return match text.len() {
                ..=RECORD_LIMIT => Ok(None),
                _ => Err(Refusal::LongRecord(self.lines + 1)),
            };
        };
        let ending = usize::from(self.after_cr && text.starts_with(b"\n")).min(span.end);
        let span = span.start.max(ending)..span.end;
        let line = self.lines + 1 + count_lines(&text[ending..span.start]);
        (self.lines, self.wanted) = (line - 1 + count_lines(&text[span.clone()]), 0);
        self.after_cr = text[..span.end].ends_with(b"\r") || self.after_cr && span.end == 0;
        Ok(Some(Piece {
            span,
            line,
            container,
        }))
    }

    fn next_piece(&mut self, mut uncut: Uncut, size: usize) -> Cutting<(Span, Container)> {
        let text = uncut.text;
        let Some(container) = &mut self.container else {
            if let Some(binary) = Binary::of(text) {
                return Err(Refusal::Binary(binary));
            }
            let Some((container, start)) = container::decide(uncut) else {
                return Ok(None);
            };
            if let Container::Table(header) = &container {
                self.skipped = header.text.len();
            }
            self.container = Some(container);
            return match start {
                0 => self.next_piece(uncut, size),
                _ => Ok(Some((0..start, Container::Text(Before::default())))),
            };
        };
        if let Container::Json(_) = container {
            let cut = self.document.cut(uncut, size, self.lines + 1)?;
            return Ok(cut.map(|(span, part)| (span, Container::Json(part))));
        }
        let start = self.skipped + usize::from(self.after_cr && text.starts_with(b"\n"));
        let (own, Some(rest)) = (container.clone(), text.get(start..)) else {
            return Ok(None);
        };
        // Ever larger sizes are tried, except for those that have failed before.
        let double = |&size: &usize| (size < rest.len()).then_some(2 * size);
        let has_failed =
            |&size: &usize| 4 * size < self.wanted.min(rest.len()) && self.wanted > SAMPLE;
        let mut sizes = std::iter::successors(Some(size), double).skip_while(has_failed);
        uncut.text = rest;
        let end = sizes.find_map(|size| cut_lines(container, uncut, size));
        if end.is_some() {
            self.skipped = 0;
        }
        Ok(end.map(|end| (start..start + end, own)))
    }
}

/// Where a piece of at most `size` bytes may end. A text's container is updated for the next piece.
fn cut_lines(container: &mut Container, uncut: Uncut, size: usize) -> Option<usize> {
    let (text, mut arrival) = (uncut.text, uncut.arrival);
    if let Container::Text(before) = container
        && let Some(end) = cut_long_line(text, size)
    {
        *before = Before::default();
        return Some(end);
    } else if size >= text.len() && arrival == Arrival::Ended {
        return Some(text.len());
    }
    // A line that has begun shows that more is coming.
    let is_mid_line = !matches!(text.last(), Some(b'\n' | b'\r')) && text.len() < 1 << 20;
    if size < text.len() || arrival == Arrival::Paused && is_mid_line {
        arrival = Arrival::Flowing;
    }
    // A file's last piece is not left empty, so that a lone record is known to be one.
    let last = match arrival {
        Arrival::Flowing => text.trim_ascii_end().len().min(size).saturating_sub(1),
        _ => text.len(),
    };
    let mut end = start_of_line(text, last);
    if text[..end].ends_with(b"\r") && text.get(end) == Some(&b'\n') {
        end = start_of_line(text, end - 1);
    }
    match container {
        _ if end == 0 => None,
        Container::Text(before) => {
            (end, *before) = text::cut(Uncut::new(&text[..end], arrival, uncut.options), *before)?;
            Some(end)
        }
        Container::Table(header) => header.last_row_end(&text[..end]),
        _ => Some(end),
    }
}

/// Where the first very long line that starts within `size` bytes is to be cut: after a list of lists, or
/// after a word that is a whole puzzle and is not followed by its solution.
fn cut_long_line(text: &[u8], size: usize) -> Option<usize> {
    let stretch = |start: usize| text.get(start..start + LONGEST_LINE);
    let mut start = 0;
    let last_ending = |part| memchr::memrchr2(b'\n', b'\r', part);
    while let Some(ending) = last_ending(stretch(start).filter(|_| start < size)?) {
        start += ending + 1;
    }
    let from = start + LONGEST_LINE;
    let line = stretch(from)?;
    if let Some(ending) = memchr::memchr2(b'\n', b'\r', line) {
        let next = from + ending;
        return cut_long_line(&text[next..], size.checked_sub(next)?).map(|end| next + end);
    }
    let has_ids = line.contains(&b':');
    let is_apart = |byte: &u8| b" \t\"'<>".contains(byte) || *byte == b',' && !has_ids;
    let is_puzzle = |word: &[u8]| {
        word.len() >= 16 && word.iter().any(|byte| b".0_".contains(byte)) && !word.contains(&b',')
            || word.contains(&b':') && word[0].is_ascii_digit()
    };
    let words = Vec::from_iter(line.split(is_apart).filter(|word| word.len() > 5));
    let after = |word: &[u8]| word.as_ptr().addr() - line.as_ptr().addr() + word.len();
    // The first and the last may be parts of words.
    for words in words.windows(4) {
        let (end, next) = (after(words[1]), after(words[2]));
        if is_puzzle(words[1]) && is_puzzle(words[2]) && !line[end..next].contains(&b'@') {
            return Some(from + end);
        }
    }
    memchr::memmem::find(line, b"]],").map(|at| from + at + 3)
}
