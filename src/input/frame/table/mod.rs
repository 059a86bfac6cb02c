//! Tables with a header line and a puzzle in each row: which lines are rows.

mod fields;
mod header;

use super::context::{Context, Found, Frame};
use crate::input::decode::row::Row;
use crate::input::fault::Refusal;
use crate::input::options::Options;
use crate::input::roles::{Name, Role};
use crate::input::text::{Line, LineNumber};
use header::Header;

/// The most lines that one quoted field may span.
const LONGEST_FIELD: usize = 1000;
/// No usual name of the puzzle is longer, even in quotes.
const LONGEST_NAME: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Table {
    header: Option<Header>,
    /// The last line, if it was prose that may head a table.
    candidate: String,
    candidate_line: LineNumber,
    /// The lines of a row, while one of its quotes is open.
    unfinished: Vec<(LineNumber, String)>,
    /// How many lines that it has given back are still to come again.
    given_back: usize,
}

impl Table {
    pub fn is_idle(&self) -> bool {
        self.candidate.is_empty()
            && self.unfinished.is_empty()
            && self.header.as_ref().is_none_or(Header::is_settled)
    }

    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    fn forget_candidate(&mut self) {
        self.candidate.clear();
        self.candidate_line = 0;
    }

    /// Whether the last line names the puzzle, or may have as many fields as this one.
    fn may_head(&self, next: Line, cx: &Context) -> bool {
        let count = |text: &str, delimiter| memchr::memchr_iter(delimiter, text.as_bytes()).count();
        let own =
            header::DELIMITERS.map(|delimiter| (count(&self.candidate, delimiter), delimiter));
        let most = own.into_iter().max_by_key(|&(count, _)| count);
        most.is_some_and(|(own, delimiter)| own == count(next.text, delimiter))
            || self.candidate.contains('"')
            || names_puzzle(self.candidate.as_bytes(), cx.options)
    }

    /// Makes the last line the header, if it is like one and `next` could be a row under it.
    fn consider_candidate(&mut self, next: Line, cx: &mut Context) {
        // Words hold no grid, so they can only be a row that lacks one.
        let may_be_row = || {
            !cx.is_words
                || next.text.starts_with(|c: char| c.is_ascii_digit())
                || next.text.contains('"')
                || names_puzzle(self.candidate.as_bytes(), cx.options)
        };
        if !self.candidate.is_empty() && may_be_row() {
            let is_settled = self.header.as_ref().is_some_and(Header::is_settled);
            let header = Header::of(
                Line {
                    number: self.candidate_line,
                    text: &self.candidate,
                },
                cx,
            )
            .filter(|new| !is_settled || new.names_puzzle());
            self.header = header.or(self.header.take());
        }
        self.forget_candidate();
    }

    fn row(&mut self, line: Line, cx: &mut Context) -> bool {
        let Some(header) = &mut self.header else {
            return false;
        };
        let was_settled = header.is_settled();
        let is_spreadsheet = !was_settled
            && Row::parse(line, cx.options.shape)
                .is_some_and(|row| row.is_sound && row.is_all_cells());
        let Some(puzzle) = (!is_spreadsheet).then(|| header.row(line, cx)).flatten() else {
            if !was_settled && (is_spreadsheet || !header.doubt(line, cx)) {
                self.header = None;
            }
            return false;
        };
        if !was_settled {
            // The header's words name columns, and are no title.
            cx.found.push(Found::Title(Name::default()));
        }
        header
            .doubtful
            .drain(..)
            .chain([puzzle])
            .for_each(|part| cx.add(part));
        cx.has_structure = true;
        true
    }

    /// Holds a line of a row whose quoted field spans several, and reads the row at its end.
    fn continue_row(&mut self, line: Line, cx: &mut Context) {
        let Some(header) = &self.header else { return };
        let opens = |(before, _): (&str, _)| {
            before.is_empty() || before.ends_with(char::from(header.delimiter))
        };
        let is_own_row =
            line.text.split_once('"').is_none_or(opens) && header.is_whole_row(line, cx);
        let gives_up = self.unfinished.len() == LONGEST_FIELD || is_own_row;
        let is_last = fields::closes_quote(line.text, header.delimiter, cx);
        self.unfinished.push((line.number, line.text.to_owned()));
        if gives_up {
            self.end(cx);
            // The line that showed it may open a quote of its own.
            self.given_back -= 1;
        } else if is_last {
            let texts: Vec<&str> = self
                .unfinished
                .iter()
                .map(|(_, text)| text.as_str())
                .collect();
            let (number, text) = (self.unfinished[0].0, &texts.join("\n"));
            if self.row(Line { number, text }, cx) {
                self.unfinished.clear();
            }
            self.end(cx);
        }
    }
}

impl Frame for Table {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if self.is_inside() {
            self.continue_row(line, cx);
            return Ok(true);
        }
        let is_new = self.given_back == 0;
        self.given_back = self.given_back.saturating_sub(1);
        if self.header.is_none() && self.candidate.is_empty()
            || !line
                .text
                .contains(|c: char| c.is_alphanumeric() || c == '"')
        {
            return Ok(false);
        }
        if self.header.is_none() && !line.text.contains('"') && !self.may_head(line, cx) {
            self.forget_candidate();
        }
        self.consider_candidate(line, cx);
        if let Some(header) = &self.header
            && is_new
            && header.doubtful.is_empty()
            && line.text.contains('"')
            && fields::split(line.text, header.delimiter, cx).is_none()
        {
            self.unfinished.push((line.number, line.text.to_owned()));
            return Ok(true);
        }
        Ok(self.row(line, cx))
    }

    fn is_inside(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// The lines that an unclosed quote has held are read by themselves.
    fn end(&mut self, cx: &mut Context) {
        self.given_back += self.unfinished.len();
        cx.unread.append(&mut self.unfinished);
    }

    /// An id may start with `#`, and so may the header of a column of ids.
    fn gap(&mut self, line: Line, cx: &mut Context) {
        self.given_back = self.given_back.saturating_sub(usize::from(line.is_gap()));
        let Some(rest) = line.text.strip_prefix('#') else {
            return;
        };
        self.consider_candidate(line, cx);
        let is_row = |header: &Header| {
            header.is_whole_row(line, cx)
                || !rest.starts_with(' ') && header.is_settled() && header.fits(line, cx)
        };
        if self.header.as_ref().is_some_and(is_row) {
            self.row(line, cx);
        } else if rest.starts_with([',', ';', '\t']) {
            self.prose(line, cx);
        }
    }

    fn prose(&mut self, line: Line, _: &mut Context) {
        if line.text.as_bytes().iter().any(is_delimiter) {
            line.text.clone_into(&mut self.candidate);
            self.candidate_line = line.number;
        }
    }
}

#[inline]
fn is_delimiter(byte: &u8) -> bool {
    header::DELIMITERS
        .iter()
        .fold(false, |is_one, delimiter| is_one | (delimiter == byte))
}

/// Whether one of a line's fields is the name of the puzzle.
pub(in crate::input) fn names_puzzle(line: &[u8], options: &Options) -> bool {
    let may_be_name = |name: &&[u8]| options.column.is_some() || name.len() <= LONGEST_NAME;
    let names = line
        .split(is_delimiter)
        .map(<[u8]>::trim_ascii)
        .filter(may_be_name);
    names
        .flat_map(str::from_utf8)
        .any(|name| Role::is_puzzle(name.trim_matches('"'), options))
}
