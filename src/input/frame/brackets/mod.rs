//! Bracketed text, on one line or many: JSON, and the lists and objects of source code.
//!
//! It is pushed a token at a time, so that it can give each value's line, read a list longer than
//! memory, and go on after a slip.

mod level;
mod nest;
mod tokens;

use std::borrow::Cow;

use super::context::{Context, Found, Frame};
use super::lines::runs_in;
use crate::input::damage;
use crate::input::decode::clues::Axis;
use crate::input::decode::row::Row;
use crate::input::decode::symbol::{
    CLOSERS, OPENERS, Symbol, is_bar, is_cell, is_separator, words,
};
use crate::input::fault::{Cause, Refusal};
use crate::input::roles::{Claim, Name, Part, Role};
use crate::input::text::{Line, LineNumber};
use level::{Key, Level};
use nest::{Nest, Spot};
use tokens::{Kind, Token, Tokens};

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Brackets {
    nest: Nest,
    /// The last line that it began to read with no bracket open.
    pub start: LineNumber,
    /// The last line that it has read.
    line: LineNumber,
    /// Whether the last line began an object, and broke off in the middle of it.
    is_cut_short: bool,
    /// The string that ended the last line, which is a key if the next starts with a colon.
    last_string: String,
}

impl Frame for Brackets {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if line.is_gap() {
            return Ok(false);
        }
        if self.is_open() && self.is_left_by(line, cx) {
            self.end(cx);
        }
        let (continues, follows_listing) = (
            self.is_open(),
            std::mem::take(&mut self.nest.follows_listing),
        );
        self.start = if continues { self.start } else { line.number };
        if !continues && memchr::memchr3(b'[', b'(', b'{', line.text.as_bytes()).is_none() {
            return Ok(false);
        }
        cx.has_structure |= continues;
        let before = cx.found.len();
        self.read(line, None, follows_listing, cx)?;
        let end = Spot {
            line,
            at: line.text.len(),
        };
        if !continues && self.is_open() && !self.looks_unfinished(line) && self.nest.has_yielded {
            self.close_all(end, cx);
        }
        let is_taken = continues
            || self.nest.has_yielded
            || cx.found.len() > before
            || self.is_open() && self.looks_unfinished(line);
        if is_taken {
            self.end_line(end, cx);
        } else {
            self.nest.clear();
        }
        self.is_cut_short = !continues
            && line.text.starts_with('{')
            && self
                .nest
                .levels
                .first()
                .is_some_and(|first| first.key.is_some())
            && !line.text.trim_end().ends_with('[');
        Ok(is_taken)
    }

    fn is_inside(&self) -> bool {
        self.is_open() || self.nest.follows_listing
    }

    fn end(&mut self, cx: &mut Context) {
        if self.is_open() {
            let end = Spot {
                line: Line {
                    number: self.line,
                    text: "",
                },
                at: 0,
            };
            if self
                .nest
                .top()
                .key
                .as_ref()
                .is_some_and(|key| !key.has_value)
            {
                self.nest.miss("", end, cx);
            }
            let (title, before) = (self.nest.root.key.clone(), cx.found.len());
            self.close_all(end, cx);
            self.end_line(end, cx);
            // What held nothing was only a title.
            let title = title.filter(|_| cx.found.len() == before);
            cx.found.extend(title.map(|title| Found::Title(title.name)));
        }
    }
}

impl Brackets {
    fn is_open(&self) -> bool {
        !self.nest.levels.is_empty()
    }

    pub fn is_light(&self) -> bool {
        self.nest.parts.len() < 100
    }

    /// Whether a line that starts so is a list, which can be read before its end has come.
    pub fn begins(start: &str) -> bool {
        start
            .bytes()
            .take(100)
            .any(|byte| matches!(byte, b'[' | b'{'))
    }

    /// Reads the start of a line, up to a token that may go on. Returns how many bytes that was.
    pub fn take_piece(&mut self, piece: Line, cx: &mut Context) -> Result<usize, Refusal> {
        const LOOK_AHEAD: usize = 64;
        let taken = self.read(
            piece,
            Some(piece.text.len().saturating_sub(LOOK_AHEAD)),
            false,
            cx,
        )?;
        self.nest.end_line(cx);
        Ok(taken)
    }

    /// Reads a line's tokens, or only those that end before `limit`. Returns where it stopped.
    fn read(
        &mut self,
        line: Line,
        limit: Option<usize>,
        mut follows_listing: bool,
        cx: &mut Context,
    ) -> Result<usize, Refusal> {
        (self.line, self.nest.has_yielded) = (line.number, false);
        if !self.last_string.is_empty() && line.text.trim_start().starts_with(':') {
            let name = cx.name(&self.last_string);
            self.nest.top().key = Some(Key {
                name,
                is_quoted: true,
                has_value: false,
            });
        }
        self.last_string.clear();
        // Where the text outside all brackets starts, and where the last token ended.
        let (mut outside, mut taken) = (0, 0);
        let (mut tokens, mut last) = (Tokens::new(line.text), None::<Token>);
        while let Some(token) = tokens.next() {
            if limit.is_some_and(|limit| tokens.end > limit || tokens.is_unclosed[1]) {
                break;
            }
            let spot = Spot {
                line,
                at: tokens.start,
            };
            match token.kind {
                Kind::Open if !self.is_open() => {
                    let lead = self.outside(line, &line.text[outside..tokens.start], cx);
                    let name = Name::of_title(lead, cx.options);
                    self.nest.root.key = Some(Key {
                        name,
                        is_quoted: false,
                        has_value: false,
                    });
                    self.open(token, spot, cx)?;
                }
                _ if !self.is_open() => {}
                Kind::Open => self.open(token, spot, cx)?,
                Kind::Close => {
                    self.close(token, spot, cx);
                    outside = tokens.end;
                    follows_listing = self.check_triples(follows_listing, spot);
                }
                Kind::LoneQuote => self.nest.top().is_broken = true,
                Kind::Comment => {}
                Kind::Word | Kind::String if token.is_key => self.key(token, spot, cx)?,
                Kind::Word | Kind::String => {
                    let is_word = |token: Token| {
                        token.kind == Kind::Word && Symbol::of_word(token.text) == Symbol::Word
                    };
                    if self.value(token, spot, cx) && is_word(token) && last.is_some_and(is_word) {
                        self.nest.top().has_prose = true;
                    }
                }
            }
            (last, taken) = (Some(token), tokens.end);
        }
        if !self.is_open() {
            self.outside(
                line,
                &line.text[outside..limit.map_or(line.text.len(), |_| taken)],
                cx,
            );
        } else if let Some(last) =
            last.filter(|last| last.kind == Kind::String && !last.is_key && limit.is_none())
            && self.nest.top().closer == b'}'
            && taken == line.text.trim_end().len()
        {
            self.last_string.push_str(last.text);
        }
        self.nest.follows_listing |= follows_listing && self.nest.has_yielded;
        Ok(taken)
    }

    /// Takes the runs of cells in text outside the brackets, and returns what follows the last.
    fn outside<'a>(&mut self, line: Line, text: &'a str, cx: &Context) -> &'a str {
        let runs = if text.len() < damage::CELLS {
            Vec::new()
        } else {
            runs_in(line, text, false, cx)
        };
        let rest = if runs.is_empty() {
            text
        } else {
            text.rsplit(char::is_numeric).next().unwrap_or_default()
        };
        self.nest.parts.extend(runs);
        rest
    }

    /// A triple after a whole list of them shows that a bracket has closed that list too soon.
    fn check_triples(&mut self, follows_listing: bool, spot: Spot) -> bool {
        if self.is_open() {
            return follows_listing;
        }
        if self
            .nest
            .root
            .listing
            .take()
            .is_some_and(|listing| listing.has_clues())
            && follows_listing
        {
            self.nest
                .parts
                .push(Part::damaged(spot.fault(Cause::NoClue)));
            (self.nest.has_yielded, self.nest.follows_listing) = (true, false);
            return false;
        }
        follows_listing || self.nest.follows_listing
    }

    fn open(&mut self, token: Token, spot: Spot, cx: &mut Context) -> Result<(), Refusal> {
        let closer = match token.text {
            "[" => b']',
            "(" => b')',
            _ => b'}',
        };
        // An object where a key is due is the next one, and this one has lost its brace.
        let is_next = |key: &Key| {
            key.is_quoted
                && key.has_value
                && spot.line.text[..spot.at]
                    .trim_end()
                    .chars()
                    .next_back()
                    .is_none_or(|c| matches!(c, ',' | '"') || c.is_numeric())
        };
        let is_next = closer == b'}' && self.nest.top().key.as_ref().is_some_and(is_next);
        if is_next {
            self.nest.close(spot, cx);
        }
        self.nest.open(closer, spot.line)?;
        self.nest.top().is_broken = is_next;
        Ok(())
    }

    /// Closes the levels down to the one that the bracket matches, or only the innermost.
    fn close(&mut self, token: Token, spot: Spot, cx: &mut Context) {
        let unclosed = self
            .nest
            .levels
            .iter()
            .rev()
            .position(|level| level.closer == token.text.as_bytes()[0]);
        if unclosed != Some(0) {
            self.nest.spoil_listings(spot);
        }
        let may_hide = self.may_hide_puzzle(unclosed, spot);
        (0..=unclosed.unwrap_or(0)).for_each(|_| self.nest.close(spot, cx));
        if may_hide {
            self.nest.report(spot.fault(Cause::Syntax), cx);
        }
    }

    /// In JSON with grids in it, a closing bracket out of place may put any value under any name;
    /// but not if it ends its line, and only the bracket before it has been forgotten.
    fn may_hide_puzzle(&self, unclosed: Option<usize>, spot: Spot) -> bool {
        let (levels, rest) = (&self.nest.levels, &spot.line.text[spot.at + 1..]);
        let Some(top) = levels.last() else {
            return false;
        };
        let is_out_of_place = match unclosed {
            Some(0) => top.key.as_ref().is_some_and(|key| {
                key.is_quoted
                    && (!key.has_value
                        || rest.starts_with(|c: char| c == '"' || c.is_alphanumeric()))
            }),
            Some(1) => {
                !rest.trim_end_matches([',', ' ']).is_empty()
                    || top.rows.count > 0 && top.key.is_some()
            }
            _ => true,
        };
        let has_grids = || {
            !self.nest.parts.is_empty()
                || levels
                    .iter()
                    .any(|level| level.is_spilt || level.rows.sound > 0)
        };
        is_out_of_place && has_grids() && levels.iter().any(Level::has_quoted_keys)
    }

    fn close_all(&mut self, spot: Spot, cx: &mut Context) {
        self.nest.spoil_listings(spot);
        while self.is_open() {
            self.nest.close(spot, cx);
        }
    }

    fn end_line(&mut self, end: Spot, cx: &mut Context) {
        if !self.is_open() {
            // Rows beside other grids are a list that has lost its opening bracket.
            self.nest.root.line = end.line.number;
            self.nest.gather_grid(end, cx);
        }
        self.nest.end_line(cx);
        if !self.is_open() {
            self.nest.clear();
        }
    }

    fn key(&mut self, token: Token, spot: Spot, cx: &mut Context) -> Result<(), Refusal> {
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
    fn value(&mut self, token: Token, spot: Spot, cx: &mut Context) -> bool {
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
        let is_grid = self.grid(token, spot, cx);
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

    /// Whether the brackets that a line has left open are code, which goes on, and not prose.
    fn looks_unfinished(&self, line: Line) -> bool {
        let (levels, text) = (&self.nest.levels, line.text.trim_end());
        let has_rows = levels.iter().any(|level| level.rows.count > 0);
        let is_object =
            |level: &Level| level.has_quoted_keys() || level.closer == b'}' && level.key.is_some();
        let has_word_keys = levels
            .iter()
            .any(|level| level.key.is_some() && !is_object(level));
        // Prose leaves a parenthesis open now and then, but seldom any other bracket.
        let is_list = levels.iter().any(|level| level.closer != b')');
        let goes_on = is_list && text.ends_with('[')
            || is_list && text.ends_with(',') && !has_word_keys
            || levels
                .iter()
                .any(|level| is_object(level) || level.has_grid_parts());
        let lead = text.split(OPENERS).next().unwrap_or_default();
        let is_in_row = lead.chars().all(|c| is_cell(c) || is_separator(c))
            && (words(lead).nth(1).is_some() || text.contains(|c| is_bar(c) && !c.is_ascii()));
        !is_in_row
            && (has_rows
                || text.ends_with('{')
                || goes_on && !levels.iter().any(|level| level.has_prose))
    }

    /// Whether a line shows that the open brackets will never be closed.
    fn is_left_by(&self, line: Line, cx: &Context) -> bool {
        let (levels, text) = (&self.nest.levels, line.text);
        let Some(top) = levels.last() else {
            return false;
        };
        let is_due = top
            .key
            .as_ref()
            .is_some_and(|key| !key.has_value && key.is_quoted);
        let has_room =
            |level: &Level| level.has_grid_parts() && level.rows.count != cx.options.shape.side();
        let is_other_layout = !is_due
            && !text.contains(|c| {
                OPENERS.contains(&c) || CLOSERS.contains(&c) || matches!(c, '"' | '\'')
            })
            && (!text.contains(',') || words(text).any(|word| word.len() >= damage::SOILED_LENGTH))
            && !levels.iter().any(has_room)
            && (text.trim().len() >= cx.options.shape.side()
                && (top.closer != b'}' || !text.contains([':', '=']))
                || levels.len() == 1 && top.key.is_none() && top.cells.count == 0);
        let is_statement = || {
            let name_end = text
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|&end| end > 0);
            name_end.is_some_and(|end| text[end..].trim_start().starts_with('='))
                && (top.rows.count > 0 || top.closer == b']')
        };
        let is_next_list = top.key.is_none()
            && top.cells.count >= damage::CELLS_ALONE - 1
            && text.starts_with(OPENERS);
        // In JSON Lines, an object that was cut short must not swallow the next.
        is_other_layout
            || is_statement()
            || is_next_list
            || self.is_cut_short && text.starts_with('{')
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    let has_escape = memchr::memchr(b'\\', text.as_bytes()).is_some();
    let parsed = has_escape.then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    parsed.flatten().map_or(Cow::Borrowed(text), Cow::Owned)
}
