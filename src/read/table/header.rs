//! Whether a line is a table's header, and which lines are its rows.

use super::{Row, is_underline, next_row};
use crate::read::lines::{after_ending, comment, end_of_line, start_of_line};
use crate::read::text::plain_board;
use crate::read::{Arrival, Name, Options, Role, Span, Uncut, as_text, field};

/// How many rows are searched for a grid, under a header that names a puzzle, a grid or an answer.
const TRIAL_ROWS: usize = 20;

#[derive(Debug)]
pub(crate) struct Header {
    /// The header as written, with its line ending and, in Markdown, the dashes under it.
    pub text: Vec<u8>,
    pub(super) delimiter: u8,
    pub(super) names: Vec<Vec<u8>>,
}

/// The answer depends on text that has not come yet.
pub(in crate::read) struct TooEarly;

impl Header {
    /// Reads a line as a header, if the rows below confirm it.
    pub(in crate::read) fn at(uncut: Uncut, line: Span) -> Result<Option<Self>, TooEarly> {
        let (text, options) = (uncut.text, uncut.options);
        let own = &text[line.clone()];
        // Setting up a reader of CSV costs more than all else that a file of one puzzle needs.
        if plain_board(own).is_some() {
            return Ok(None);
        }
        let delimiters = b"|,;\t".iter().filter(|delimiter| own.contains(delimiter));
        let likeliest = delimiters.max_by_key(|&&delimiter| Row::of_line(own, delimiter).count);
        let mut row = Row::new(*likeliest.unwrap_or(&b','));
        if row.read(own, 0) != own.len() || own.len() > 1 << 22 {
            return Ok(None);
        }
        let mut at = after_ending(text, line.end);
        if row.is_markdown() && is_underline(&text[at..end_of_line(text, at)]) {
            at = after_ending(text, end_of_line(text, at));
        }
        let mut header = Self {
            text: text[line.start..at].into(),
            delimiter: row.delimiter,
            names: row.fields().map(Vec::from).collect(),
        };
        let names = header.typed_names(options);
        let Some(has_grid_column) = judge(&names, options) else {
            return Ok(None);
        };
        let is_named = |id: &String| {
            let mut texts = names.iter().map(|name| name.text().trim());
            texts.any(|text| text.eq_ignore_ascii_case(id))
        };
        if options.id.as_ref().is_some_and(is_named) {
            return Ok(Some(header));
        }
        // A lone name may be just the title of a grid, so it takes two puzzles to confirm it as a header.
        let is_lone = names.len() == 1;
        let (trials, mut needed) = match has_grid_column {
            _ if is_lone => (2, 2),
            true => (TRIAL_ROWS, 1),
            false => (1, 1),
        };
        let is_grid_word = |name: &Name| names_grid(name) && !name.text().contains(' ');
        let is_of_pairs = !is_lone && names.iter().all(is_grid_word);
        for trial in 0..trials {
            if has_grid_column {
                at = next_row(text, at);
            }
            match text.get(at) {
                None if uncut.arrival != Arrival::Ended => return Err(TooEarly),
                None | Some(b'\n' | b'\r') => return Ok((is_lone && needed == 1).then_some(header)),
                _ => {}
            }
            let end = row.read(text, at);
            if end == text.len() && uncut.arrival != Arrival::Ended {
                return Err(TooEarly);
            }
            // R leaves the column of row names without a name.
            let has_row_names = trial == 0
                && row.count == names.len() + 1
                && row.fields().next().is_some_and(|first| first.len() < 16)
                && row.fields().last().is_some_and(|last| last.len() >= 16)
                && own.starts_with(b"\"");
            let mut fields = row.fields().skip(has_row_names.into()).zip(&names);
            let has_grid = (has_grid_column || has_row_names || row.count == names.len())
                && (is_of_pairs || is_lone != (row.count > 1))
                && fields.any(|(field, name)| holds_grid(name, &as_text(field), options));
            needed -= usize::from(has_grid);
            if needed == 0 {
                header.names.splice(..0, has_row_names.then(Vec::new));
                return Ok(Some(header));
            }
            at = after_ending(text, end);
        }
        Ok(None)
    }

    pub(super) fn typed_names(&self, options: &Options) -> Vec<Name> {
        let texts = self.names.iter().map(|name| as_text(name));
        texts.map(|text| Name::of(&text, options)).collect()
    }

    /// The end of the last complete row in `text` that is a record, and not a remark.
    pub(in crate::read) fn last_row_end(&self, text: &[u8]) -> Option<usize> {
        let mut row = Row::new(self.delimiter);
        // With no quote before it, any line starts a row.
        let quote = memchr::memchr(b'"', text).filter(|_| !row.is_markdown());
        let late = start_of_line(text, quote.unwrap_or(text.len()).saturating_sub(1 << 10));
        [late, 0].into_iter().find_map(|mut at| {
            let mut last = None;
            while let start = next_row(text, at)
                && start < text.len()
                && let end = row.read(text, start)
                && end < text.len()
            {
                at = after_ending(text, end);
                if self.is_record(&row, &text[start..end]) {
                    last = Some(at);
                }
            }
            last
        })
    }

    /// Whether a row, with this text, is one of the table's and not a remark between them.
    pub(super) fn is_record(&self, row: &Row, text: &[u8]) -> bool {
        let is_words = |field: &[u8]| field.len() < 16 || field.contains(&b' ');
        let is_remark = |rest: &str| {
            (rest.starts_with(' ') || row.count != self.names.len()) && row.fields().all(is_words)
        };
        match self.names.len() {
            1 => !text.trim_ascii().is_empty() && comment(&as_text(text)).is_none(),
            _ => row.count > 1 && !comment(&as_text(text)).is_some_and(is_remark),
        }
    }
}

/// Whether a header with these names has a column for grids. `None` if they are no names, or look like data.
fn judge(names: &[Name], options: &Options) -> Option<bool> {
    let texts = || names.iter().map(Name::text);
    let is_word = |text: &&str| text.contains(char::is_alphabetic);
    let words = texts().filter(is_word).count();
    let has_grid_column = names.iter().any(names_grid) && (words > 1 || names.len() <= 2);
    let is_data = |text: &str| {
        text.len() > 80
            || text.contains("..")
            || text.trim().parse::<f64>().is_ok()
            || holds_grid(&Name::default(), text, options)
    };
    let is_bare = |text: &str| text.trim().chars().all(|c| c.is_alphabetic() || c == '_');
    let has_gap = texts().skip(1).any(|text| text.trim().is_empty());
    let is_header = words > 0
        && (names.len() > 1 || has_grid_column && texts().all(is_bare))
        && (has_grid_column || !has_gap && !texts().any(is_data))
        && !texts().any(|text| text.len() >= 16 && is_data(text));
    is_header.then_some(has_grid_column)
}

fn names_grid(name: &Name) -> bool {
    name.role.is_of_grid() && !(name.role == Role::Grid && name.text().contains(' '))
}

fn holds_grid(name: &Name, text: &str, options: &Options) -> bool {
    let entries = field::entries(name, text, options);
    entries.iter().any(|entry| !entry.is_missing())
}
