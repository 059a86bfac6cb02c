//! A table with a header, in CSV, TSV or Markdown. Each row is a record.

mod header;
pub(super) mod headless;
mod row;

pub(crate) use header::Header;
use row::{Row, is_underline, next_row};

use super::columns::{Columns, Raw};
use super::field::{self, Turn};
use super::lines::{after_ending, as_text};
use super::{Cause, Context, Entry, Home, Name, Options, Purpose, Role, Span, Wanted, pair, text};

/// Reads the rows of a piece.
pub(super) struct Table<'a> {
    header: &'a Header,
    names: Vec<Name>,
    bytes: &'a [u8],
    /// Where the next row starts.
    at: usize,
    row: Row,
}

impl<'a> Table<'a> {
    pub fn new(header: &'a Header, bytes: &'a [u8], options: &Options) -> Self {
        Self {
            header,
            names: header.typed_names(options),
            bytes,
            at: next_row(bytes, 0),
            row: Row::new(header.delimiter),
        }
    }

    /// Adds the entry of the next row, or those of the text before it. False at the end.
    pub fn read_on(&mut self, context: &mut Context, kept: &mut Columns) -> bool {
        let (bytes, start) = (self.bytes, self.at);
        while self.at < bytes.len() {
            let end = self.row.read(bytes, self.at);
            let is_record = self.header.is_record(&self.row, &bytes[self.at..end]);
            if is_record && self.at > start {
                break;
            }
            self.at = next_row(bytes, end);
            if is_record {
                self.add_row(start..end, context, kept);
                return true;
            }
        }
        if self.at == start {
            return false;
        }
        let own = as_text(&bytes[start..self.at]);
        context.within(|at| start + at, |rest| text::read(&own, Purpose::Any, rest));
        // A full grid outside any row is the rest of a broken row.
        for entry in context.entries.iter_mut().filter(|entry| entry.is_full()) {
            entry.fail(Cause::Fields(1, self.names.len()));
        }
        true
    }

    /// Adds the row that was read last, unless it is empty, an underline or the header again.
    fn add_row(&self, span: Span, context: &mut Context, kept: &mut Columns) {
        let (row, at, first) = (&self.row, span.start, kept.len());
        let is_empty =
            |own: &[u8]| is_underline(own) && own.len() < 16 || own.trim_ascii().is_empty();
        if row.fields().eq(&self.header.names) || row.fields().all(is_empty) {
            return;
        }
        let mut entry = match context.options.wanted {
            _ if !row.is_well_quoted(&self.bytes[at..span.end]) => {
                Entry::failed(at, Cause::OpenQuote)
            }
            Wanted::Replies => Entry::failed(at, Cause::NoGrid),
            _ => self.entry(at, context),
        };
        if context.options.keeps_fields() {
            self.keep(kept);
        }
        entry.at = at;
        entry.home = Home::Row(at..after_ending(self.bytes, span.end), first..kept.len());
        pair::require_columns(&mut entry, context.options);
        context.entries.push(entry);
    }

    /// The one record that the row is.
    fn entry(&self, at: usize, context: &mut Context) -> Entry {
        let (row, names, options) = (&self.row, &self.names, context.options);
        let (start, mut fewest) = (context.start(), 0);
        let text = as_text(&row.bytes[..row.start(row.count)]);
        let fields = row.spans().map(|span| text.get(span).unwrap_or_default());
        for turn in Turn::ALL {
            if turn == Turn::Reply && options.wanted == Wanted::Scores && context.has_puzzle() {
                break;
            }
            for (field, name) in fields.clone().chain(std::iter::repeat("")).zip(names) {
                if Turn::of(name, field) == turn {
                    field::read(name, field, at, fewest, context);
                }
            }
            fewest = context.entries.first().map_or(0, |own| own.numbers().len());
        }
        let count = context.entries.len();
        for extra in fields.skip(names.len()) {
            field::read(&Name::default(), extra, at, 0, context);
        }
        let hides_puzzle = context.entries.len() > count;
        // With no puzzle in the row, report it as missing from the first column named for a puzzle or a grid.
        let is_for_puzzle = |name: &&Name| {
            matches!(name.role, Role::Puzzle | Role::Grid)
                && !name.text().to_lowercase().starts_with("clues")
        };
        if context.entries.iter().all(Entry::is_answer)
            && !options.wants_only_answers()
            && let Some(name) = names.iter().find(is_for_puzzle)
        {
            context.entries.push(Entry::missing(at, name).named(name));
        }
        pair::by_name(start, true, context);
        let count = context.entries.len();
        let first = context.entries.drain(..).next();
        let mut entry = first.unwrap_or_else(|| Entry::failed(at, Cause::NoGrid));
        // An unquoted comma in a rule may have pushed its cells into extra fields.
        let cuts_rule = row.fields().skip(names.len()).any(|own| !own.is_empty())
            && entry.grid.as_ref().is_ok_and(|grid| grid.is_variant());
        if hides_puzzle || cuts_rule || row.count < names.len() && entry.is_missing() {
            entry.grid = Err(Cause::Fields(row.count, names.len()).at(at));
        } else if count > 1 {
            entry.grid = Err(Cause::Crowded(count, entry.name.text().into()).at(at));
        }
        entry
    }

    /// Keeps the row's columns. A short row is padded with empty fields, and a long one gets numbered columns.
    fn keep(&self, kept: &mut Columns) {
        let (row, mut fields) = (&self.row, self.row.fields());
        for name in &self.header.names {
            kept.push(name, Raw::Text(fields.next().unwrap_or_default()));
        }
        // Empty fields at the end are left out.
        let is_used = |&(index, _): &(usize, _)| row.start(index) < row.start(row.count);
        for (index, field) in (self.names.len()..).zip(fields).take_while(is_used) {
            kept.push_nameless(index, field);
        }
    }
}
