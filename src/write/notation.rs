//! A puzzle on one line: its cells, and then just those terms and rules that reading it back needs.

use std::fmt;

use crate::grid::english::join;
use crate::grid::{Puzzle, Shape, Symbols};
use crate::read::notation::line::{read, written};
use crate::read::notation::{Setting, Terms, statement, sukaku};

/// The character that is written for a blank cell.
#[derive(Clone, Copy)]
pub(crate) struct Blank(pub u8);

impl Default for Blank {
    fn default() -> Self {
        Self(b'.')
    }
}

impl Blank {
    /// The character, or a dot if it is one of these symbols.
    pub fn beside(self, symbols: Symbols) -> char {
        let is_free = symbols.value_of(self.0).is_none();
        if is_free { self.0.into() } else { '.' }
    }
}

/// A puzzle's givens and its blanks.
pub(crate) fn cells_text(puzzle: &Puzzle, blank: Blank) -> String {
    let (mut text, blank) = (String::new(), blank.beside(puzzle.symbols));
    for &value in puzzle.givens() {
        text.extend((puzzle.symbols.are_wide() && !text.is_empty()).then_some(' '));
        match value {
            0 => text.push(blank),
            _ => puzzle.symbols.write(value, &mut text),
        }
    }
    text
}

/// What each cell may hold, with a space between.
pub(crate) fn groups_text(puzzle: &Puzzle) -> String {
    let group = |values| puzzle.symbols.group(values);
    join(puzzle.cells().into_iter().map(group), " ")
}

/// A full grid shows its own boxes, so only its symbols can need stating.
pub(crate) fn solution_text(solution: &Puzzle) -> String {
    let text = cells_text(solution, Blank::default());
    let is_misread = solution.symbols.is_from_zero()
        && !read(&text, written()).is_ok_and(|read| read.symbols == solution.symbols);
    text + &terms(None, is_misread.then_some(solution.symbols)).to_string()
}

/// The `cells` of a puzzle on one line, and after them all else that reading it back needs.
pub(crate) fn annotated(puzzle: &Puzzle, cells: String) -> String {
    let terms = terms_for(puzzle, &cells, Framing::Line).to_string();
    statement::annotations(puzzle).fold(cells + &terms, |text, annotation| text + " " + &annotation)
}

/// The frame, if any, in which cells are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    Line,
    Boxes,
    /// A frame with cages or regions drawn in it, from which the reader takes no box shape.
    Walls,
}

fn terms(shape: Option<Shape>, symbols: Option<Symbols>) -> Terms {
    Terms {
        shape,
        symbols,
        ..Terms::default()
    }
}

/// The fewest terms with which `cells` are read as `puzzle`.
pub(crate) fn terms_for(puzzle: &Puzzle, cells: &str, framing: Framing) -> Terms {
    let is_framed = framing != Framing::Line;
    if sukaku::suits(puzzle) {
        return Terms::default();
    }
    let (shape, symbols) = (puzzle.shape, puzzle.symbols);
    if let overlap @ Some(_) = shape.overlap() {
        let grid = shape.one_grid();
        let are_usual = grid.side() <= 9 && symbols == Symbols::numbers(grid.side());
        let shape = (grid != Shape::STANDARD).then_some(grid);
        let terms = terms(shape, (!are_usual).then_some(symbols));
        return Terms { overlap, ..terms };
    }
    let setting = Setting {
        frame: (framing == Framing::Boxes).then_some(puzzle.shape),
        is_line: !is_framed,
        ..written()
    };
    // Irregular regions imply the size and replace the boxes, so the shape needs no term.
    let has_boxes = puzzle.regions().are_boxes();
    let implied = terms((!has_boxes).then_some(shape), None);
    let boxes = has_boxes.then_some(shape);
    // Without `@symbols`, pencil marks in lower-case letters would be read as a sentence.
    let are_words = !is_framed && cells.contains(' ') && cells.contains(char::is_lowercase);
    // A frame has spaces between its cells, so they may be read as numbers.
    let cells = match is_framed && !cells.contains(' ') {
        true => join(cells.chars(), " "),
        false => cells.into(),
    };
    let suffice = |&terms: &Terms| {
        let terms = terms.or(implied);
        let is_same = |read: Puzzle| {
            (read.shape, read.symbols, read.cells()) == (shape, symbols, puzzle.cells())
        };
        (!are_words || terms.symbols.is_some())
            && read(&cells, Setting { terms, ..setting }).is_ok_and(is_same)
    };
    let symbols = Some(symbols);
    let fewer = [terms(None, None), terms(boxes, None), terms(None, symbols)];
    let enough = fewer.into_iter().find(suffice);
    enough.unwrap_or(terms(boxes, symbols))
}

/// Writes its cells, or its pencil marks if it has any, and then its rules and any `@box` or
/// `@symbols` that they do not show.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = match self.has_marks() {
            true if sukaku::suits(self) => sukaku::write(self),
            true => groups_text(self),
            false => cells_text(self, Blank::default()),
        };
        f.write_str(&annotated(self, cells))
    }
}
