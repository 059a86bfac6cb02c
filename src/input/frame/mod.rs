//! Finds the parts of a text, with their names and places. Each layout is a [`Frame`].

mod brackets;
mod clues;
mod context;
mod lines;
mod rows;
mod table;
mod titles;

use super::damage;
use super::decode::run;
use super::fault::Refusal;
use super::options::Options;
use super::roles::Part;
use super::text::Line;
use brackets::Brackets;
use clues::Clues;
use context::Frame;
pub(super) use context::{Context, Found};
use lines::Lines;
use rows::Rows;
use table::Table;
use titles::Titles;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Frames {
    pub table: Table,
    titles: Titles,
    clues: Clues,
    brackets: Brackets,
    pub lines: Lines,
    rows: Rows,
    /// Whether anything like a puzzle has been met.
    pub has_content: bool,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self::with(options, parts_in)
    }
}

/// The puzzles in a whole text, each with any answer that stands with it.
pub(super) fn parts_in(text: &str, options: &Options) -> Vec<Part> {
    let (mut frames, cx) = (Frames::default(), &mut Context::new(options));
    let mut lines = text.lines().zip(1..);
    let read = lines.try_for_each(|(text, number)| frames.offer(Line { number, text }, cx));
    let mut parts = Vec::new();
    if read.and_then(|()| frames.end(cx)).is_ok() {
        for found in cx.found.drain(..) {
            match found {
                Found::Puzzle(part) => parts.push(part),
                Found::Grids(grids) => {
                    parts.extend(grids.into_iter().map(|(line, grid)| Part::new(line, grid)))
                }
                Found::Title(_) | Found::Section(_) => {}
            }
        }
    }
    parts
}

impl Frames {
    /// A line belongs to the first that takes it.
    fn in_precedence(&mut self) -> [&mut dyn Frame; 6] {
        [
            &mut self.table,
            &mut self.titles,
            &mut self.clues,
            &mut self.brackets,
            &mut self.lines,
            &mut self.rows,
        ]
    }

    /// Whether no layout is in the middle of anything.
    pub fn is_idle(&self) -> bool {
        self.table.is_idle()
            && self.clues.is_idle()
            && !self.brackets.is_inside()
            && self.lines.is_idle()
            && self.rows.is_idle()
    }

    /// Whether it holds so little that a copy is cheap.
    pub fn is_light(&self) -> bool {
        !self.table.is_inside() && self.brackets.is_light() && self.rows.is_light()
    }

    pub fn offer(&mut self, line: Line, cx: &mut Context) -> Result<(), Refusal> {
        if !self.has_content
            && line.text.contains('\0')
            && self.rows.is_idle()
            && run::find(line, line.text, cx.options.shape).is_empty()
        {
            return Err(Refusal::Binary);
        }
        cx.is_sentence = damage::is_sentence(line.text);
        let before = cx.found.len();
        let mut frames = self.in_precedence();
        let inside = frames.iter().position(|frame| frame.is_inside());
        let is_gap = line.is_gap();
        let others = (0..frames.len()).filter(|&index| !is_gap && Some(index) != inside);
        let mut taker = None;
        for index in inside.into_iter().chain(others) {
            let own = cx.found.len();
            if frames[index].take(line, cx)? {
                // What the others have held came earlier.
                let count = cx.found.len() - own;
                let others = frames
                    .iter_mut()
                    .enumerate()
                    .filter(|&(other, _)| other != index);
                others.for_each(|(_, frame)| frame.end(cx));
                cx.found[own..].rotate_left(count);
                taker = Some(index);
                break;
            }
        }
        match taker {
            Some(_) => {}
            None if is_gap || !line.text.contains(char::is_alphanumeric) => frames
                .iter_mut()
                .rev()
                .for_each(|frame| frame.gap(line, cx)),
            None => frames
                .iter_mut()
                .rev()
                .for_each(|frame| frame.prose(line, cx)),
        }
        self.has_content = self.has_content
            || cx.found[before..]
                .iter()
                .any(|found| matches!(found, Found::Puzzle(_) | Found::Grids(_)));
        self.offer_unread(cx)
    }

    /// Offers the start of a long line, and returns how many of its bytes were taken.
    pub fn offer_piece(&mut self, piece: Line, cx: &mut Context) -> Result<usize, Refusal> {
        if !self.brackets.is_inside() {
            if self.table.header().is_some()
                || self.table.is_inside()
                || !Brackets::begins(piece.text)
            {
                return Ok(0);
            }
            self.end(cx)?;
        }
        self.brackets.take_piece(piece, cx)
    }

    fn offer_unread(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        if cx.unread.is_empty() {
            return Ok(());
        }
        let mut lines = std::mem::take(&mut cx.unread).into_iter();
        lines.try_for_each(|(number, text)| {
            self.offer(
                Line {
                    number,
                    text: &text,
                },
                cx,
            )
        })
    }

    pub fn end(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        self.in_precedence()
            .iter_mut()
            .for_each(|frame| frame.end(cx));
        if cx.unread.is_empty() {
            return Ok(());
        }
        self.offer_unread(cx)?;
        self.end(cx)
    }
}
