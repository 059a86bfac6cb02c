//! Branching in every lane at once: which cell, and which of its digits.

use super::bits::{add, any, array, count3, count9};
use super::sweep::{Boards, neighbours};
use super::vector::Plane;

/// A plane for each cell, by box and then spot.
type ByCell<P> = [[P; 9]; 9];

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

    /// Guesses, in each of `lanes`, the first cell in reading order that is still `running`.
    #[inline(always)]
    pub fn at_first(running: &ByCell<P>, lanes: P, boards: &Boards<P>) -> Self {
        let mut guesses = Self::NONE;
        let mut looking = lanes;
        for row in 0..9 {
            for column in 0..9 {
                let (index, spot) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
                let here = running[index][spot] & looking;
                guesses.boxes[index] = guesses.boxes[index] | here;
                guesses.spots[spot] = guesses.spots[spot] | here;
                looking = looking ^ here;
            }
        }
        let mut has_lower = P::ZERO;
        for digit in 0..9 {
            let mut has = P::ZERO;
            for (planes, in_box) in boards.boxes.iter().zip(guesses.boxes) {
                let spots = &planes.candidates[digit];
                has = has | in_box & any(array!(9, |spot| spots[spot] & guesses.spots[spot]));
            }
            guesses.deferred[digit] = has & has_lower;
            has_lower = has_lower | has;
        }
        guesses
    }
}

/// How good each cell is to guess, as a number whose highest bit comes first: few candidates, then
/// many open cells among the 16 peers that share just one unit with it.
///
/// Leaving out the four peers that share two units saves a fifth of the guesses on hard puzzles.
pub(super) struct Merits<P>([ByCell<P>; 7]);

impl<P: Plane> Merits<P> {
    pub const EMPTY: Self = Self([[[P::ZERO; 9]; 9]; 7]);

    /// Keeps in the `running` only the cells of the greatest merit in each lane.
    #[inline(always)]
    pub fn keep_best(&mut self, running: &mut ByCell<P>, boards: &Boards<P>) {
        self.measure(boards);
        for bit in &self.0 {
            prefer(running, bit);
        }
    }

    #[inline(always)]
    fn measure(&mut self, boards: &Boards<P>) {
        let (mut in_rows, mut in_columns) = ([[[P::ZERO; 2]; 3]; 9], [[[P::ZERO; 2]; 3]; 9]);
        for (index, planes) in boards.boxes.iter().enumerate() {
            in_rows[index] = array!(3, |row| count3(array!(3, |i| planes.open[3 * row + i])));
            in_columns[index] = array!(3, |column| count3(
                array!(3, |i| planes.open[3 * i + column])
            ));
        }
        for (index, planes) in boards.boxes.iter().enumerate() {
            let ([left, right], [above, below]) = neighbours(index);
            // The rest of the cell's row, and the box's other two rows ...
            let across: [[P; 4]; 3] = array!(3, |row| {
                let outside: [P; 3] = add(&in_rows[left][row], &in_rows[right][row]);
                let inside: [P; 3] = add(
                    &in_rows[index][(row + 1) % 3],
                    &in_rows[index][(row + 2) % 3],
                );
                add(&outside, &inside)
            });
            // ... and the rest of its column, less the column within the box (3 - n is !n).
            let down: [[P; 4]; 3] = array!(3, |column| {
                let outside: [P; 3] = add(&in_columns[above][column], &in_columns[below][column]);
                add(&outside, &array!(2, |bit| !in_columns[index][column][bit]))
            });
            for spot in 0..9 {
                let peers: [P; 5] = add(&across[spot / 3], &down[spot % 3]);
                let [odd, _, four, eight] =
                    count9(array!(9, |digit| planes.candidates[digit][spot]));
                let merit = [
                    !(four | eight),
                    !odd,
                    peers[4],
                    peers[3],
                    peers[2],
                    peers[1],
                    peers[0],
                ];
                for (bit, plane) in self.0.iter_mut().zip(merit) {
                    bit[index][spot] = plane;
                }
            }
        }
    }
}

/// In each lane where some cell that is `running` has the `bit`, keeps only those that do.
#[inline(always)]
fn prefer<P: Plane>(running: &mut ByCell<P>, bit: &ByCell<P>) {
    let (running, bit) = (running.as_flattened_mut(), bit.as_flattened());
    let mut some_has_it = P::ZERO;
    for (&running, &bit) in running.iter().zip(bit) {
        some_has_it = some_has_it | running & bit;
    }
    for (running, &bit) in running.iter_mut().zip(bit) {
        *running = *running & !(some_has_it & !bit);
    }
}

/// Keeps the cells with the fewest candidates. [`Merits`] ranks only two and three, which is not
/// enough where there are pencil marks and hardly a clue.
#[inline(always)]
pub(super) fn keep_fewest<P: Plane>(running: &mut ByCell<P>, boards: &Boards<P>) {
    let mut lacks = [[[P::ZERO; 9]; 9]; 4];
    for (index, planes) in boards.boxes.iter().enumerate() {
        for spot in 0..9 {
            let count = count9(array!(9, |digit| planes.candidates[digit][spot]));
            for (lacks, bit) in lacks.iter_mut().zip(count) {
                lacks[index][spot] = !bit;
            }
        }
    }
    for bit in lacks.iter().rev() {
        prefer(running, bit);
    }
}
