//! Branching in every lane at once: which cell, and which of its digits.

use super::bits::{add, any, array, binary, count3, count9, exceeds};
use super::sweep::{Boards, BoxPlanes, neighbours};
use super::{Marks, Plane, Triads};

/// A cell in each of some lanes, and its digits. Propagation may have left it only one, or none.
pub(super) struct Guesses<P> {
    /// A lane is set in the one box, row and column of its cell.
    pub boxes: [P; 9],
    pub spot: Triads<P>,
    /// The lowest digit, which the lane tries, and the next, as numbers.
    pub first: [P; 4],
    pub second: [P; 4],
    /// For each of the cell's remaining digits, the lanes that have it.
    pub others: [P; 9],
    /// Of the lanes that guess at their best cell, those in which no open cell has more than two candidates.
    pub bivalue: P,
}

impl<P: Plane> Guesses<P> {
    pub const NONE: Self = Self {
        boxes: [P::ZERO; 9],
        spot: Triads::NONE,
        first: [P::ZERO; 4],
        second: [P::ZERO; 4],
        others: [P::ZERO; 9],
        bivalue: P::ZERO,
    };

    /// The lanes that guess in this spot of this box.
    #[inline(always)]
    pub fn at(&self, index: usize, spot: usize) -> P {
        self.boxes[index] & self.spot.cross_at(spot)
    }

    /// Guesses, in each of `lanes`, the first cell in reading order that is open.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_first(lanes: P, boards: &Boards<P>, marks: &impl Marks) -> Self {
        let (mut guesses, mut looking) = (Self::NONE, lanes);
        for row in 0..9 {
            for column in 0..9 {
                let (index, spot) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
                guesses.take(index, spot, boards.boxes[index].open[spot], &mut looking);
            }
        }
        guesses.with_digits(boards, marks)
    }

    /// Guesses, in each of `lanes`, the open cell of the greatest merit: few candidates, then many open
    /// cells among the 16 peers that share just one unit with it. Leaving out the four peers that share
    /// two saves a fifth of the guesses on hard puzzles.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_best<M: Marks>(lanes: P, boards: &Boards<P>, marks: &M) -> Self {
        // The merit to beat, and the cells that beat all before them.
        let (mut best, mut leads, mut has_none) = ([P::ZERO; 9], [[P::ZERO; 9]; 9], lanes);
        let (peers, mut bivalue) = (OpenPeers::new(boards), lanes);
        for (index, planes) in boards.boxes.iter().enumerate() {
            let (across, down) = peers.of_box(index);
            let in_line = array!(9, |digit| planes.digits[digit].are_in_line());
            for (row, across) in across.iter().enumerate() {
                for (column, down) in down.iter().enumerate() {
                    let spot = 3 * row + column;
                    let [a, b, c, d, e]: [P; 5] = add(across, down);
                    let candidates = boards.candidates(index, spot, marks);
                    let count @ [one, two, four, eight] = count9(candidates);
                    let is_weak = any(array!(9, |digit| candidates[digit] & in_line[digit]));
                    let [f, g, h, i] = rank::<P, M>(count, is_weak);
                    bivalue = bivalue & !(planes.open[spot] & (one & two | four | eight));
                    let merit = [a, b, c, d, e, f, g, h, i];
                    let bits = if M::ARE_SOME { 9 } else { 7 };
                    let lead =
                        planes.open[spot] & (exceeds(&merit[..bits], &best[..bits]) | has_none);
                    best = array!(9, |bit| merit[bit] & lead | best[bit] & !lead);
                    (leads[index][spot], has_none) = (lead, has_none & !lead);
                }
            }
        }
        let (mut guesses, mut looking) = (Self::NONE, lanes);
        guesses.bivalue = bivalue;
        for index in (0..9).rev() {
            for spot in (0..9).rev() {
                guesses.take(index, spot, leads[index][spot], &mut looking);
            }
        }
        guesses.with_digits(boards, marks)
    }

    /// Takes a cell in those of `lanes` that are still `looking` for one.
    #[inline(always)]
    fn take(&mut self, index: usize, spot: usize, lanes: P, looking: &mut P) {
        let (here, Triads { rows, columns }) = (lanes & *looking, &mut self.spot);
        self.boxes[index] = self.boxes[index] | here;
        rows[spot / 3] = rows[spot / 3] | here;
        columns[spot % 3] = columns[spot % 3] | here;
        *looking = *looking ^ here;
    }

    #[cfg_attr(optimised, inline(always))]
    fn with_digits<M: Marks>(mut self, boards: &Boards<P>, marks: &M) -> Self {
        for (digit, has) in self.others.iter_mut().enumerate() {
            for (index, planes) in boards.boxes.iter().enumerate() {
                let Triads { rows, columns } = &planes.digits[digit];
                let in_row = any(array!(3, |i| rows[i] & self.spot.rows[i]));
                let in_column = any(array!(3, |i| columns[i] & self.spot.columns[i]));
                *has = *has | self.boxes[index] & in_row & in_column;
            }
        }
        for cell in (0..81).filter(|_| M::ARE_SOME) {
            let (index, spot) = (cell / 9, cell % 9);
            let here = self.at(index, spot);
            self.others = array!(9, |digit| self.others[digit]
                & (!here | marks.narrow(here, index, digit, spot)));
        }
        self.first = take_lowest(&mut self.others);
        self.second = take_lowest(&mut self.others);
        self
    }
}

/// A number that is greater for a cell with fewer candidates. A digit that the box already confines to a line takes
/// less from other boxes when it is placed, so a cell with any such `is_weak`, and counts as having one more.
#[inline(always)]
fn rank<P: Plane, M: Marks>([one, two, four, eight]: [P; 4], is_weak: P) -> [P; 4] {
    // A puzzle of pencil marks has few clues, so large counts must be told apart too.
    if M::ARE_SOME {
        return [!one, !two, !four, !eight];
    }
    let few = !(four | eight);
    // Four ranks, best first: at most one candidate, two, three, more.
    let low = few & (!two | one ^ is_weak);
    let high = few & !(two & (one | is_weak));
    [low, high, P::ZERO, P::ZERO]
}

#[inline(always)]
fn take_lowest<P: Plane>(digits: &mut [P; 9]) -> [P; 4] {
    let mut has_lower = P::ZERO;
    binary(array!(9, |digit| {
        let lowest = digits[digit] & !has_lower;
        (has_lower, digits[digit]) = (has_lower | lowest, digits[digit] ^ lowest);
        lowest
    }))
}

/// How many cells are open in each triad, by box.
struct OpenPeers<P> {
    in_rows: [[[P; 2]; 3]; 9],
    in_columns: [[[P; 2]; 3]; 9],
}

impl<P: Plane> OpenPeers<P> {
    #[inline(always)]
    fn new(boards: &Boards<P>) -> Self {
        let mut counts = Self {
            in_rows: [[[P::ZERO; 2]; 3]; 9],
            in_columns: [[[P::ZERO; 2]; 3]; 9],
        };
        for (index, BoxPlanes { open, .. }) in boards.boxes.iter().enumerate() {
            counts.in_rows[index] = array!(3, |i| count3(array!(3, |j| open[3 * i + j])));
            counts.in_columns[index] = array!(3, |j| count3(array!(3, |i| open[3 * i + j])));
        }
        counts
    }

    /// Numbers for a box's rows and for its columns, which add up to a cell's open peers, plus three.
    #[cfg_attr(optimised, inline(always))]
    fn of_box(&self, index: usize) -> ([[P; 4]; 3], [[P; 4]; 3]) {
        let (in_rows, in_columns) = (&self.in_rows, &self.in_columns);
        let ([left, right], [above, below]) = neighbours(index);
        // The rest of the cell's row, and the box's other two rows ...
        let across = array!(3, |row| {
            let outside: [P; 3] = add(&in_rows[left][row], &in_rows[right][row]);
            let own = &in_rows[index];
            let inside: [P; 3] = add(&own[(row + 1) % 3], &own[(row + 2) % 3]);
            add(&outside, &inside)
        });
        // ... and the rest of its column, less the column within the box (3 - n is !n).
        let down = array!(3, |column| {
            let outside: [P; 3] = add(&in_columns[above][column], &in_columns[below][column]);
            add(&outside, &array!(2, |bit| !in_columns[index][column][bit]))
        });
        (across, down)
    }
}
