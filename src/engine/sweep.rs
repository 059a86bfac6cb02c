//! Propagation in every lane at once, without a branch.

use super::bits::{any, array, boxed, several, several9};
use super::vector::Plane;

/// Boxes in diagonal order: each hears the latest news of its band and stack.
const SWEEP_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// One box of every lane's board. Its cells are its nine *spots*.
///
/// ```text
///                    lane 0 1 2 3 4 ...             spots      triads
/// candidates[digit][spot] 1 0 0 1 1 ...            0  1  2  -> rows[0]
///                                                  3  4  5  -> rows[1]
/// Bit i: may the board in lane i                   6  7  8  -> rows[2]
/// have this digit in this spot?                    |  |  |
///                                          columns[0][1][2]
/// ```
#[derive(Clone, Copy)]
pub(super) struct BoxPlanes<P> {
    pub candidates: [[P; 9]; 9],
    /// The spots that had several candidates when the box was last updated.
    pub open: [P; 9],
}

/// The rows and columns of a box in which one digit can stand: all that boxes tell each other.
#[derive(Clone, Copy)]
struct Triads<P> {
    rows: [P; 3],
    columns: [P; 3],
}

impl<P: Plane> Triads<P> {
    #[inline(always)]
    fn of(spots: [P; 9]) -> Self {
        Self {
            rows: array!(3, |row| any(array!(3, |column| spots[3 * row + column]))),
            columns: array!(3, |column| any(array!(3, |row| spots[3 * row + column]))),
        }
    }
}

/// A board in each lane.
pub(super) struct Boards<P> {
    pub boxes: Box<[BoxPlanes<P>; 9]>,
    /// By box, then digit.
    triads: Box<[[Triads<P>; 9]; 9]>,
}

/// What a sweep learnt about each lane.
#[derive(Clone, Copy)]
pub(super) struct Status<P> {
    /// The board has no solution.
    pub dead: P,
    /// Some cell is open. A lane that is neither dead nor open is solved: of any two boxes, the
    /// later was held against the final triads of the earlier.
    pub open: P,
    /// The sweep closed a cell.
    pub advanced: P,
}

impl<P: Plane> Boards<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            boxes: boxed(&BoxPlanes {
                candidates: [[P::ZERO; 9]; 9],
                open: [P::ZERO; 9],
            }),
            triads: boxed(
                &[Triads {
                    rows: [P::ZERO; 3],
                    columns: [P::ZERO; 3],
                }; 9],
            ),
        }
    }

    /// Updates each box once. Candidates only ever go, so a dead lane is found dead by every sweep.
    #[cfg_attr(optimised, inline(always))]
    pub fn sweep(&mut self) -> Status<P> {
        let mut status = Status {
            dead: P::ZERO,
            open: P::ZERO,
            advanced: P::ZERO,
        };
        for index in SWEEP_ORDER {
            let roaming = self.hear_neighbours(index);
            let claimed = self.close_cells(index, &roaming, &mut status);
            status.dead = status.dead | self.clear_rivals(index, &roaming, &claimed);
        }
        status
    }

    /// Keeps a digit in a row of the box only if the band's other two boxes can hold it in the other
    /// two rows, one each; likewise for columns. This one rule is elimination along lines, pointing
    /// and claiming. Returns, for each digit, the lanes in which it still has several spots.
    #[cfg_attr(optimised, inline(always))]
    fn hear_neighbours(&mut self, index: usize) -> [P; 9] {
        let ([left, right], [above, below]) = neighbours(index);
        let triads = &self.triads;
        let mut roaming = [P::ZERO; 9];
        for (digit, spots) in self.boxes[index].candidates.iter_mut().enumerate() {
            let rows = lines_left(triads[left][digit].rows, triads[right][digit].rows);
            let columns = lines_left(triads[above][digit].columns, triads[below][digit].columns);
            *spots = array!(9, |spot| spots[spot] & rows[spot / 3] & columns[spot % 3]);
            let own = Triads::of(*spots);
            roaming[digit] = several(own.rows) | several(own.columns);
        }
        roaming
    }

    /// Closes each spot that has one digit, or that is claimed: the only spot for some digit. Returns the claims.
    #[cfg_attr(optimised, inline(always))]
    fn close_cells(&mut self, index: usize, roaming: &[P; 9], status: &mut Status<P>) -> [P; 9] {
        let planes = &mut self.boxes[index];
        let mut claimed = [P::ZERO; 9];
        for (spot, claimed) in claimed.iter_mut().enumerate() {
            let digits = array!(9, |digit| planes.candidates[digit][spot]);
            let claims = array!(9, |digit| digits[digit] & !roaming[digit]);
            *claimed = any(claims);
            let open = several9(digits) & !*claimed;
            // Either no digit can stand here, or two digits must.
            status.dead = status.dead | !any(digits) | several9(claims);
            status.open = status.open | open;
            status.advanced = status.advanced | planes.open[spot] & !open;
            planes.open[spot] = open;
        }
        claimed
    }

    /// `clear_rivals`, where only cells with one digit have been closed.
    #[inline(always)]
    pub fn naked_singles(&mut self, index: usize) {
        self.clear_rivals(index, &[P::ZERO; 9], &[P::ZERO; 9]);
    }

    /// A claimed spot loses its other digits, and a closed one clears its digit from the open ones; then
    /// the box tells its triads. Returns the lanes in which some digit has no spot.
    #[cfg_attr(optimised, inline(always))]
    fn clear_rivals(&mut self, index: usize, roaming: &[P; 9], claimed: &[P; 9]) -> P {
        let BoxPlanes { candidates, open } = &mut self.boxes[index];
        let mut dead = P::ZERO;
        for ((spots, triads), &roams) in candidates
            .iter_mut()
            .zip(&mut self.triads[index])
            .zip(roaming)
        {
            let left = array!(9, |spot| spots[spot] & !(claimed[spot] & roams));
            let placed = any(array!(9, |spot| left[spot] & !open[spot]));
            *spots = array!(9, |spot| left[spot] & !(placed & open[spot]));
            *triads = Triads::of(*spots);
            dead = dead | !any(triads.rows);
        }
        dead
    }
}

/// The other two boxes of a box's band, and the other two of its stack.
#[inline(always)]
pub(super) fn neighbours(index: usize) -> ([usize; 2], [usize; 2]) {
    let (band, stack) = (index / 3, index % 3);
    (
        array!(2, |i| 3 * band + (stack + 1 + i) % 3),
        array!(2, |i| 3 * ((band + 1 + i) % 3) + stack),
    )
}

/// The lines that a digit may take in a box, given those that it may take in the two boxes in line.
#[inline(always)]
fn lines_left<P: Plane>(a: [P; 3], b: [P; 3]) -> [P; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}
