//! Bracketed text, on one line or many: JSON, and the lists and objects of source code.
//!
//! It is pushed a token at a time, so that it can give each value's line, read a list longer than
//! memory, and go on after a slip.

mod documents;
mod extent;
mod gather;
mod level;
mod listings;
mod nest;
mod rules;
mod tokens;
mod values;

use super::annotations::Postscript;
use super::context::{Context, Found, Frame};
use super::lines::runs_in;
use crate::input::damage;
use crate::input::decode::symbol::{CLOSERS, Symbol};
use crate::input::fault::{Cause, Refusal};
use crate::input::foreign::fpuzzles;
use crate::input::roles::{Name, Part};
use crate::input::text::{Line, LineNumber};
use documents::Documents;
use level::{Key, Level};
use nest::{Nest, Spot};
use tokens::{Kind, Token, Tokens};

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Brackets {
    nest: Nest,
    documents: Documents,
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
        let postscript = Some(line.text)
            .filter(|text| text.contains('@'))
            .and_then(|text| text.rsplit_once(CLOSERS))
            .filter(|(_, tail)| !tail.contains(['"', '\'']))
            .and_then(|(_, tail)| Postscript::find(line, tail));
        if let Some(postscript) =
            postscript.filter(|postscript| !continues && cx.holds_grid(postscript.lead, cx.terms))
        {
            postscript.move_above(cx);
            return Ok(true);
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
            cx.found
                .extend(postscript.map(|postscript| Found::Puzzle(postscript.out_of_place())));
        } else {
            self.nest.clear();
            self.documents = Documents::default();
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

    /// Whether a bracket from before this line is open.
    pub fn began_before(&self, line: LineNumber) -> bool {
        self.nest
            .levels
            .first()
            .is_some_and(|first| first.line < line)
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
        self.documents.pass(
            &line.text[..limit.map_or(line.text.len(), |_| taken)],
            self.nest.levels.len(),
        );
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
        if closer == b'}' {
            self.documents.open(&self.nest.levels, spot);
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
        let depth = self.nest.levels.len() - 1 - unclosed.unwrap_or(0);
        if cx.options.keeps_objects && self.nest.parts.len() > self.nest.levels[depth].first_part {
            self.nest.levels[depth].text = self.documents.text(depth, spot).map(Into::into);
        }
        if let Some(json) = self.documents.close(depth, spot) {
            let line = self.nest.levels[depth].line;
            let grid = fpuzzles::of_json(&json).map_err(|cause| Cause::Rules(cause).on(line));
            return self.nest.close_as(depth, Part::new(line, grid), spot, cx);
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
        if std::mem::take(&mut self.documents).is_inside() {
            return self
                .nest
                .close_as(0, Part::damaged(spot.fault(Cause::Syntax)), spot, cx);
        }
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
}
