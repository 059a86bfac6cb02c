//! Where boards pass between planes and packed form, a whole block of lanes at a time.

use super::bits::{any, array, binary, boxed, transpose};
use super::sweep::{Boards, BoxPlanes};
use super::{Guesses, Packed, Plane, Triads};
use crate::grid::{Cell, DigitSet, Unit};

/// A packed board for each lane. Word `w` of lane `i` is word `i / 64` of `self.0[w][i % 64]`, so
/// a transposition turns each bit of the packed form into a plane.
pub(super) struct Transposer<P>(Box<[[P; 64]; Packed::WORDS]>);

/// A guess is stored in the spare bits of the last word, at these offsets.
const BOXES: usize = 8;
const ROWS: usize = BOXES + 9;
const COLUMNS: usize = ROWS + 3;
const OTHERS: usize = COLUMNS + 3;

impl<P: Plane> Transposer<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(boxed(&[P::ZERO; 64]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Packed {
        let (row, word) = (lane % 64, lane / 64);
        Packed(array!(Packed::WORDS, |i| self.0[i][row].words()[word]))
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, packed: &Packed) {
        for (rows, word) in self.0.iter_mut().zip(packed.0) {
            rows[lane % 64].words_mut()[lane / 64] = word;
        }
    }

    /// The cell that a lane guessed, and its digits after the second.
    #[inline(always)]
    pub fn guess(&self, lane: usize) -> (Cell, DigitSet) {
        let guess = self.get(lane).0[Packed::WORDS - 1];
        let first_from = |offset: usize| (guess >> offset).trailing_zeros() as usize;
        let spot = 3 * first_from(ROWS) + first_from(COLUMNS);
        let cell = Unit::nth_box(first_from(BOXES)).cells()[spot];
        (cell, DigitSet::from_bits((guess >> OTHERS) as u16))
    }

    /// Loads every lane's packed board into `boards`, with its guess's first digit in place of the second. The
    /// `fresh` lanes, whose boards were `put` here, also have their candidates reset.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(&mut self, boards: &mut Boards<P>, guesses: &Guesses<P>, fresh: P) {
        self.transpose();
        let change = array!(4, |bit| guesses.first[bit] ^ guesses.second[bit]);
        let mut given = [[P::ZERO; 9]; 9];
        for (index, planes) in boards.boxes.iter_mut().enumerate() {
            for row in 0..3 {
                for column in 0..3 {
                    let spot = 3 * row + column;
                    let (nibble, here) = (self.nibble(index, spot), guesses.at(index, spot));
                    let [one, two, four, eight] = array!(4, |bit| nibble[bit] ^ here & change[bit]);
                    let low = [!one & !two, one & !two, !one & two, one & two];
                    let high = [!four & !eight, four, eight];
                    for (number, spots) in (1..).zip(&mut given) {
                        spots[spot] = low[number % 4] & high[number / 4];
                    }
                    planes.open[spot] = low[0] & high[0];
                }
            }
            for (digit, &spots) in given.iter().enumerate() {
                let given = Triads::of(spots);
                planes.digits[digit] = planes.digits[digit].reset(fresh).confined(&given);
                planes.placed[digit] = any(given.rows);
            }
        }
    }

    /// Packs the closed cells of every lane, with the second digit of its guess: the branch that is to wait.
    #[cfg_attr(optimised, inline(always))]
    pub fn unload(&mut self, boards: &Boards<P>, guesses: &Guesses<P>) {
        for (index, BoxPlanes { digits, placed, .. }) in boards.boxes.iter().enumerate() {
            for row in 0..3 {
                let in_row = array!(9, |digit| placed[digit] & digits[digit].rows[row]);
                for column in 0..3 {
                    let spot = 3 * row + column;
                    let closed = binary(array!(9, |i| in_row[i] & digits[i].columns[column]));
                    let here = guesses.at(index, spot);
                    *self.nibble(index, spot) =
                        array!(4, |bit| closed[bit] | here & guesses.second[bit]);
                }
            }
        }
        let last = &mut self.0[Packed::WORDS - 1];
        last[BOXES..ROWS].copy_from_slice(&guesses.boxes);
        last[ROWS..COLUMNS].copy_from_slice(&guesses.spot.rows);
        last[COLUMNS..OTHERS].copy_from_slice(&guesses.spot.columns);
        last[OTHERS..][..9].copy_from_slice(&guesses.others);
        self.transpose();
    }

    /// Doubles the weight of those of `lanes` that have room for it, and returns them. It is for use before `unload`.
    #[inline(always)]
    pub fn double(&mut self, lanes: P) -> P {
        let bits = &mut self.0[Packed::WORDS - 1][Packed::DOUBLINGS..BOXES];
        let lanes = lanes & !bits[3];
        let mut carry = lanes;
        for bit in bits {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        lanes
    }

    /// The four planes of a cell, while the transposer is transposed.
    #[inline(always)]
    fn nibble(&mut self, index: usize, spot: usize) -> &mut [P; 4] {
        let (word, bit) = Packed::place(Unit::nth_box(index).cells()[spot]);
        &mut self.0[word].as_chunks_mut().0[bit / 4]
    }

    #[cfg_attr(optimised, inline(always))]
    fn transpose(&mut self) {
        for rows in self.0.iter_mut() {
            transpose(rows);
        }
    }
}
