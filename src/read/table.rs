//! A table with a header, in CSV, TSV or Markdown. Each row is a record.

use csv_core::ReadRecordResult;

use super::columns::{Columns, Value};
use super::entry::{Context, Entry, Found, Home};
use super::fault::Cause;
use super::field::{self, Turn};
use super::field_name::{Name, Purpose, Role};
use super::lines::{Span, after_ending, as_text, comment, end_of_line, lines_from};
use super::options::{Options, Wanted};
use super::pair::{self, Start};
use super::text;

/// How many rows are searched for a grid, under a header that names a puzzle, a grid or an answer.
const TRIAL_ROWS: usize = 20;

#[derive(Debug)]
pub(crate) struct Header {
    /// The header as written, with its line ending and, in Markdown, the dashes under it.
    pub text: Vec<u8>,
    delimiter: u8,
    names: Vec<Vec<u8>>,
}

/// Cuts rows into fields.
pub(super) struct Rows {
    /// `None` for Markdown, which has no quotes.
    csv: Option<Box<csv_core::Reader>>,
    delimiter: u8,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Rows {
    fn new(delimiter: u8) -> Self {
        let csv = (delimiter != b'|').then(|| {
            csv_core::ReaderBuilder::new()
                .delimiter(delimiter)
                .build()
                .into()
        });
        Self {
            csv,
            delimiter,
            bytes: vec![0; 256],
            ends: vec![0; 16],
            count: 0,
        }
    }

    /// Reads the row that starts at a byte, and gives the end of its text, before its line ending.
    #[inline]
    fn read(&mut self, text: &[u8], at: usize) -> usize {
        let Some(csv) = &mut self.csv else {
            return self.read_markdown(text, at);
        };
        let (mut end, mut written) = (at, 0);
        self.count = 0;
        loop {
            let (result, read, wrote, fields) = csv.read_record(
                &text[end..],
                &mut self.bytes[written..],
                &mut self.ends[self.count..],
            );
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
    fn read_markdown(&mut self, text: &[u8], at: usize) -> usize {
        let end = end_of_line(text, at);
        let (line, mut start) = (text[at..end].trim_ascii(), 0);
        let inner = line.strip_prefix(b"|");
        let line = inner.map_or(line, |inner| {
            inner
                .strip_suffix(b"|")
                .filter(|own| !own.ends_with(b"\\"))
                .unwrap_or(inner)
        });
        self.bytes.clear();
        self.ends.clear();
        for bar in memchr::memchr_iter(b'|', line)
            .filter(|&bar| !line[..bar].ends_with(b"\\"))
            .chain([line.len()])
        {
            let field = &line[std::mem::replace(&mut start, bar + 1)..bar];
            self.bytes.extend(if inner.is_some() {
                field.trim_ascii()
            } else {
                field
            });
            self.ends.push(self.bytes.len());
        }
        self.count = self.ends.len();
        end
    }

    #[inline]
    fn spans(&self) -> impl Iterator<Item = Span> + Clone {
        (0..self.count).map(|index| {
            index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
        })
    }

    #[inline]
    fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.spans().map(|span| &self.bytes[span])
    }

    /// Whether each field that spans lines is properly quoted. If not, a lost quote has joined rows.
    #[inline]
    fn is_well_quoted(&self, row: &[u8]) -> bool {
        let has_lines = |text: &&[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
        !has_lines(&row)
            || self.fields().filter(has_lines).all(|field| {
                let mut quoted = vec![b'"'; 2 * field.len() + 1];
                let (_, _, length) = csv_core::quote(field, &mut quoted[1..], b'"', b'"', true);
                quoted.truncate(1 + length);
                quoted.push(b'"');
                memchr::memmem::find(row, &quoted).is_some_and(|at| {
                    row.get(at + quoted.len())
                        .is_none_or(|&next| next == self.delimiter)
                })
            })
    }
}

/// Where the next row starts, past any blank lines.
#[inline]
fn next_row(text: &[u8], at: usize) -> usize {
    at + text[at..]
        .iter()
        .take_while(|byte| matches!(byte, b'\n' | b'\r'))
        .count()
}

/// Whether a line is Markdown's rule under a header.
fn is_rule(line: &[u8]) -> bool {
    line.contains(&b'-') && line.iter().all(|byte| b"|-: +".contains(byte))
}

impl Header {
    /// Reads a line as a header if the rows below confirm it, and returns where those rows start.
    /// `Err` if that depends on text that has not come yet.
    pub(super) fn at(
        text: &[u8],
        line: Span,
        is_whole: bool,
        options: &Options,
    ) -> Result<Option<(Self, usize)>, ()> {
        let own = &text[line.clone()];
        let mut delimiters = Vec::from_iter(
            b"|,;\t"
                .iter()
                .filter(|delimiter| own.contains(delimiter))
                .map(|&delimiter| Rows::new(delimiter)),
        );
        delimiters.iter_mut().for_each(|rows| _ = rows.read(own, 0));
        let mut rows = delimiters
            .into_iter()
            .max_by_key(|rows| rows.count)
            .unwrap_or_else(|| Rows::new(b','));
        if rows.read(own, 0) != own.len() || own.len() > 1 << 22 {
            return Ok(None);
        }
        let mut header = Self {
            text: Vec::new(),
            delimiter: rows.delimiter,
            names: rows.fields().map(Vec::from).collect(),
        };
        let names = header.typed_names(options);
        let names_grid = |name: &Name| {
            name.role == Role::Puzzle
                || name.role.rank().is_some()
                || name.role == Role::Grid && !name.text().contains(' ')
        };
        let named = names
            .iter()
            .filter(|name| name.text().contains(char::is_alphabetic))
            .count();
        let has_grid_column = names.iter().any(names_grid) && (named > 1 || names.len() <= 2);
        let is_data = |name: &Name| {
            name.text().len() > 80
                || name.text().contains("..")
                || name.text().trim().parse::<f64>().is_ok()
                || holds_grid(&Name::default(), name.text(), options)
        };
        let is_bare = |name: &Name| {
            name.text()
                .trim()
                .chars()
                .all(|c| c.is_alphabetic() || c == '_')
        };
        // A line is no header if it has no names, or if its fields look like data.
        if named == 0
            || names.len() == 1 && !(has_grid_column && is_bare(&names[0]))
            || !has_grid_column
                && (names.iter().any(is_data)
                    || names[1..].iter().any(|name| name.text().trim().is_empty()))
            || names
                .iter()
                .any(|name| name.text().len() >= 16 && is_data(name))
        {
            return Ok(None);
        }
        let mut start = after_ending(text, line.end);
        if rows.csv.is_none()
            && let Some(rule) = lines_from(text, start)
                .next()
                .filter(|rule| is_rule(&text[rule.clone()]))
        {
            start = after_ending(text, rule.end);
        }
        header.text = text[line.start..start].into();
        let is_id = |name: &Name| {
            options
                .id
                .as_ref()
                .is_some_and(|id| id.eq_ignore_ascii_case(name.text().trim()))
        };
        if names.iter().any(is_id) {
            return Ok(Some((header, start)));
        }
        // A lone name may be just the title of a grid, so it takes two puzzles to confirm it as a header.
        let (trials, mut needed) = if names.len() == 1 {
            (2, 2)
        } else if has_grid_column {
            (TRIAL_ROWS, 1)
        } else {
            (1, 1)
        };
        let is_of_pairs = names.len() > 1
            && names
                .iter()
                .all(|name| names_grid(name) && !name.text().contains(' '));
        let mut at = start;
        for trial in 0..trials {
            at = if has_grid_column {
                next_row(text, at)
            } else {
                at
            };
            if at == text.len() || matches!(text[at], b'\n' | b'\r') {
                return if is_whole || at < text.len() {
                    Ok((needed == 1 && trial > 0 && names.len() == 1).then_some((header, start)))
                } else {
                    Err(())
                };
            }
            let end = rows.read(text, at);
            if end == text.len() && !is_whole {
                return Err(());
            }
            // R leaves the column of row names without a name.
            let unnamed = usize::from(
                trial == 0
                    && rows.count == names.len() + 1
                    && rows.fields().next().is_some_and(|own| own.len() < 16)
                    && rows.fields().last().is_some_and(|own| own.len() >= 16)
                    && own.starts_with(b"\""),
            );
            let fields = rows.fields().skip(unnamed).zip(&names);
            let has_grid = (has_grid_column || rows.count - unnamed == names.len())
                && (is_of_pairs || (names.len() > 1) == (rows.count > 1))
                && fields
                    .into_iter()
                    .any(|(field, name)| holds_grid(name, &as_text(field), options));
            needed -= usize::from(has_grid);
            if needed == 0 {
                header.names.splice(..0, vec![Vec::new(); unnamed]);
                return Ok(Some((header, start)));
            }
            at = after_ending(text, end);
        }
        Ok(None)
    }

    fn typed_names(&self, options: &Options) -> Vec<Name> {
        self.names
            .iter()
            .map(|name| Name::of(&as_text(name), options))
            .collect()
    }

    /// The end of the last complete row in `text` that is a record, and not a remark.
    pub(super) fn last_row_end(&self, text: &[u8]) -> Option<usize> {
        let mut rows = Rows::new(self.delimiter);
        // With no quote before it, any line starts a row.
        let unquoted = memchr::memchr(b'"', text)
            .filter(|_| rows.csv.is_some())
            .unwrap_or(text.len());
        let late = super::lines::start_of_line(text, unquoted.saturating_sub(1 << 10));
        [late, 0].into_iter().find_map(|mut at| {
            let mut last = None;
            while let start = next_row(text, at)
                && start < text.len()
                && let end = rows.read(text, start)
                && end < text.len()
            {
                at = after_ending(text, end);
                last = self
                    .is_record(&rows, &text[start..end])
                    .then_some(at)
                    .or(last);
            }
            last
        })
    }

    /// Whether a row is one of the table's, and not text between them.
    #[inline]
    fn is_record(&self, rows: &Rows, row: &[u8]) -> bool {
        let is_remark = || {
            comment(&as_text(row))
                .is_some_and(|rest| rest.starts_with(' ') || rows.count != self.names.len())
                && rows
                    .fields()
                    .all(|field| field.len() < 16 || field.contains(&b' '))
        };
        match self.names.len() {
            1 => !row.trim_ascii().is_empty() && comment(&as_text(row)).is_none(),
            _ => rows.count > 1 && !is_remark(),
        }
    }
}

fn holds_grid(name: &Name, text: &str, options: &Options) -> bool {
    let mut found = Found::default();
    field::read(name, text, 0, 0, &mut Context::new(options), &mut found);
    found.entries.iter().any(|entry| !entry.is_missing())
}

/// Reads some rows, and hands over the entries of each.
pub(super) fn read(
    header: &Header,
    bytes: &[u8],
    context: &mut Context,
    columns: &mut Columns,
    mut take: impl FnMut(&mut Found, &mut Columns),
) {
    let (names, mut rows, mut found) = (
        header.typed_names(context.options),
        Rows::new(header.delimiter),
        Found::default(),
    );
    let (mut at, mut other_text) = (next_row(bytes, 0), None);
    loop {
        let end = if at < bytes.len() {
            rows.read(bytes, at)
        } else {
            at
        };
        let is_record = at < bytes.len() && header.is_record(&rows, &bytes[at..end]);
        if let Some(start) = other_text.take_if(|_| is_record || at == bytes.len()) {
            let own = as_text(&bytes[start..at]);
            context.within(
                &mut found,
                |at| start + at,
                |context, found| text::read(&own, Purpose::Any, context, found),
            );
            // A full grid outside any row is the rest of a broken row.
            for entry in found.entries.iter_mut().filter(|entry| entry.is_full()) {
                entry.grid = Err(Cause::Fields(1, names.len()).at(entry.at));
            }
            take(&mut found, columns);
        }
        if at == bytes.len() {
            return;
        } else if !is_record {
            other_text.get_or_insert(at);
        } else if !rows.fields().eq(header.names.iter().map(|name| &name[..]))
            && !rows
                .fields()
                .all(|field| is_rule(field) && field.len() < 16 || field.trim_ascii().is_empty())
        {
            let mut entry = match context.options.wanted {
                _ if !rows.is_well_quoted(&bytes[at..end]) => Entry::failed(at, Cause::OpenQuote),
                Wanted::Replies => Entry::failed(at, Cause::NoGrid),
                _ => row_entry(&names, &rows, at, context, &mut found),
            };
            let first = columns.len();
            if context.options.keeps_fields() {
                keep(header, &rows, columns);
            }
            (entry.at, entry.home) = (
                at,
                Home::Row(at..after_ending(bytes, end), first..columns.len()),
            );
            pair::require_columns(&mut entry, context);
            found.entries.push(entry);
            take(&mut found, columns);
        }
        at = next_row(bytes, end);
    }
}

/// The one record that a row is.
#[inline]
fn row_entry(
    names: &[Name],
    rows: &Rows,
    at: usize,
    context: &mut Context,
    found: &mut Found,
) -> Entry {
    let (start, text) = (
        Start::of(found),
        as_text(&rows.bytes[..rows.ends[rows.count - 1]]),
    );
    let nameless = Name::default();
    let fields = rows
        .spans()
        .map(|span| text.get(span).unwrap_or_default())
        .chain(std::iter::repeat(""))
        .zip(names);
    let mut fewest = 0;
    for turn in Turn::ALL {
        if turn == Turn::Reply && context.options.wanted == Wanted::Scores && found.has_puzzle() {
            break;
        }
        for (field, name) in fields
            .clone()
            .filter(|(field, name)| Turn::of(name, field) == turn)
        {
            field::read(name, field, at, fewest, context, found);
        }
        fewest = found
            .entries
            .first()
            .map_or(0, |entry| entry.numbers().len());
    }
    let count = found.entries.len();
    for extra in rows.spans().skip(names.len()) {
        field::read(
            &nameless,
            text.get(extra).unwrap_or_default(),
            at,
            0,
            context,
            found,
        );
    }
    let hides_puzzle = found.entries.len() > count;
    // With no puzzle in the row, report it as missing from the first column named for a puzzle or a grid.
    if found
        .entries
        .iter()
        .all(|entry| entry.name.role.rank().is_some())
        && !context.options.wants_only_answers()
        && let Some(name) = names.iter().find(|name| {
            matches!(name.role, Role::Puzzle | Role::Grid)
                && !name.text().to_lowercase().starts_with("clues")
        })
    {
        found.entries.push(Entry {
            name: name.clone(),
            ..Entry::failed(at, Cause::Missing(name.text().into()))
        });
    }
    pair::by_name(found, start, true, context);
    let count = found.entries.len();
    let mut entry = found
        .entries
        .drain(..)
        .next()
        .unwrap_or_else(|| Entry::failed(at, Cause::NoGrid));
    let cause = match count {
        // An unquoted comma in a rule may have pushed its cells into extra fields.
        _ if hides_puzzle
            || rows
                .fields()
                .skip(names.len())
                .any(|field| !field.is_empty())
                && entry.grid.as_ref().is_ok_and(|grid| grid.is_variant())
            || rows.count < names.len() && entry.is_missing() =>
        {
            Some(Cause::Fields(rows.count, names.len()))
        }
        2.. => Some(Cause::Crowded(count, entry.name.text().into())),
        _ => None,
    };
    cause
        .into_iter()
        .for_each(|cause| entry.grid = Err(cause.at(at)));
    entry
}

/// Keeps a row's columns. A short row is padded with empty fields, and a long one gets numbered columns.
fn keep(header: &Header, rows: &Rows, columns: &mut Columns) {
    let fields = rows.fields().chain(std::iter::repeat(&[][..]));
    header
        .names
        .iter()
        .zip(fields)
        .for_each(|(name, field)| columns.push(name, Value::Text(field)));
    let used = rows
        .fields()
        .enumerate()
        .filter(|(_, field)| !field.is_empty())
        .last()
        .map_or(0, |(index, _)| index + 1);
    rows.fields()
        .enumerate()
        .take(used)
        .skip(header.names.len())
        .for_each(|(index, field)| columns.push_nameless(index, field));
}

/// Keeps the fields of a line that has no header, if its grid's `cells` are one of several.
pub(super) fn keep_line(line: &[u8], cells: Span, columns: &mut Columns) {
    let is_padding = |byte: &&u8| matches!(byte, b' ' | b'"');
    let beside = [
        line[cells.end..].iter().find(|byte| !is_padding(byte)),
        line[..cells.start].iter().rfind(|byte| !is_padding(byte)),
    ];
    let mut rows = beside
        .into_iter()
        .flatten()
        .find(|byte| b",;\t|".contains(byte))
        .map(|&delimiter| Rows::new(delimiter));
    rows.iter_mut().for_each(|rows| _ = rows.read(line, 0));
    let fields = match &rows {
        Some(rows)
            if !line[cells.clone()].contains(&rows.delimiter)
                || line[..cells.start].ends_with(b"\"") =>
        {
            Vec::from_iter(rows.fields())
        }
        _ => {
            let words = |text| {
                Vec::from_iter(
                    <[u8]>::split(text, u8::is_ascii_whitespace).filter(|word| !word.is_empty()),
                )
            };
            let mut tail = words(&line[cells.end..]);
            // A remark is one field, with its spaces.
            let is_word = |word: &[u8]| {
                word.len() > 1
                    && word
                        .iter()
                        .take(2)
                        .all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            };
            let remark = (0..tail.len()).find(|&index| {
                matches!(tail[index], [b'#' | b'%', ..] | [b'/', b'/', ..])
                    || is_word(tail[index]) && tail[index + 1..].iter().any(|word| is_word(word))
            });
            if let Some(index) = remark {
                let rest = &line[tail[index].as_ptr().addr() - line.as_ptr().addr()..];
                tail.splice(index.., [rest]);
            }
            [words(&line[..cells.start]), vec![&line[cells]], tail].concat()
        }
    };
    if fields.len() > 1 {
        fields
            .into_iter()
            .enumerate()
            .for_each(|(index, field)| columns.push_nameless(index, field));
    }
}
