//! Cuts a source into pieces that can be parsed apart, in any order, with the same result.

use super::container::{self, Container};
use super::fault::{RECORD_LIMIT, Refusal};
use super::json::Document;
use super::lines::{LineNumber, Span, count_lines, start_of_line};
use super::options::Options;
use super::table::Header;
use super::text::{self, Before};

/// A line of text that is longer than this is cut between two puzzles, as if it ended there.
const LONGEST_LINE: usize = 1 << 16;
/// How many bytes of a flowing source are read before its container is decided.
const SAMPLE: usize = 1 << 14;

/// How many bytes the first piece has, if records come with their fields.
pub(super) const FIRST_RECORDS: usize = 1 << 18;

/// Whether more of a source's text is ready, delayed or at an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Flowing,
    /// Reading more would mean waiting.
    Paused,
    /// Nothing has come for a moment, so its writer may be waiting for an answer.
    Silent,
    Ended,
}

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
        if let Container::Table(header) = &self.container {
            Some(header)
        } else {
            None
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

pub(crate) struct Splitter {
    container: Option<Container>,
    /// The length of a header that is still to be passed.
    skipped: usize,
    document: Document,
    line: LineNumber,
    /// Whether the last piece ended in a CR, so that an LF would be the same line ending.
    after_cr: bool,
    /// While text flows, no cut is sought until there are this many bytes, to avoid searching them
    /// again and again.
    wanted: usize,
}

impl Default for Splitter {
    fn default() -> Self {
        Self {
            container: None,
            skipped: 0,
            document: Document::default(),
            line: 1,
            after_cr: false,
            wanted: SAMPLE,
        }
    }
}

impl Splitter {
    /// How many bytes are needed for a piece of about `size`, while text flows.
    pub fn wants(&self, size: usize) -> usize {
        self.wanted.max(size + 1)
    }

    /// Goes on with another document of the same source, such as a workbook's next sheet.
    pub fn restart(&mut self) {
        *self = Self {
            line: self.line,
            ..Self::default()
        };
    }

    /// Whether a source may end with the last piece. If not, another cut says why.
    pub fn may_end(&self) -> bool {
        self.document.is_closed()
    }

    /// Cuts the next piece from `text`, which starts where the last ended. `None` if more text is
    /// needed, which is never so once the source has ended.
    pub fn cut(
        &mut self,
        text: &[u8],
        size: usize,
        arrival: Arrival,
        options: &Options,
    ) -> Result<Option<Piece>, Refusal> {
        // A source's first records settle its columns, so they come together whatever the size.
        let size = if options.keeps_fields() && self.line == 1 {
            size.max(FIRST_RECORDS)
        } else {
            size
        };
        let piece = self.next_piece(text, size, arrival, options)?;
        let Some((span, container)) = piece else {
            self.wanted = if arrival == Arrival::Flowing {
                (2 * text.len()).min(RECORD_LIMIT + 1)
            } else {
                self.wanted
            };
            return if text.len() > RECORD_LIMIT {
                Err(Refusal::LongRecord(self.line))
            } else {
                Ok(None)
            };
        };
        let ending = usize::from(self.after_cr && text.starts_with(b"\n")).min(span.end);
        let span = span.start.max(ending)..span.end;
        let line = self.line + count_lines(&text[ending..span.start]);
        (self.line, self.wanted) = (line + count_lines(&text[span.clone()]), 0);
        self.after_cr = text[..span.end].ends_with(b"\r") || self.after_cr && span.end == 0;
        Ok(Some(Piece {
            span,
            line,
            container,
        }))
    }

    fn next_piece(
        &mut self,
        text: &[u8],
        size: usize,
        arrival: Arrival,
        options: &Options,
    ) -> Result<Option<(Span, Container)>, Refusal> {
        let is_whole = arrival == Arrival::Ended;
        let container = match &mut self.container {
            Some(container) => container,
            None => {
                let Some(start) =
                    container::decide(text, is_whole, arrival == Arrival::Silent, options)
                        .map_err(Refusal::Binary)?
                else {
                    return Ok(None);
                };
                (self.container, self.skipped) =
                    (Some(start.container), start.records - start.preamble);
                if start.preamble > 0 {
                    return Ok(Some((
                        0..start.preamble,
                        Container::Text(Before::default()),
                    )));
                }
                return self.next_piece(text, size, arrival, options);
            }
        };
        if let Container::Json(_) = container {
            return Ok(self
                .document
                .cut(text, size, is_whole, self.line)?
                .map(|(span, part)| (span, Container::Json(part))));
        }
        let (start, own) = (
            self.skipped + usize::from(self.after_cr && text.starts_with(b"\n")),
            container.clone(),
        );
        let Some(rest) = text.get(start..) else {
            return Ok(None);
        };
        // A file's last piece is not left empty, so that a lone record is known to be one.
        let sizes =
            std::iter::successors(Some(size), |&size| (size < rest.len()).then_some(2 * size));
        let mut sizes = sizes
            .skip_while(|&size| 4 * size < self.wanted.min(rest.len()) && self.wanted > SAMPLE);
        let end = sizes.find_map(|size| {
            let is_all = size >= rest.len();
            let part = &rest[..size.min(rest.len())];
            if let Container::Text(before) = container
                && let Some(end) = cut_long_line(rest, size)
            {
                *before = Before::default();
                return Some(end);
            }
            if is_all && is_whole {
                return Some(rest.len());
            }
            // A line that has begun shows that more is coming.
            let is_mid_line = arrival == Arrival::Paused
                && !matches!(rest.last(), Some(b'\n' | b'\r'))
                && rest.len() < 1 << 20;
            let arrival = if is_all && !is_mid_line {
                arrival
            } else {
                Arrival::Flowing
            };
            let last = if arrival == Arrival::Flowing {
                rest.trim_ascii_end()
                    .len()
                    .min(part.len())
                    .saturating_sub(1)
            } else {
                part.len()
            };
            let lines = start_of_line(part, last);
            let lines = &part[..if part[..lines].ends_with(b"\r") && rest.get(lines) == Some(&b'\n')
            {
                start_of_line(part, lines - 1)
            } else {
                lines
            }];
            match container {
                _ if lines.is_empty() => None,
                Container::Text(before) => {
                    text::cut(lines, *before, arrival, options).map(|(end, next)| {
                        *before = next;
                        end
                    })
                }
                Container::Table(header) => header.last_row_end(lines),
                _ => Some(lines.len()),
            }
        });
        self.skipped *= usize::from(end.is_none());
        Ok(end.map(|end| (start..start + end, own)))
    }
}

/// Where the first very long line that starts within `size` bytes is to be cut: after a list of lists, or
/// after a word that is a whole puzzle and is not followed by its solution.
fn cut_long_line(text: &[u8], size: usize) -> Option<usize> {
    let mut start = 0;
    while let Some(ending) = memchr::memrchr2(
        b'\n',
        b'\r',
        text.get(start..start + LONGEST_LINE)
            .filter(|_| start < size)?,
    ) {
        start += ending + 1;
    }
    let from = start + LONGEST_LINE;
    let line = text.get(from..from + LONGEST_LINE)?;
    if let Some(ending) = memchr::memchr2(b'\n', b'\r', line) {
        let next = from + ending;
        return cut_long_line(&text[next..], size.checked_sub(next)?).map(|end| next + end);
    }
    let has_ids = line.contains(&b':');
    let is_apart = |byte: &u8| {
        matches!(byte, b' ' | b'\t' | b'"' | b'\'' | b'<' | b'>') || *byte == b',' && !has_ids
    };
    let is_puzzle = |word: &[u8]| {
        word.len() >= 16 && word.iter().any(|byte| b".0_".contains(byte)) && !word.contains(&b',')
            || word.len() > 5 && word.contains(&b':') && word[0].is_ascii_digit()
    };
    let words = line.split(is_apart).filter(|word| word.len() > 5);
    // The first and the last may be parts of words.
    let pairs = words
        .clone()
        .skip(1)
        .zip(words.clone().skip(2))
        .zip(words.skip(3));
    let after = |word: &[u8]| word.as_ptr().addr() - line.as_ptr().addr() + word.len();
    let word = pairs.map(|(pair, _)| pair).find(|(word, next)| {
        is_puzzle(word) && is_puzzle(next) && !line[after(word)..after(next)].contains(&b'@')
    });
    let end = word
        .map(|(word, _)| after(word))
        .or_else(|| memchr::memmem::find(line, b"]],").map(|at| at + 3));
    end.map(|end| from + end)
}
