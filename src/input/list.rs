//! Bracketed text, on one line or many: lists of cells, lists of rows, and objects.

use std::borrow::Cow;

use super::bracket::{Bracket, Cells, Found, Key};
use super::fault::{Cause, Line, NESTING_LIMIT, Trouble};
use super::names::{self, Options, Role};
use super::reader::grid_in;
use super::record::{LineNumber, Record};
use super::row::Row;
use super::symbol::Symbol;
use super::tokens::{OPENERS, Token, tokens};

/// How many records an object holds back, waiting for a key with their answers.
const HELD_IN_OBJECT: usize = 100_000;

#[derive(Default)]
pub(super) struct Lists {
    /// The brackets that are open, outermost first.
    open: Vec<Bracket>,
    /// The outermost bracket.
    opener: Option<char>,
    /// Whether the last line began an object, and broke off in the middle of it.
    is_cut_short: bool,
    pub done: Vec<Record>,
}

impl Lists {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads a line if it starts or continues a list; otherwise it is left for the other layouts.
    pub fn line(&mut self, line: Line, options: &Options) -> Result<bool, Trouble> {
        let is_unpunctuated = || {
            !line
                .text
                .contains(['[', ']', '(', ')', '{', '}', ',', '"', '\''])
        };
        let was_prose = matches!(&self.open[..], [only] if only.is_bare() && only.is_at_start() && is_unpunctuated());
        // In JSON Lines, an object that was cut short must not swallow the next.
        if was_prose || self.is_cut_short && line.text.starts_with('{') {
            self.end(line.number, options);
        }
        let (continues, before) = (self.is_open(), self.done.len());
        if !continues && !line.text.contains(OPENERS) {
            return Ok(false);
        }
        for (token, text) in tokens(line.text) {
            let at = line.offset(text);
            match (token, self.open.last_mut()) {
                (Token::Open, _) => self.begin(line.number, text)?,
                (_, None) => {}
                (Token::Close, _) => self.close(line, at, options),
                (Token::Key, Some(top)) => top.set_key(Key {
                    name: text.to_owned(),
                    role: options.role(text),
                }),
                (Token::Word | Token::String, _) => self.value(line, token, text, options),
            }
        }
        // Prose leaves a parenthesis open now and then, but seldom any other bracket.
        let promising = self.open.iter().any(Bracket::has_grid_parts)
            || self.opener != Some('(')
                && (line.text.trim_end().ends_with(['[', '{', ','])
                    || self.open.iter().any(|b| !b.is_bare()))
            || self.open.len() > 1 && line.text.trim_end().ends_with(['[', '{']);
        self.is_cut_short = !continues
            && line.text.starts_with('{')
            && self.open.first().is_some_and(|root| root.key().is_some())
            && !line.text.trim_end().ends_with('[');
        if !continues && !promising {
            self.open.clear();
        }
        Ok(continues || self.is_open() || self.done.len() > before)
    }

    /// Closes every bracket.
    pub fn end(&mut self, number: LineNumber, options: &Options) {
        if let Some(top) = self
            .open
            .last_mut()
            .filter(|top| top.key().is_some_and(|key| key.role == Role::Puzzle))
        {
            top.missing = Some(Record::new(
                number,
                Err(Line { number, text: "" }.fault(0, Cause::NoGrid)),
            ));
        }
        while self.is_open() {
            self.close(Line { number, text: "" }, 0, options);
        }
    }

    fn begin(&mut self, line: LineNumber, opener: &str) -> Result<(), Trouble> {
        if self.open.is_empty() {
            self.opener = opener.chars().next();
        } else if self.open.len() == NESTING_LIMIT {
            self.open.clear();
            return Err(Trouble::Nesting(line));
        }
        self.open.push(Bracket::new(line));
        Ok(())
    }

    fn value(&mut self, line: Line, token: Token, raw: &str, options: &Options) {
        let (at, text) = (line.offset(raw), unescaped(raw));
        let Some(top) = self.open.last_mut() else {
            return;
        };
        if let Some(mut puzzle) = grid_in(&text, options) {
            puzzle
                .as_mut()
                .err()
                .into_iter()
                .for_each(|fault| fault.line = line.number);
            let found = Found {
                record: Record::new(line.number, puzzle),
                named: false,
            };
            return self.pass_up(vec![found], line, at, options);
        }
        let is_anonymous =
            token == Token::Word && text.starts_with('_') && text.ends_with(char::is_alphanumeric);
        let symbol = if is_anonymous {
            Symbol::Blank(b'_')
        } else {
            Symbol::of_word(text.trim())
        };
        let row = Row::parse(Line {
            number: line.number,
            text: &text,
        })
        .filter(|row| row.places.len() >= 8);
        // Under a key, only one such as `A` or `row1` makes a string a row rather than an id or a date.
        let may_be_row = top
            .key()
            .is_none_or(|key| key.name.len() == 1 || key.name.ends_with(char::is_numeric));
        if let Some(row) = row.filter(|_| may_be_row && !symbol.is_cell()) {
            let mut cells = Cells::default();
            row.symbols()
                .enumerate()
                .for_each(|(i, symbol)| cells.push(symbol, || row.stray_fault(i)));
            top.add_row(cells, line, at);
        } else if let Some(key) = top.key() {
            if key.role == Role::Puzzle && !names::is_id(&text) {
                top.missing = Some(Record::new(
                    line.number,
                    Err(line.fault(at, Cause::Missing(key.name.clone()))),
                ));
            }
        // A word at the head of a list names it, as in `(list 5 3 nil …)`.
        } else if !(symbol == Symbol::Word
            && token == Token::Word
            && top.is_at_start()
            && !text.contains(char::is_numeric))
        {
            top.cells
                .push(symbol, || line.fault(at, Cause::stray(&text)));
        }
    }

    fn close(&mut self, line: Line, at: usize, options: &Options) {
        let Some(mut closed) = self.open.pop() else {
            return;
        };
        let row = closed.gather(line, at);
        let found = closed.resolve(self.open.iter().all(|outer| outer.key().is_none()));
        match (self.open.last_mut(), row) {
            (Some(top), _)
                if found.is_empty() && top.key().is_some_and(|key| key.role == Role::Puzzle) =>
            {
                let name = top.key().map(|key| key.name.clone()).unwrap_or_default();
                top.missing = Some(Record::new(
                    line.number,
                    Err(line.fault(at, Cause::Missing(name))),
                ));
            }
            (Some(top), Some(row)) => top.add_row(row, line, at),
            _ => {}
        }
        self.pass_up(found, line, at, options);
    }

    /// Hands records to the innermost bracket, and on outward from each that holds too many.
    fn pass_up(&mut self, mut found: Vec<Found>, line: Line, at: usize, options: &Options) {
        for bracket in self.open.iter_mut().rev() {
            if found.is_empty() {
                return;
            }
            // Rows that a whole grid follows are what is left of a list that was never closed.
            if bracket.key().is_none() {
                bracket.gather(line, at);
            }
            bracket.add(found);
            found = bracket.spill(if bracket.key().is_some() {
                HELD_IN_OBJECT
            } else {
                2
            });
        }
        self.done
            .extend(found.into_iter().map(|Found { mut record, named }| {
                if let Some(column) = options.column.as_ref().filter(|_| !named) {
                    record.puzzle = Err(line.fault(at, Cause::NoSuchColumn(column.clone())));
                }
                record
            }));
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    let parsed = text
        .contains('\\')
        .then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    parsed.flatten().map_or(Cow::Borrowed(text), Cow::Owned)
}
