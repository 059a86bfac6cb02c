//! The text of a source since its last record, from which the next records' own lines are taken.

use std::ops::Range;
use std::sync::Arc;

use super::fault::LINE_LIMIT;
use super::options::Options;
use super::original::{Heading, Original, Originals};
use super::record::{Form, Record};
use super::roles::Role;
use super::text::{LineNumber, split_line};

#[derive(Default)]
pub(crate) struct Backlog {
    text: Vec<u8>,
    /// How much of it has been passed, and how many lines of the source have ended there.
    passed: usize,
    lines: LineNumber,
    /// That of the last record.
    last_line: LineNumber,
    heading: Option<(LineNumber, Arc<Heading>)>,
    /// The name of the puzzle, if that alone was the first line.
    only_column: Option<Arc<Heading>>,
    has_lone_crs: bool,
}

impl Backlog {
    /// Takes the next block of text.
    pub fn add(&mut self, block: &[u8]) {
        // No record waits for as long as this, and a list on one line must not pile up.
        while self.text.len() - self.passed > LINE_LIMIT && self.pass_line() {}
        if self.last_line > self.lines && !self.pass_line() {
            self.passed = self.text.len();
        }
        self.text.drain(..std::mem::take(&mut self.passed));
        self.text.extend_from_slice(block);
        // The LF of a CRLF that comes just after the end of a block is in no block.
        if let [before @ .., b'\r'] = block {
            if let Some(ending) = memchr::memrchr2(b'\n', b'\r', before) {
                self.has_lone_crs = before[ending] == b'\r';
            }
            self.text.extend((!self.has_lone_crs).then_some(b'\n'));
        }
    }

    /// Adds the original of the next record.
    #[inline]
    pub fn copy(&mut self, record: &Record, options: &Options, originals: &mut Originals) {
        let last_line = std::mem::replace(&mut self.last_line, record.line);
        if last_line == 0 && record.line == 2 && record.form == Form::Line {
            let names_puzzle = |heading: &Arc<Heading>| {
                Role::is_puzzle(
                    String::from_utf8_lossy(&heading.text)
                        .trim()
                        .trim_matches('"'),
                    options,
                )
            };
            self.only_column = self.read_heading(1, b',').filter(names_puzzle);
        }
        let count = match record.form {
            Form::Line if record.line > last_line => 1,
            Form::Row {
                header,
                delimiter,
                lines,
            } => {
                if self
                    .heading
                    .as_ref()
                    .is_none_or(|heading| heading.0 != header)
                {
                    self.heading = self
                        .read_heading(header, delimiter)
                        .map(|heading| (header, heading));
                }
                lines.into()
            }
            _ => 0,
        };
        let text = self.take(record.line, count).map(|range| &self.text[range]);
        originals.push(match (&record.form, text, &self.heading) {
            (Form::Object(text), ..) => Original::Object(text.as_bytes()),
            (Form::Row { .. }, Some(text), Some((_, heading))) => Original::Row(text, heading),
            (Form::Line, Some(text @ [_, ..]), _) => self
                .only_column
                .as_ref()
                .map_or(Original::Line(text), |heading| Original::Row(text, heading)),
            _ => Original::Other,
        });
    }

    fn read_heading(&mut self, line: LineNumber, delimiter: u8) -> Option<Arc<Heading>> {
        let start = self.take(line, 1)?.start;
        let is_rule = |(line, _): (&[u8], _)| {
            line.contains(&b'-') && line.iter().all(|byte| b"|+-: ".contains(byte))
        };
        if delimiter == b'|' && split_line(&self.text[self.passed..]).is_some_and(is_rule) {
            self.pass_line();
        }
        Some(Arc::new(Heading {
            text: self.text[start..self.passed].into(),
            delimiter,
        }))
    }

    /// Passes so many lines from `first` on, and says where they are.
    #[inline]
    fn take(&mut self, first: LineNumber, count: usize) -> Option<Range<usize>> {
        while self.lines + 1 < first && self.pass_line() {}
        let start = (self.lines + 1 == first).then_some(self.passed)?;
        if !(0..count).all(|_| self.pass_line()) {
            self.passed = self.text.len();
        }
        Some(start..self.passed)
    }

    #[inline]
    fn pass_line(&mut self) -> bool {
        let Some((_, rest)) = split_line(&self.text[self.passed..]) else {
            return false;
        };
        (self.passed, self.lines) = (self.text.len() - rest.len(), self.lines + 1);
        true
    }
}
