//! Cuts a row of CSV, TSV or Markdown into its fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::read::Span;
use crate::read::lines::end_of_line;

/// The fields of the row that was read last.
pub(super) struct Row {
    /// `None` for Markdown, which has no quotes.
    csv: Option<Box<csv_core::Reader>>,
    pub delimiter: u8,
    /// The fields, unquoted and end to end.
    pub bytes: Vec<u8>,
    ends: Vec<usize>,
    pub count: usize,
}

impl Row {
    pub fn new(delimiter: u8) -> Self {
        let csv = || ReaderBuilder::new().delimiter(delimiter).build().into();
        Self {
            csv: (delimiter != b'|').then(csv),
            delimiter,
            bytes: vec![0; 256],
            ends: vec![0; 16],
            count: 0,
        }
    }

    pub fn of_line(line: &[u8], delimiter: u8) -> Self {
        let mut row = Self::new(delimiter);
        row.read(line, 0);
        row
    }

    pub fn is_markdown(&self) -> bool {
        self.csv.is_none()
    }

    /// Reads the row that starts at a byte, and gives the end of its text, before its line ending.
    pub fn read(&mut self, text: &[u8], at: usize) -> usize {
        let Some(csv) = &mut self.csv else {
            let end = end_of_line(text, at);
            self.read_markdown(text[at..end].trim_ascii());
            return end;
        };
        let (mut end, mut written) = (at, 0);
        self.count = 0;
        loop {
            let (bytes, ends) = (&mut self.bytes[written..], &mut self.ends[self.count..]);
            let (result, read, wrote, fields) = csv.read_record(&text[end..], bytes, ends);
            (end, written, self.count) = (end + read, written + wrote, self.count + fields);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record if read > 0 => return end - 1,
                ReadRecordResult::Record | ReadRecordResult::End => {
                    csv.reset();
                    return end;
                }
            }
        }
    }

    /// The outer bars and the padding are no part of the fields, and `\|` is no bar.
    fn read_markdown(&mut self, line: &[u8]) {
        let (line, is_padded) = match line {
            [b'|', inner @ .., b'|'] if !inner.ends_with(b"\\") => (inner, true),
            [b'|', inner @ ..] => (inner, true),
            _ => (line, false),
        };
        let bars = memchr::memchr_iter(b'|', line).filter(|&bar| !line[..bar].ends_with(b"\\"));
        let mut start = 0;
        self.bytes.clear();
        self.ends.clear();
        for bar in bars.chain([line.len()]) {
            let field = &line[std::mem::replace(&mut start, bar + 1)..bar];
            let field = if is_padded { field.trim_ascii() } else { field };
            self.bytes.extend(field);
            self.ends.push(self.bytes.len());
        }
        self.count = self.ends.len();
    }

    /// Where field `index` starts in `bytes`. With an index of `count`, where the last one ends.
    pub fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> + Clone {
        (0..self.count).map(|index| self.start(index)..self.ends[index])
    }

    pub fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.spans().map(|span| &self.bytes[span])
    }

    /// Whether each field that spans lines is properly quoted in the row's `text`. If not, a lost quote
    /// has joined rows.
    pub fn is_well_quoted(&self, text: &[u8]) -> bool {
        let has_lines = |text: &&[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
        let is_quoted = |field: &[u8]| {
            let mut quoted = vec![b'"'; 2 * field.len() + 1];
            let (_, _, length) = csv_core::quote(field, &mut quoted[1..], b'"', b'"', true);
            quoted.truncate(1 + length);
            quoted.push(b'"');
            let rest = memchr::memmem::find(text, &quoted).map(|at| &text[at + quoted.len()..]);
            rest.is_some_and(|rest| rest.is_empty() || rest[0] == self.delimiter)
        };
        !has_lines(&text) || self.fields().filter(has_lines).all(is_quoted)
    }
}

/// Where the next row starts, past any blank lines.
pub(super) fn next_row(text: &[u8], at: usize) -> usize {
    let is_ending = |byte: &&u8| matches!(byte, b'\n' | b'\r');
    at + text[at..].iter().take_while(is_ending).count()
}

/// Whether a text is Markdown's dashes under a header.
pub(super) fn is_underline(text: &[u8]) -> bool {
    text.contains(&b'-') && text.iter().all(|byte| b"|-: +".contains(byte))
}
