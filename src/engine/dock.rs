//! Where boards pass between planes and packed form, a whole block of lanes at a time.

use super::bits::{any, array, boxed, transpose};
use super::guess::Guesses;
use super::packed::Packed;
use super::sweep::Boards;
use super::vector::Plane;
use crate::board::{Cell, DigitSet, Unit};

/// A packed board for each lane. Word `w` of lane `i` is word `i / 64` of `self.0[w][i % 64]`, so
/// a transposition turns each bit of the packed form into a plane.
pub(super) struct Dock<P>(Box<[[P; 64]; Packed::WORDS]>);

/// A guess rides in the spare part of the last word, from this bit: nine bits each for its box, its
/// spot and its deferred digits.
const GUESS: usize = 8;

impl<P: Plane> Dock<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(boxed(&[P::ZERO; 64]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Packed {
        let mut packed = Packed(array!(Packed::WORDS, |word| self.0[word][lane % 64]
            .words()[lane / 64]));
        packed.0[Packed::WORDS - 1] &= (1 << GUESS) - 1;
        packed
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, packed: &Packed) {
        for (rows, word) in self.0.iter_mut().zip(packed.0) {
            rows[lane % 64].words_mut()[lane / 64] = word;
        }
    }

    /// The cell that a lane guessed, and the digits that it deferred.
    #[inline(always)]
    pub fn guess(&self, lane: usize) -> (Cell, DigitSet) {
        let guess = self.0[Packed::WORDS - 1][lane % 64].words()[lane / 64] >> GUESS;
        let (index, spot) = (
            guess.trailing_zeros() as usize,
            (guess >> 9).trailing_zeros() as usize,
        );
        (
            Unit::nth_box(index).cells()[spot],
            DigitSet::from_bits((guess >> 18) as u16),
        )
    }

    /// Makes the `guesses`, and replaces the boards in the `fresh` lanes with those `put` here.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(&mut self, boards: &mut Boards<P>, guesses: &Guesses<P>, fresh: P) {
        self.transpose();
        for index in 0..9 {
            let planes = &mut boards.boxes[index];
            for (spot, &cell) in Unit::nth_box(index).cells().iter().enumerate() {
                let [one, two, four, eight] = *self.nibble(cell);
                let low = [!one & !two, one & !two, !one & two, one & two];
                let high = [fresh & !four & !eight, fresh & four, fresh & eight];
                let blank = low[0] & high[0];
                let guessed = guesses.boxes[index] & guesses.spots[spot];
                for digit in 0..9 {
                    let (plane, number) = (&mut planes.candidates[digit][spot], digit + 1);
                    let kept = *plane & !(fresh | guessed & guesses.deferred[digit]);
                    *plane = kept | blank | low[number % 4] & high[number / 4];
                }
                planes.open[spot] = planes.open[spot] & !(fresh | guessed) | blank;
            }
            boards.naked_singles(index);
        }
    }

    /// Packs the closed cells of every lane, and its guess.
    #[cfg_attr(optimised, inline(always))]
    pub fn unload(&mut self, boards: &Boards<P>, guesses: &Guesses<P>) {
        for (index, planes) in boards.boxes.iter().enumerate() {
            for (spot, &cell) in Unit::nth_box(index).cells().iter().enumerate() {
                let is = |number: usize| planes.candidates[number - 1][spot];
                let bits = [
                    any([is(1), is(3), is(5), is(7), is(9)]),
                    any([is(2), is(3), is(6), is(7)]),
                    any([is(4), is(5), is(6), is(7)]),
                    any([is(8), is(9)]),
                ];
                *self.nibble(cell) = array!(4, |bit| bits[bit] & !planes.open[spot]);
            }
        }
        let guess = [guesses.boxes, guesses.spots, guesses.deferred];
        self.0[Packed::WORDS - 1][GUESS..][..27].copy_from_slice(guess.as_flattened());
        self.transpose();
    }

    /// The four planes of a cell, while the dock is transposed.
    #[inline(always)]
    fn nibble(&mut self, cell: Cell) -> &mut [P; 4] {
        let (word, bit) = Packed::place(cell);
        &mut self.0[word].as_chunks_mut().0[bit / 4]
    }

    #[cfg_attr(optimised, inline(always))]
    fn transpose(&mut self) {
        for rows in self.0.iter_mut() {
            transpose(rows);
        }
    }
}
