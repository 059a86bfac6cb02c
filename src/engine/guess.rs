//! Branching in every lane at once: which cell, and which of its digits.

use super::bits::{add, any, array, count3, count9, several};
use super::sweep::{Boards, neighbours};
use super::vector::Plane;

/// A guess in each of some lanes: the cell keeps its lowest digit.
pub(super) struct Guesses<P> {
    /// A lane is set in the one box, and the one spot, of its cell.
    pub boxes: [P; 9],
    pub spots: [P; 9],
    /// The cell's other digits, which remain to be tried.
    pub deferred: [P; 9],
}

impl<P: Plane> Guesses<P> {
    pub const NONE: Self = Self {
        boxes: [P::ZERO; 9],
        spots: [P::ZERO; 9],
        deferred: [P::ZERO; 9],
    };

    /// Guesses, in each of `lanes`, the first cell in reading order that is open.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_first(lanes: P, boards: &Boards<P>) -> Self {
        let (mut guesses, mut looking) = (Self::NONE, lanes);
        for row in 0..9 {
            for column in 0..9 {
                let (index, spot) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
                guesses.take(index, spot, boards.boxes[index].open[spot], &mut looking);
            }
        }
        guesses.with_digits(boards)
    }

    /// Guesses, in each of `lanes`, the open cell of the greatest merit: few candidates, then many open
    /// cells among the 16 peers that share just one unit with it. Leaving out the four peers that share
    /// two saves a fifth of the guesses on hard puzzles.
    ///
    /// Only two and three candidates are ranked, unless the count is to be `EXACT`. That is needed where
    /// there are pencil marks and hardly a clue.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_best<const EXACT: bool>(lanes: P, boards: &Boards<P>) -> Self {
        // The merit to beat, lowest bit first, and the cells that beat the one before them.
        let (mut best, mut leads, mut has_none) = ([P::ZERO; 9], [[P::ZERO; 9]; 9], lanes);
        let peers = OpenPeers::new(boards);
        for (index, planes) in boards.boxes.iter().enumerate() {
            let (across, down) = peers.of_box(index);
            for spot in 0..9 {
                let [a, b, c, d, e]: [P; 5] = add(&across[spot / 3], &down[spot % 3]);
                let [one, two, four, eight] =
                    count9(array!(9, |digit| planes.candidates[digit][spot]));
                let merit = match EXACT {
                    true => [a, b, c, d, e, !one, !two, !four, !eight],
                    false => [a, b, c, d, e, !one, !(four | eight), P::ZERO, P::ZERO],
                };
                let mut is_greater = P::ZERO;
                for bit in 0..9 {
                    is_greater = several([merit[bit], !best[bit], is_greater]);
                }
                let lead = planes.open[spot] & (is_greater | has_none);
                best = array!(9, |bit| merit[bit] & lead | best[bit] & !lead);
                (leads[index][spot], has_none) = (lead, has_none & !lead);
            }
        }
        let (mut guesses, mut looking) = (Self::NONE, lanes);
        for index in (0..9).rev() {
            for spot in (0..9).rev() {
                guesses.take(index, spot, leads[index][spot], &mut looking);
            }
        }
        guesses.with_digits(boards)
    }

    /// Takes a cell in those of `lanes` that are still `looking` for one.
    #[inline(always)]
    fn take(&mut self, index: usize, spot: usize, lanes: P, looking: &mut P) {
        let here = lanes & *looking;
        self.boxes[index] = self.boxes[index] | here;
        self.spots[spot] = self.spots[spot] | here;
        *looking = *looking ^ here;
    }

    #[cfg_attr(optimised, inline(always))]
    fn with_digits(mut self, boards: &Boards<P>) -> Self {
        let mut has_lower = P::ZERO;
        for digit in 0..9 {
            let mut has = P::ZERO;
            for (planes, in_box) in boards.boxes.iter().zip(self.boxes) {
                let spots = &planes.candidates[digit];
                has = has | in_box & any(array!(9, |spot| spots[spot] & self.spots[spot]));
            }
            self.deferred[digit] = has & has_lower;
            has_lower = has_lower | has;
        }
        self
    }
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
        for (index, planes) in boards.boxes.iter().enumerate() {
            counts.in_rows[index] =
                array!(3, |row| count3(array!(3, |i| planes.open[3 * row + i])));
            counts.in_columns[index] = array!(3, |column| count3(
                array!(3, |i| planes.open[3 * i + column])
            ));
        }
        counts
    }

    /// Numbers for a box's rows and for its columns, which add up to a cell's open peers, plus three.
    #[cfg_attr(optimised, inline(always))]
    fn of_box(&self, index: usize) -> ([[P; 4]; 3], [[P; 4]; 3]) {
        let (
            Self {
                in_rows,
                in_columns,
            },
            ([left, right], [above, below]),
        ) = (self, neighbours(index));
        // The rest of the cell's row, and the box's other two rows ...
        let across = array!(3, |row| {
            let outside: [P; 3] = add(&in_rows[left][row], &in_rows[right][row]);
            let inside: [P; 3] = add(
                &in_rows[index][(row + 1) % 3],
                &in_rows[index][(row + 2) % 3],
            );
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
