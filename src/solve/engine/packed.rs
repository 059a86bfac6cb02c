//! Boards at four bits a cell: the form in which they wait on a stack and pass to and from planes.

use crate::grid::{Board, Cell, Digit};

/// A board in six words. Each word holds 16 cells, so that packing is a shift and an or:
///
/// ```text
/// byte of word w       7    6    5    4    3    2    1    0
/// high nibble: 16w +  15   14   13   12   11   10    9    8
/// low nibble:  16w +   7    6    5    4    3    2    1    0
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct Packed(pub [u64; Packed::WORDS]);

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl Packed {
    pub const WORDS: usize = 6;
    /// Where four bits of the last word count how often the weight has been doubled.
    pub const DOUBLINGS: usize = 4;

    /// How many solutions of the puzzle each of this board's stands for.
    #[inline(always)]
    pub fn weight(&self) -> u64 {
        1 << (self.0[Self::WORDS - 1] >> Self::DOUBLINGS & 0xf)
    }

    /// The word that holds `cell`, and the lowest of its four bits there.
    #[inline(always)]
    pub const fn place(cell: Cell) -> (usize, usize) {
        let index = cell.index();
        (index / 16, index % 8 * 8 + index / 8 % 2 * 4)
    }

    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let (eights, last) = board.numbers().as_chunks::<8>();
        let mut words = [u64::from(last[0]); Self::WORDS];
        for (word, pair) in words.iter_mut().zip(eights.chunks_exact(2)) {
            *word = u64::from_le_bytes(pair[0]) | u64::from_le_bytes(pair[1]) << 4;
        }
        Self(words)
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let mut numbers = [0; Cell::COUNT];
        let (eights, last) = numbers.as_chunks_mut::<8>();
        for (word, pair) in self.0.iter().zip(eights.chunks_exact_mut(2)) {
            pair[0] = (word & LOW_NIBBLES).to_le_bytes();
            pair[1] = (word >> 4 & LOW_NIBBLES).to_le_bytes();
        }
        last[0] = self.0[Self::WORDS - 1] as u8 & 0xf;
        Board::from_numbers(numbers)
    }

    /// Writes `digit` in a cell.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, digit: Digit) {
        let (word, bit) = Self::place(cell);
        self.0[word] = self.0[word] & !(0xf << bit) | u64::from(digit.get()) << bit;
    }
}
