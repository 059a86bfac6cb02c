//! Propagation in every lane at once, without a branch.

use super::bits::{any, array, at_most_three, boxed, several};
use super::{Marks, Plane, Triads};

/// Boxes in diagonal order, so that each sees the latest changes in its band and stack.
const SWEEP_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// One box of every lane's board.
///
/// A rule only ever takes a whole triad from a digit, or a spot from all other digits. So candidates need not be
/// kept: a digit may stand in each open spot where its triads cross.
#[derive(Clone, Copy)]
pub(super) struct BoxPlanes<P> {
    pub digits: [Triads<P>; 9],
    /// By digit: the lanes in which it is placed, at the only spot where its triads cross.
    pub placed: [P; 9],
    /// By spot: the lanes in which no digit is placed there.
    pub open: [P; 9],
}

/// A board in each lane.
pub(super) struct Boards<P> {
    pub boxes: Box<[BoxPlanes<P>; 9]>,
}

/// What a sweep learnt about each lane.
#[derive(Clone, Copy)]
pub(super) struct Status<P> {
    /// Some digit has no spot in a box. Candidates only ever go, so every later sweep finds that too.
    pub dead: P,
    /// Some cell is open. A lane that is neither dead nor open is solved: of any two boxes, the later was checked
    /// against the final triads of the earlier.
    pub open: P,
    /// The sweep closed a cell.
    pub advanced: P,
}

impl<P: Plane> Boards<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            boxes: boxed(&BoxPlanes {
                digits: [Triads::NONE; 9],
                placed: [P::ZERO; 9],
                open: [P::ZERO; 9],
            }),
        }
    }

    /// Runs four sweeps: fewer would waste time in the transposer, and more would waste it on finished lanes. A
    /// brief run leaves out the first. Full triads and naked singles together cost as much as a sweep, so each runs once.
    #[cfg_attr(optimised, inline(always))]
    pub fn propagate(&mut self, is_brief: bool, marks: &impl Marks) -> Status<P> {
        let mut status = Status {
            dead: P::ZERO,
            open: P::ZERO,
            advanced: P::ZERO,
        };
        for sweep in usize::from(is_brief)..3 {
            for index in SWEEP_ORDER {
                // Only the last sweep's status matters, so these are compiled without it.
                self.hidden_singles(index, marks, &mut { status });
                match sweep {
                    0 => self.full_triads(index),
                    1 => self.naked_singles(index, marks),
                    _ => {}
                }
            }
        }
        for index in SWEEP_ORDER {
            self.hidden_singles(index, marks, &mut status);
        }
        status
    }

    /// For each digit, the lanes in which it may stand in a spot, if that is open.
    #[inline(always)]
    pub fn candidates(&self, index: usize, spot: usize, marks: &impl Marks) -> [P; 9] {
        let digits = &self.boxes[index].digits;
        let crossed = array!(9, |digit| digits[digit].cross_at(spot));
        array!(9, |digit| marks.narrow(crossed[digit], index, digit, spot))
    }

    /// The lanes in which some digit has an odd number of open places in some unit.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_odd_places(&self, marks: &impl Marks) -> P {
        let mut odd = P::ZERO;
        for digit in 0..9 {
            let [mut rows, mut columns] = [[P::ZERO; 9]; 2];
            for (index, planes) in self.boxes.iter().enumerate() {
                let spots = planes.digits[digit].spots(planes.open, marks, index, digit);
                let in_rows = array!(3, |i| spots[3 * i] ^ spots[3 * i + 1] ^ spots[3 * i + 2]);
                for i in 0..3 {
                    let (row, column) = (index / 3 * 3 + i, index % 3 * 3 + i);
                    rows[row] = rows[row] ^ in_rows[i];
                    columns[column] = columns[column] ^ spots[i] ^ spots[3 + i] ^ spots[6 + i];
                }
                odd = odd | in_rows[0] ^ in_rows[1] ^ in_rows[2];
            }
            odd = odd | any(rows) | any(columns);
        }
        odd
    }

    /// Narrows each digit by the boxes in its band and stack, and places it if it has one spot left.
    #[cfg_attr(optimised, inline(always))]
    fn hidden_singles(&mut self, index: usize, marks: &impl Marks, status: &mut Status<P>) {
        let ([left, right], [above, below]) = neighbours(index);
        let mut open = self.boxes[index].open;
        for digit in 0..9 {
            let of = |index: usize| &self.boxes[index].digits[digit];
            let heard = of(index).beside([of(left), of(right)], [of(above), of(below)]);
            let BoxPlanes { digits, placed, .. } = &mut self.boxes[index];
            let free = array!(9, |spot| open[spot] | placed[digit]);
            digits[digit] = Triads::of(heard.spots(free, marks, index, digit));
            let is_placed = digits[digit].are_narrow();
            // Crossing again is cheaper than keeping the spots, where there are only 16 registers.
            let own = digits[digit].within(is_placed);
            open = array!(9, |spot| open[spot] & !own.cross_at(spot));
            status.dead = status.dead | !any(digits[digit].rows);
            status.advanced = status.advanced | is_placed & !placed[digit];
            placed[digit] = is_placed;
        }
        self.boxes[index].open = open;
        status.open = status.open | any(open);
    }

    /// A triad that only three digits can enter needs them all, so they leave the two beside it.
    #[cfg_attr(optimised, inline(always))]
    fn full_triads(&mut self, index: usize) {
        let digits = &mut self.boxes[index].digits;
        let full = Triads {
            rows: array!(3, |i| at_most_three(
                array!(9, |digit| digits[digit].rows[i])
            )),
            columns: array!(3, |i| at_most_three(
                array!(9, |digit| digits[digit].columns[i])
            )),
        };
        for triads in digits {
            *triads = triads.confined(&Triads {
                rows: array!(3, |i| triads.rows[i] & full.rows[i]),
                columns: array!(3, |i| triads.columns[i] & full.columns[i]),
            });
        }
    }

    /// A spot's only candidate gives up its other spots in the box. The next sweep places it.
    #[cfg_attr(optimised, inline(always))]
    fn naked_singles(&mut self, index: usize, marks: &impl Marks) {
        let mut naked = self.boxes[index].open;
        for row in 0..3 {
            for column in 0..3 {
                let spot = 3 * row + column;
                naked[spot] = naked[spot] & !several(self.candidates(index, spot, marks));
            }
        }
        for (digit, triads) in self.boxes[index].digits.iter_mut().enumerate() {
            let own = triads.spots(naked, marks, index, digit);
            *triads = triads.confined(&Triads::of(own));
        }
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
