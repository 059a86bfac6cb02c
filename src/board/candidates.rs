//! Pencil marks.

use std::fmt;
use std::ops::Index;

use super::{Board, Cell, DigitSet};

/// The digits that each cell may still hold. Index it with a [`Cell`].
///
/// It displays as 81 groups of digits with a space between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidates([DigitSet; Cell::COUNT]);

impl Candidates {
    /// Any digit anywhere.
    pub(crate) const ALL: Self = Self([DigitSet::ALL; Cell::COUNT]);

    /// Each clue's digit, and any digit in a blank.
    pub(crate) fn of(board: &Board) -> Self {
        let mut marks = Self::ALL;
        board
            .clues()
            .for_each(|(cell, digit)| marks.set(cell, digit.into()));
        marks
    }

    pub(crate) fn set(&mut self, cell: Cell, digits: DigitSet) {
        self.0[cell.index()] = digits;
    }

    /// The cells that have several candidates, in reading order.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|&cell| self[cell].has_several())
    }

    /// The board of the cells that have one candidate.
    pub(crate) fn settled(&self) -> Board {
        Board::from_fn(|cell| self[cell].single())
    }
}

impl Index<Cell> for Candidates {
    type Output = DigitSet;

    fn index(&self, cell: Cell) -> &DigitSet {
        &self.0[cell.index()]
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, rest @ ..] = &self.0;
        write!(f, "{first}")?;
        rest.iter().try_for_each(|digits| write!(f, " {digits}"))
    }
}
