//! What a word or a string in brackets is: a key, a grid, a row or a cell.

use super::Brackets;
use super::level::{Key, Level};
use super::nest::Spot;
use super::tokens::{Kind, Token};
use crate::input::damage;
use crate::input::decode::clues::Axis;
use crate::input::decode::row::Row;
use crate::input::decode::symbol::Symbol;
use crate::input::fault::{Cause, Refusal};
use crate::input::frame::context::Context;
use crate::input::roles::{Claim, Name, Part, Role};
use crate::input::text::Line;
use std::borrow::Cow;

impl Brackets {
    pub(super) fn key(
        &mut self,
        token: Token,
        spot: Spot,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let is_quoted = token.kind == Kind::String;
        let is_grid = token.text.len() >= damage::CELLS && !self.value(token, spot, cx);
        // A puzzle may be the key of its solution, but only among others that are.
        let top = self.nest.top();
        if is_grid
            && (!is_quoted
                || top.closer != b'}'
                || top
                    .key
                    .as_ref()
                    .is_some_and(|key| !key.name.text().is_empty()))
        {
            return Ok(());
        }
        // A list has no keys: it has lost its end, or an object its start.
        if is_quoted
            && self.nest.top().closer != b'}'
            && self.nest.top().key.is_none()
            && spot.line.text[spot.at..].starts_with('"')
        {
            match self
                .nest
                .levels
                .iter()
                .rev()
                .position(Level::has_quoted_keys)
            {
                Some(unclosed) => (0..unclosed).for_each(|_| self.nest.close(spot, cx)),
                None => self.nest.open(b'}', spot.line)?,
            }
            self.nest.top().is_broken = true;
        }
        self.documents.note_key(token.text);
        let name = if is_grid {
            Name::of_solution()
        } else {
            cx.name(&unescaped(token.text))
        };
        if is_grid && let Some(puzzle) = self.nest.parts.last_mut() {
            puzzle.name = cx.name("puzzle");
        }
        self.nest.top().key = Some(Key {
            name,
            is_quoted,
            has_value: false,
        });
        Ok(())
    }

    /// Takes a word or a string. True if it is no grid.
    #[inline]
    pub(super) fn value(&mut self, token: Token, spot: Spot, cx: &mut Context) -> bool {
        if let (&[byte], None) = (token.text.as_bytes(), &self.nest.top().key)
            && !byte.is_ascii_alphabetic()
        {
            self.nest.add_sign(token.text);
            self.nest.add_cell(Symbol::of_char(byte.into()), || {
                spot.fault(Cause::stray(token.text))
            });
            return true;
        }
        // A second string under one key has lost its own, or the colon after that.
        let top = self.nest.top();
        top.is_broken |= token.kind == Kind::String
            && !token.is_key
            && top
                .key
                .as_ref()
                .is_some_and(|key| key.is_quoted && key.has_value);
        if !token.is_key {
            self.nest.note_value(token.text);
        }
        let is_grid = !self.documents.is_inside() && self.grid(token, spot, cx);
        if !is_grid && !token.is_key {
            self.nest.add_sign(token.text);
            self.other_value(token, spot, cx);
        }
        self.nest
            .top()
            .key
            .iter_mut()
            .for_each(|key| key.has_value = true);
        !is_grid
    }

    fn grid(&mut self, token: Token, spot: Spot, cx: &mut Context) -> bool {
        let Some(top) = self.nest.levels.last() else {
            return false;
        };
        if top.key.is_none() && token.text.len() > 9 && top.arrangement.is_wide_row(token.text) {
            return false;
        }
        let no_name = Name::default();
        let name = top.key.as_ref().map_or(&no_name, |key| &key.name);
        let has_puzzle = || {
            self.nest.parts[top.first_part..]
                .last()
                .is_some_and(|part| part.name.role == Role::Puzzle && part.claim == Claim::Cells)
        };
        // An answer that nobody wants need not be read.
        if name.role.rank().is_some()
            && !token.is_key
            && !cx.options.wants_answers()
            && cx.options.takes_shortcuts
            && !top.is_broken
            && has_puzzle()
        {
            return true;
        }
        let grid = cx.grid_in(
            &unescaped(token.text),
            spot.line.number,
            name,
            top.holds_answers(),
        );
        grid.map(|grid| {
            self.nest
                .add_part(Part::new(spot.line.number, grid), spot, cx)
        })
        .is_some()
    }

    fn other_value(&mut self, token: Token, spot: Spot, cx: &mut Context) {
        let text = unescaped(token.text);
        let is_anonymous = token.kind == Kind::Word
            && text.starts_with('_')
            && text.ends_with(char::is_alphanumeric);
        let symbol = if is_anonymous {
            Symbol::Blank(b'_')
        } else {
            Symbol::of_word(text.trim())
        };
        let top = self.nest.top();
        // Under a key, only one such as `A` or `row1` makes a string a row rather than an id or a date.
        let may_be_row = top
            .key
            .as_ref()
            .map(|key| key.name.text())
            .is_none_or(|key| key.len() == 1 || key.ends_with(char::is_numeric));
        let as_row = || {
            Row::parse(
                Line {
                    number: spot.line.number,
                    text: &text,
                },
                cx.options.shape,
            )
        };
        let row = (may_be_row && !symbol.is_cell()).then(as_row).flatten();
        if let Some(row) = row.filter(|row| row.form.width + 1 >= cx.options.shape.side()) {
            let own = self.nest.begin_cells();
            row.symbols()
                .enumerate()
                .for_each(|(index, symbol)| self.nest.add_cell(symbol, || row.stray_fault(index)));
            let cells = std::mem::replace(&mut self.nest.top().cells, own);
            return self.nest.close_cells(cells, spot, cx);
        }
        match &top.key {
            Some(key) if !(key.has_value && symbol.is_cell()) => {
                let number = text.parse().ok().or(symbol.blank().map(|_| 0));
                top.axes.extend(
                    Axis::named(key.name.text())
                        .zip(number)
                        .filter(|_| top.axes.len() < 4),
                );
                self.nest.miss(&text, spot, cx);
            }
            // A word at the head of a list names it, as in `(list 5 3 nil …)`.
            _ if symbol == Symbol::Word
                && token.kind == Kind::Word
                && top.cells.count == 0
                && !text.contains(char::is_numeric) => {}
            _ if symbol == Symbol::Word
                && token.kind == Kind::String
                && top.is_in_answer
                && cx.options.wants_answers() =>
            {
                self.nest.miss(&text, spot, cx)
            }
            _ => self
                .nest
                .add_cell(symbol, || spot.fault(Cause::stray(&text))),
        }
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    let has_escape = memchr::memchr(b'\\', text.as_bytes()).is_some();
    let parsed = has_escape.then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    parsed.flatten().map_or(Cow::Borrowed(text), Cow::Owned)
}
