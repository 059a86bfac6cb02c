//! A Sukaku's 729 characters: nine for each cell, in which each digit is in its own place or absent.

use super::Symbol;
use crate::grid::{Cell, Puzzle, Shape, Symbols, Value, Values};

pub(crate) const LENGTH: usize = 9 * Cell::COUNT;

/// The cells that the text spells, or else its first byte that is out of place.
pub(crate) fn cells_in(text: &[u8]) -> Result<Vec<Values>, usize> {
    let mut cells = vec![Values::NONE; text.len().div_ceil(9)];
    for (at, &byte) in text.iter().enumerate() {
        let digit = (at % 9) as Value + 1;
        match Symbol::of_char(byte.into()) {
            Symbol::Blank | Symbol::Number(0) => {}
            Symbol::Number(own) if own == digit => cells[at / 9] |= Values::of(digit),
            _ => return Err(at),
        }
    }
    Ok(cells)
}

/// Reads a text of 729 bytes. Fails with the index of the first that is out of place.
pub(crate) fn read(text: &[u8]) -> Result<Puzzle, usize> {
    Ok(Puzzle::empty(Shape::STANDARD).with_cells(&cells_in(text)?))
}

pub(crate) fn write(puzzle: &Puzzle) -> String {
    let mark = |values: Values, (digit, own)| if values.contains(digit) { own } else { '.' };
    let marks = |values| (1..).zip('1'..='9').map(move |digit| mark(values, digit));
    puzzle.cells().into_iter().flat_map(marks).collect()
}

/// Whether a puzzle can be written as a Sukaku.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.symbols == Symbols::numbers(9) && !puzzle.shape.has_several_grids()
}
