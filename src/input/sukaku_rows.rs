//! A Sukaku on nine lines, each of which alone is read as a puzzle of 81 cells.

use super::damage;
use super::fault::Cause;
use super::record::Form;
use super::roles::Part;
use crate::board::Board;
use crate::notation::sukaku;
use crate::puzzle::{Grid, Marks};

/// Whether each digit is in the column of its own number, and nearly every row has one. No puzzle
/// that people set is like that.
#[inline(always)]
pub(super) fn is_row(board: &Board) -> bool {
    // Nearly every other grid has a bit in its first cells that no such digit has.
    const START: u128 = u128::from_le_bytes([1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7]);
    let start = board
        .numbers()
        .first_chunk()
        .map_or(0, |&start| u128::from_le_bytes(start));
    start & !START == 0 && is_all_in_place(board)
}

#[cold]
fn is_all_in_place(board: &Board) -> bool {
    let mut cells = board.numbers().chunks(9);
    cells.clone().filter(|cell| cell == &[0; 9]).count() <= 1
        && cells.all(|cell| {
            cell.iter()
                .zip(1..)
                .all(|(&number, own)| number == 0 || number == own)
        })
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
        pass_on(Part {
            grid,
            form: Form::Other,
            ..first
        });
    }
}
