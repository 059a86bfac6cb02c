//! Boards to and from arrays of numbers, with 0 for a blank.

use super::{Board, Cell};

/// A number above 9, in an array that was to be a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {number} at {cell}, expected a digit, or 0 for a blank")]
#[non_exhaustive]
pub struct NoSuchDigit {
    /// The first cell with a number above 9.
    pub cell: Cell,
    /// The number.
    pub number: u8,
}

/// In reading order, with 0 for a blank.
///
/// ```
/// use ninefold::Board;
///
/// assert_eq!(Board::try_from([0; 81]), Ok(Board::EMPTY));
/// assert!(Board::try_from([10; 81]).is_err());
/// assert_eq!(<[u8; 81]>::from(Board::EMPTY), [0; 81]);
/// ```
impl TryFrom<[u8; 81]> for Board {
    type Error = NoSuchDigit;

    fn try_from(numbers: [u8; 81]) -> Result<Self, NoSuchDigit> {
        match Cell::all().zip(numbers).find(|&(_, number)| number > 9) {
            Some((cell, number)) => Err(NoSuchDigit { cell, number }),
            None => Ok(Self::from_numbers(numbers)),
        }
    }
}

/// Row by row, with 0 for a blank.
///
/// ```
/// let mut rows = [[0; 9]; 9];
/// rows[1][0] = 5;
/// let solved: [[u8; 9]; 9] = ninefold::solve(&rows.try_into()?).unwrap().into();
/// assert_eq!(solved[1][..3], [5, 4, 6]);
/// # Ok::<(), ninefold::NoSuchDigit>(())
/// ```
impl TryFrom<[[u8; 9]; 9]> for Board {
    type Error = NoSuchDigit;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, NoSuchDigit> {
        std::array::from_fn::<u8, 81, _>(|cell| rows[cell / 9][cell % 9]).try_into()
    }
}

impl From<Board> for [[u8; 9]; 9] {
    fn from(board: Board) -> Self {
        std::array::from_fn(|row| board.numbers().as_chunks().0[row])
    }
}
