//! The vocabulary: digits, cells, units, boards and candidates, and the rules of the game.

mod arrays;
mod candidates;
mod digit;
mod geometry;
pub(crate) mod matching;
pub(crate) mod rules;
mod symmetry;

use std::fmt;
use std::str::FromStr;

use super::BitSet;
pub(crate) use super::bit_set::ones;
pub use arrays::NoSuchDigit;
pub use candidates::{Candidate, Candidates, ParseCandidatesError};
pub use digit::{Digit, DigitSet};
pub(crate) use geometry::CellSet;
pub use geometry::{Cell, Unit};
pub use symmetry::Symmetry;

/// 81 cells, each blank or holding a digit: a puzzle, a solution or anything between.
///
/// Boards are ordered by their cells in reading order, a blank before any digit.
///
/// ```
/// use ninefold::{Board, Cell, Digit};
///
/// let text = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let board: Board = text.parse()?;
/// assert_eq!(board.get(Cell::new(1, 3).unwrap()), Digit::new(3));
/// assert_eq!(board.to_string(), text);
/// # Ok::<(), ninefold::ParseBoardError>(())
/// ```
#[derive(
    Clone, Copy, derive_more::Debug, derive_more::Into, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
#[debug("Board({self})")]
pub struct Board([u8; Cell::COUNT]);

impl Board {
    /// The board with no clues.
    pub const EMPTY: Self = Self([0; Cell::COUNT]);
    /// No puzzle with fewer clues has exactly one solution.
    pub(crate) const FEWEST_CLUES: usize = 17;

    /// The digit in `cell`, unless it is blank.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes a digit in `cell`, or blanks it.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The filled cells with their digits, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let clue = |cell| Some((cell, self.get(cell)?));
        self.filled().iter().filter_map(clue)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        self.0.iter().copied().fold(u8::MAX, u8::min) > 0
    }

    pub(crate) fn from_fn(mut digit_in: impl FnMut(Cell) -> Option<Digit>) -> Self {
        let mut board = Self::EMPTY;
        Cell::all().for_each(|cell| board.set(cell, digit_in(cell)));
        board
    }

    /// A copy with one cell changed.
    pub(crate) fn with(mut self, cell: Cell, digit: Option<Digit>) -> Self {
        self.set(cell, digit);
        self
    }

    /// A copy with `cells` blanked.
    pub(crate) fn without(mut self, cells: CellSet) -> Self {
        cells.iter().for_each(|cell| self.set(cell, None));
        self
    }

    pub(crate) fn filled(&self) -> CellSet {
        // Which cells are filled cannot be predicted, so nothing branches on it.
        let bit = |cell: usize| u16::from(self.0[cell] != 0);
        let row = |row: usize| (0..9).fold(0, |set, column| set | bit(9 * row + column) << column);
        CellSet::new([(0..9).rfold(0, |cells, index| cells << 9 | u128::from(row(index)))])
    }

    /// The cells as numbers, 0 for a blank.
    pub(crate) fn numbers(&self) -> &[u8; Cell::COUNT] {
        &self.0
    }

    pub(crate) fn from_numbers(numbers: [u8; Cell::COUNT]) -> Self {
        debug_assert!(numbers.iter().all(|&number| number <= 9));
        Self(numbers)
    }

    /// Reads exactly 81 digits and dots.
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; Cell::COUNT] = text.try_into().ok()?;
        let mut board = Self::EMPTY;
        // With no early exit, the loop compiles to vector code.
        let mut are_cells = true;
        for (number, &byte) in board.0.iter_mut().zip(text) {
            *number = if byte == b'.' { 0 } else { byte ^ b'0' };
            are_cells &= *number <= 9;
        }
        are_cells.then_some(board)
    }
}

/// Why a string is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// The string has this many cells, not 81.
    #[error("{0} cells, expected 81")]
    Length(usize),
    /// The string holds this character, which is neither a digit nor a dot.
    #[error("found {0:?}, expected a digit or '.'")]
    Character(char),
}

/// Reads 81 cells in reading order, with `.` or `0` for a blank.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_ascii(text.as_bytes()).ok_or_else(|| {
            let stray = text.chars().find(|&c| c != '.' && !c.is_ascii_digit());
            stray.map_or(Self::Err::Length(text.len()), Self::Err::Character)
        })
    }
}

/// Writes 81 cells in reading order, with `.` for a blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.0.map(|own| if own == 0 { b'.' } else { b'0' + own });
        f.pad(&String::from_utf8_lossy(&symbols))
    }
}
