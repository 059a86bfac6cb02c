//! A Sukaku on nine lines, each of which alone is read as a puzzle of 81 cells.

use super::damage;
use super::fault::Cause;
use super::roles::Part;
use crate::board::Board;
use crate::notation::sukaku;
use crate::puzzle::{Grid, Marks};

/// Whether each digit is in the column of its own number, and nearly every row has one. No puzzle
/// that people set is like that.
#[inline]
pub(super) fn is_row(board: &Board) -> bool {
    let is_in_place = |numbers: &[u8]| {
        numbers
            .iter()
            .zip(PLACES)
            .fold(true, |all, (&number, own)| {
                all & ((number == 0) | (number == own))
            })
    };
    const PLACES: [u8; 81] = {
        let (mut places, mut at) = ([0; 81], 0);
        while at < 81 {
            (places[at], at) = (at as u8 % 9 + 1, at + 1);
        }
        places
    };
    let numbers = board.numbers();
    is_in_place(&numbers[..32])
        && is_in_place(numbers)
        && numbers.chunks(9).filter(|cell| cell == &[0; 9]).count() <= 1
}

/// The latest records, while they are such rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SukakuRows(Vec<Part>);

impl SukakuRows {
    pub fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn push(&mut self, part: Part, mut pass_on: impl FnMut(Part)) {
        if !matches!(&part.grid, Ok(Grid::Standard(board)) if is_row(board)) {
            self.end(&mut pass_on);
            return pass_on(part);
        }
        self.0.push(part);
        if self.0.len() == 9 {
            self.end(pass_on);
        }
    }

    #[inline]
    pub fn end(&mut self, mut pass_on: impl FnMut(Part)) {
        if self.0.len() < damage::SQUARE_ROWS {
            return self.0.drain(..).for_each(pass_on);
        }
        let text = Vec::from_iter(
            self.0
                .iter()
                .flat_map(Part::numbers)
                .map(|number| b'0' + number),
        );
        let (rows, first) = (self.0.len(), self.0.swap_remove(0));
        self.0.clear();
        let puzzle = (rows == 9).then(|| sukaku::read(&text).ok()).flatten();
        let grid = puzzle
            .map(|puzzle| Grid::General(puzzle.into(), Marks::Kept, None))
            .ok_or_else(|| Cause::SukakuRows(rows).on(first.line));
        pass_on(Part { grid, ..first });
    }
}
