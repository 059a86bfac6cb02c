//! The `grid` format: boards and pencil marks in frames, with sentences between them.

use anstyle::{AnsiColor, Style};

use super::text::Text;
use crate::board::{Board, Candidates, Cell, CellSet, Unit};

const CLUE: Style = Style::new().bold();
const FILLED: Style = AnsiColor::Cyan.on_default();
const MARKED: Style = AnsiColor::Red.on_default().bold();
/// Sentences are folded to fit a terminal of 80 columns.
const WIDTH: usize = 79;

/// How the clues of a solved grid are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paint {
    Colour,
    /// For a terminal without colour.
    Brackets,
    Plain,
}

pub(crate) struct Canvas<'a> {
    out: &'a mut Text,
    paint: Paint,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(out: &'a mut Text, paint: Paint) -> Self {
        Self { out, paint }
    }

    pub fn say(&mut self, sentence: &str) {
        self.item("", sentence);
    }

    /// A sentence that hangs beside a bullet.
    pub fn item(&mut self, bullet: &str, sentence: &str) {
        let (indent, mut column) = (bullet.len(), bullet.len());
        self.out.push(bullet);
        for word in sentence.split_whitespace() {
            if column > indent && column + 1 + word.len() > WIDTH {
                write!(self.out, "\n{:indent$}", "");
                column = indent;
            }
            let space = if column > indent { " " } else { "" };
            write!(self.out, "{space}{word}");
            column += space.len() + word.len();
        }
        self.out.push("\n");
    }

    pub fn board(&mut self, board: &Board) {
        self.marked(board, board, CellSet::EMPTY);
    }

    pub fn solution(&mut self, solution: &Board, puzzle: &Board) {
        let in_brackets = if self.paint == Paint::Brackets {
            puzzle.filled()
        } else {
            CellSet::EMPTY
        };
        self.marked(solution, puzzle, in_brackets);
    }

    /// A board with the `marked` cells in brackets.
    pub fn marked(&mut self, board: &Board, puzzle: &Board, marked: CellSet) {
        self.frame([3; 9], |cell| {
            match (board.get(cell), marked.contains(cell)) {
                (Some(digit), true) => (format!("[{digit}]"), MARKED),
                (None, true) => ("[.]".into(), MARKED),
                (Some(digit), false) => (
                    format!(" {digit} "),
                    if puzzle.get(cell).is_some() {
                        CLUE
                    } else {
                        FILLED
                    },
                ),
                (None, false) => (" . ".into(), Style::new()),
            }
        });
    }

    /// Pencil marks, with the `marked` cells in brackets.
    pub fn candidates(&mut self, candidates: &Candidates, marked: CellSet) {
        let widest = |column: Unit| {
            column
                .cells()
                .iter()
                .map(|&cell| candidates[cell].len())
                .max()
                .unwrap_or(1)
        };
        self.frame(
            Unit::columns().map(|column| widest(column) + 2),
            |cell| match candidates[cell] {
                digits if marked.contains(cell) => (format!("[{digits}]"), MARKED),
                digits => (
                    format!(" {digits}"),
                    if digits.has_several() { FILLED } else { CLUE },
                ),
            },
        );
    }

    fn frame(&mut self, widths: [usize; 9], content: impl Fn(Cell) -> (String, Style)) {
        let spans: Vec<String> = widths
            .chunks(3)
            .map(|stack| "─".repeat(stack.iter().sum()))
            .collect();
        writeln!(self.out, "┌{}┐", spans.join("┬"));
        for (index, row) in Unit::rows().into_iter().enumerate() {
            if index > 0 && index % 3 == 0 {
                writeln!(self.out, "├{}┤", spans.join("┼"));
            }
            for (column, (&cell, width)) in row.cells().iter().zip(widths).enumerate() {
                let (text, style) = content(cell);
                let style = if self.paint == Paint::Colour {
                    style
                } else {
                    Style::new()
                };
                write!(
                    self.out,
                    "{}{style}{text:width$}{style:#}",
                    if column % 3 == 0 { "│" } else { "" }
                );
            }
            self.out.push("│\n");
        }
        writeln!(self.out, "└{}┘", spans.join("┴"));
    }
}
