//! Pencil marks.

use std::ops::Index;
use std::str::FromStr;

use super::{Board, Cell, Digit, DigitSet};
use crate::grid::english::join;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// The digits that each cell may still hold. Index it with a [`Cell`].
///
/// It displays as 81 groups of digits with a space between.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Eq, Hash)]
#[display("{}", join(_0, " "))]
pub struct Candidates([DigitSet; Cell::COUNT]);

impl Candidates {
    /// Any digit anywhere.
    pub(crate) const ALL: Self = Self([DigitSet::ALL; Cell::COUNT]);

    /// Each clue's digit, and any digit in a blank.
    pub(crate) fn of(board: &Board) -> Self {
        let mut marks = Self::ALL;
        for (cell, digit) in board.clues() {
            marks.set(cell, digit.into());
        }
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

/// Why a string is not [`Candidates`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCandidatesError {
    /// The string has this many groups, not 81.
    #[error("{0} groups of digits, expected 81")]
    Length(usize),
    /// The string holds this character, which is not a digit from 1 to 9.
    #[error("found {0:?}, expected a digit from 1 to 9")]
    Character(char),
}

/// Reads 81 groups of digits with white space between.
///
/// ```
/// use ninefold::{Board, Candidates, Propagation};
///
/// let marks = Propagation::Naked.candidates(&format!("{:.<81}", "12").parse::<Board>()?).unwrap();
/// assert_eq!(marks.to_string().parse::<Candidates>(), Ok(marks));
/// assert!("12 345".parse::<Candidates>().is_err());
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
impl FromStr for Candidates {
    type Err = ParseCandidatesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digit = |c: char| {
            let digit = c.to_digit(10).and_then(|number| Digit::new(number as u8));
            digit.ok_or(Self::Err::Character(c))
        };
        let mut groups = Vec::new();
        for group in text.split_whitespace() {
            groups.push(group.chars().map(digit).collect::<Result<_, _>>()?);
        }
        let wrong_length = Self::Err::Length(groups.len());
        groups.try_into().map(Self).or(Err(wrong_length))
    }
}
