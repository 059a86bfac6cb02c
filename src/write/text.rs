//! The output buffer, and making users' text safe to print.

use std::fmt;
use std::io::Write;

use super::{Blank, notation};
use crate::grid::english::join;
use crate::grid::{Board, Grid, Marks};
use crate::read::notation::sukaku;

/// A buffer of UTF-8, except for bytes copied from the input. `write!` to it cannot fail, so returns nothing.
#[derive(Default)]
pub(crate) struct Text(pub Vec<u8>, pub Blank);

impl Text {
    pub fn push(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    pub fn board(&mut self, board: &Board) {
        let Blank(blank) = self.1;
        let symbol = |&number: &u8| if number == 0 { blank } else { b'0' + number };
        self.0.extend(board.numbers().iter().map(symbol));
    }

    /// Writes a puzzle on one line.
    pub fn grid(&mut self, grid: &Grid) {
        match grid {
            Grid::Standard(board) => self.board(board),
            grid => self.push(&grid_text(grid, self.1)),
        }
    }

    /// Makes the lines from `start` on [`printable`], but for their tabs.
    pub fn make_printable(&mut self, start: usize) {
        for line in String::from_utf8_lossy(&self.0.split_off(start)).lines() {
            writeln!(self, "{}", join(line.split('\t').map(printable), "\t"));
        }
    }

    /// Writes a number, much more quickly than `write!` does.
    pub fn number(&mut self, number: u64) {
        self.push(itoa::Buffer::new().format(number));
    }

    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        let _ = self.0.write_fmt(arguments);
    }
}

/// A puzzle on one line, as it was read.
pub(crate) fn grid_text(grid: &Grid, blank: Blank) -> String {
    match grid {
        Grid::General(puzzle, Marks::Kept) if !puzzle.has_marks() && sukaku::suits(puzzle) => {
            notation::annotated(puzzle, sukaku::write(puzzle))
        }
        Grid::General(puzzle, Marks::Kept) if puzzle.has_marks() => puzzle.to_string(),
        _ => {
            let puzzle = grid.as_written();
            notation::annotated(&puzzle, notation::cells_text(&puzzle, blank))
        }
    }
}

/// Replaces the characters that would control a terminal or reorder what it shows.
pub(crate) fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}
