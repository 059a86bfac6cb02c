//! Finds the parts of a text, with their names and places. Each layout is a [`Frame`].

mod annotations;
mod brackets;
mod clues;
mod context;
mod imports;
mod lines;
mod litter;
mod rows;
mod squares;
mod table;
mod titles;
mod walls;

use super::damage;
use super::decode::run;
use super::fault::Refusal;
use super::markup;
use super::options::{Options, Wanted};
use super::record::Form;
use super::roles::Part;
use super::text::{Line, LineNumber};
use annotations::Annotations;
use brackets::Brackets;
use clues::Clues;
use context::Frame;
pub(super) use context::{Context, Found};
use imports::Imports;
use lines::Lines;
use litter::Litter;
use rows::Rows;
use squares::Squares;
use table::Table;
pub(super) use table::names_puzzle;
use titles::Titles;
use walls::Walls;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Frames {
    walls: Walls,
    squares: Squares,
    pub table: Table,
    titles: Titles,
    imports: Imports,
    clues: Clues,
    brackets: Brackets,
    annotations: Annotations,
    lines: Lines,
    rows: Rows,
    litter: Litter,
    /// Whether anything like a puzzle has been met.
    pub has_content: bool,
}

/// Whether a line could be a row of a grid of another size.
pub(super) fn may_be_other_row(line: Line) -> bool {
    Squares::may_begin(line, Default::default())
}

impl<'a> Context<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self::with(options, parts_in)
    }
}

/// The puzzles in a whole text, each with any answer that stands with it.
pub(super) fn parts_in(text: &str, options: &Options) -> Vec<Part> {
    let mut parts = parts_as_written(text, options);
    if options.wanted == Wanted::Answers
        && let plain = markup::stripped(text)
        && plain != text
    {
        parts.extend(
            parts_as_written(&plain, options)
                .into_iter()
                .filter(Part::is_full),
        );
        parts.sort_by_key(|part| part.line);
    }
    parts
}

fn parts_as_written(text: &str, options: &Options) -> Vec<Part> {
    let (mut frames, cx) = (Frames::default(), &mut Context::new(options));
    let mut lines = text.lines().zip(1..);
    let read = lines.try_for_each(|(text, number)| frames.offer(Line { number, text }, cx));
    let mut parts = Vec::new();
    if read.and_then(|()| frames.finish(cx)).is_ok() {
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
    fn in_precedence(&mut self) -> [&mut dyn Frame; 10] {
        [
            &mut self.walls,
            &mut self.squares,
            &mut self.table,
            &mut self.titles,
            &mut self.imports,
            &mut self.clues,
            &mut self.brackets,
            &mut self.annotations,
            &mut self.lines,
            &mut self.rows,
        ]
    }

    /// Whether no layout is in the middle of anything.
    pub fn is_idle(&self) -> bool {
        self.table.is_idle() && self.are_others_idle()
    }

    /// The same, but that the last line may yet turn out to head a table; none has so far.
    pub fn is_in_prose(&self) -> bool {
        self.table.header().is_none() && self.are_others_idle()
    }

    fn are_others_idle(&self) -> bool {
        !self.squares.is_inside()
            && !self.walls.is_inside()
            && self.imports.is_idle()
            && self.annotations.is_idle()
            && self.litter.is_idle()
            && self.clues.is_idle()
            && !self.brackets.is_inside()
            && self.lines.is_idle()
            && self.rows.is_idle()
    }

    /// Whether it holds so little that a copy is cheap.
    pub fn is_light(&self) -> bool {
        !self.table.is_inside()
            && self.brackets.is_light()
            && self.rows.is_light()
            && self.squares.is_light()
    }

    /// Takes it that lines have passed which were bare puzzles, or plain rows of the table.
    pub fn note_plain_lines(&mut self) {
        self.lines.note_plain_lines(self.table.header().is_some());
        self.squares.forget_prose();
        self.annotations.note_plain_lines();
        self.imports.cites_links = true;
        (self.litter, self.has_content) = (Litter::default(), true);
    }

    pub fn offer(&mut self, line: Line, cx: &mut Context) -> Result<(), Refusal> {
        if !self.has_content
            && memchr::memchr(0, line.text.as_bytes()).is_some()
            && self.rows.is_idle()
            && run::find(line, line.text, cx.options.shape).is_empty()
        {
            return Err(Refusal::Binary);
        }
        cx.terms = self.annotations.terms().or(cx.options.terms);
        // Pencil marks in small letters are much like words.
        cx.is_sentence = cx.terms.symbols.is_none() && damage::is_sentence(line.text);
        cx.is_words = cx.is_sentence || cx.terms.symbols.is_none() && damage::is_phrase(line.text);
        let (was_in_brackets, was_in_table) = (self.brackets.is_inside(), self.table.is_inside());
        let starts_afresh =
            !self.annotations.began_before(line.number) && !self.brackets.began_before(line.number);
        cx.is_in_grid = self.rows.is_in_grid();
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
                let ends_others = count > 0 || !frames[index].is_tentative();
                let others = frames
                    .iter_mut()
                    .enumerate()
                    .filter(|&(other, _)| other != index && ends_others);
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
        if starts_afresh && !self.brackets.is_inside() {
            mark_own_line(&mut cx.found[before..], line);
        }
        let goes_on = was_in_table || was_in_brackets && self.brackets.start != line.number;
        self.litter.note(
            line,
            cx.is_words && !line.text.starts_with('[') || line.text.starts_with('@'),
            goes_on,
        );
        self.annotations.apply(&mut cx.found[before..]);
        self.litter.sweep(&mut cx.found, before);
        if cx.found[before..]
            .iter_mut()
            .any(|found| found.first_grid().is_some())
        {
            self.has_content = true;
            self.squares.forget_prose();
        }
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

    /// Has every layout give up what it holds.
    pub fn end(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        let before = cx.found.len();
        cx.terms = self.annotations.terms().or(cx.options.terms);
        // What is given back must find the others as they were.
        self.walls.end(cx);
        self.squares.end(cx);
        if cx.unread.is_empty() {
            let count = cx.found.len() - before;
            self.in_precedence()
                .iter_mut()
                .for_each(|frame| frame.end(cx));
            cx.found[before..].rotate_left(count);
        }
        self.annotations.apply(&mut cx.found[before..]);
        self.litter.sweep(&mut cx.found, before);
        if cx.unread.is_empty() {
            return Ok(());
        }
        let is_finished = std::mem::take(&mut cx.is_finished);
        self.offer_unread(cx)?;
        cx.is_finished = is_finished;
        self.end(cx)
    }

    /// At the end of the text.
    pub fn finish(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        cx.is_finished = true;
        self.end(cx)?;
        cx.found
            .extend(self.litter.fault(LineNumber::MAX, None).map(Found::Puzzle));
        self.annotations.finish(cx);
        Ok(())
    }
}

/// Notes that the line is a record, if just one of those found is on it.
#[inline]
fn mark_own_line(found: &mut [Found], line: Line) {
    let mut own = found.iter_mut().filter_map(|found| match found {
        Found::Puzzle(part) if part.line == line.number => Some(&mut part.form),
        _ => None,
    });
    if let (Some(form), None) = (own.next(), own.next())
        && (*form == Form::Other
            || matches!(form, Form::Object(text) if **text == *line.text.trim()))
    {
        *form = Form::Line;
    }
}
