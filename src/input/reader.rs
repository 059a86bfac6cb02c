//! Blocks of text to records.

use super::damage;
use super::decode::row::Row;
use super::decode::symbol::{is_cell, is_separator};
use super::decode::trim;
use super::fault::{LINE_LIMIT, Refusal};
use super::frame::{self, Context, Found, Frames};
use super::options::Options;
use super::record::Yield;
use super::roles::{Part, Sequence};
use super::shortcut::{Repeats, is_plain, past_sentences, plain_lines};
use super::sukaku_rows::SukakuRows;
use super::text::{Line, LineNumber, split_line};

/// A list on a longer line is read in pieces of this size, wherever the blocks end.
const PIECE: usize = 1 << 18;

/// All that the text so far says about the text to come. Two readers that are equal read alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reader {
    options: Options,
    state: State,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    /// How many lines have ended.
    lines: LineNumber,
    /// The unread part of a line that has not.
    unfinished: Vec<u8>,
    /// How much of it could not be read as a piece, since one token is longer.
    too_little: usize,
    frames: Frames,
    sukaku_rows: SukakuRows,
    sequence: Sequence,
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            state: State::default(),
        }
    }

    /// Whether it holds so little that a copy is cheap.
    pub fn is_light(&self) -> bool {
        self.state.unfinished.is_empty() && self.state.frames.is_light()
    }

    /// Takes it that `lines` lines have ended.
    pub fn skip_to(&mut self, lines: LineNumber) {
        self.state.lines = lines;
    }

    /// Reads the next block, and adds the records that it completes.
    pub fn read(&mut self, text: &[u8], out: &mut Yield) -> Result<(), Refusal> {
        self.read_noting_structure(text, out).map(drop)
    }

    /// The same, and says whether any record took more than its own line to read.
    pub(super) fn read_noting_structure(
        &mut self,
        text: &[u8],
        out: &mut Yield,
    ) -> Result<bool, Refusal> {
        let cx = &mut Context::new(&self.options);
        let read = self.state.read(text, cx, out);
        self.state.pass_on(cx, out);
        if read.is_err() {
            self.state.end(cx.options, out);
        }
        read.map(|()| cx.has_structure)
    }

    /// Adds the records that the end of the text completes.
    pub fn end(&mut self, out: &mut Yield) -> Result<(), Refusal> {
        let (cx, state) = (&mut Context::new(&self.options), &mut self.state);
        let last = if state.unfinished.is_empty() {
            Ok(())
        } else {
            state.end_line(cx)
        };
        let ended = last.and_then(|()| state.frames.finish(cx));
        state.pass_on(cx, out);
        state.end(cx.options, out);
        ended
    }
}

impl State {
    fn read(&mut self, mut text: &[u8], cx: &mut Context, out: &mut Yield) -> Result<(), Refusal> {
        let (options, mut repeats) = (cx.options, Repeats::default());
        loop {
            let is_idle = options.takes_shortcuts
                && self.unfinished.is_empty()
                && self.sequence.is_idle()
                && self.sukaku_rows.is_idle()
                && self.frames.is_idle();
            if is_idle
                && (matches!(text.first(), Some(b'0'..=b'9' | b'.'))
                    || self.frames.table.header().is_some())
            {
                text = plain_lines(
                    text,
                    &mut self.lines,
                    &mut self.frames,
                    options,
                    out.records,
                );
            }
            let Some((line, rest)) = split_line(text) else {
                return self.continue_line(text, cx, out);
            };
            let before = out.records.len();
            let is_whole = self.unfinished.is_empty() && line.len() < PIECE;
            if is_whole {
                self.line(line, cx)?;
            } else {
                self.continue_line(line, cx, out)?;
                self.end_line(cx)?;
            }
            self.pass_on(cx, out);
            text = rest;
            if cx.is_sentence
                && is_whole
                && options.takes_shortcuts
                && options.terms.symbols.is_none()
                && self.frames.is_in_prose()
                && is_plain(line, options)
            {
                text = past_sentences(text, &mut self.lines, options);
            }
            if out.records.len() > before
                && options.takes_shortcuts
                // A mould knows a solution by its digits, and not by the name of its field.
                && !options.wants_answers()
                && self.sequence.holds_nothing()
                && self.sukaku_rows.is_idle()
                && self.frames.is_idle()
                && self.frames.table.header().is_none()
            {
                text = repeats.after_record(text, &mut self.lines, options, out.records);
            }
        }
    }

    fn line(&mut self, line: &[u8], cx: &mut Context) -> Result<(), Refusal> {
        self.lines += 1;
        let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Into::into);
        let text = trim::without_highlights(&text).map_or(text, Into::into);
        self.frames.offer(
            Line {
                number: self.lines,
                text: text.trim_matches(['\u{feff}', '\u{1a}']),
            },
            cx,
        )
    }

    /// Takes more of a line that is long or has no ending yet. A list need not wait for one.
    fn continue_line(
        &mut self,
        text: &[u8],
        cx: &mut Context,
        out: &mut Yield,
    ) -> Result<(), Refusal> {
        let number = self.lines + 1;
        self.unfinished.extend(text);
        while let Some(piece) = self.unfinished.get(..PIECE.max(2 * self.too_little)) {
            if !self.frames.has_content && piece.contains(&0) {
                return Err(Refusal::Binary);
            }
            // The piece ends where no character is divided.
            let length = piece
                .iter()
                .rposition(|&byte| byte & 0xc0 != 0x80)
                .unwrap_or(0);
            let text = String::from_utf8_lossy(&piece[..length]);
            let taken = self.frames.offer_piece(
                Line {
                    number,
                    text: &text,
                },
                cx,
            )?;
            self.too_little = if taken == 0 { piece.len() } else { 0 };
            if taken > 0 {
                let rest = text.as_bytes()[taken..].to_vec();
                self.unfinished.splice(..length, rest);
            }
            self.pass_on(cx, out);
        }
        if self.unfinished.len() > LINE_LIMIT {
            self.frames.end(cx)?;
            return Err(Refusal::LongLine(number));
        }
        Ok(())
    }

    fn end_line(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        let line = std::mem::take(&mut self.unfinished);
        self.too_little = 0;
        self.line(&line, cx)
    }

    #[inline]
    fn pass_on(&mut self, cx: &mut Context, out: &mut Yield) {
        let (sequence, options) = (&mut self.sequence, cx.options);
        cx.remarks
            .drain(..)
            .for_each(|remark| sequence.remark(remark, options, out));
        for found in cx.found.drain(..) {
            let (rows, mut push) = (&mut self.sukaku_rows, |part| {
                sequence.push(part, options, out)
            });
            match found {
                Found::Puzzle(part) => rows.push(part, push),
                Found::Grids(grids) => grids
                    .into_iter()
                    .for_each(|(line, grid)| rows.push(Part::new(line, grid), &mut push)),
                Found::Title(title) => {
                    rows.end(push);
                    sequence.announce(title);
                }
                Found::Section(name) => {
                    rows.end(push);
                    sequence.open_section(name);
                }
            }
        }
    }

    fn end(&mut self, options: &Options, out: &mut Yield) {
        self.sukaku_rows
            .end(|part| self.sequence.push(part, options, out));
        self.sequence.end(options, out);
    }
}

/// Whether an argument is more like a puzzle, sound or damaged, than like the name of a file.
pub(crate) fn looks_like_puzzle(text: &str) -> bool {
    let has_grid = || {
        (text.contains(|c: char| c.is_ascii_digit() || c == '@')
            || text.len() >= damage::CELLS_ALONE)
            && !frame::parts_in(text, &Options::default()).is_empty()
    };
    text.len() >= damage::CELLS_ALONE && text.chars().all(is_cell) || has_grid()
}

/// Whether an argument is one row of a grid, sound or damaged.
pub(crate) fn is_row(text: &str) -> bool {
    let (line, shape) = (Line { number: 0, text }, Options::default().shape);
    let strays = text
        .chars()
        .filter(|&c| !is_cell(c) && !is_separator(c))
        .count();
    strays <= 1 && Row::parse(line, shape).is_some_and(|row| row.form.width < damage::CELLS)
        || frame::may_be_other_row(line)
}
