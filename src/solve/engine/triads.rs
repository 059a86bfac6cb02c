//! The rows and columns of a box in which one digit can stand.

use super::bits::{any, array};
use super::{Marks, Plane};

/// A box's cells are its nine *spots*, and its rows and columns are its *triads*.
///
/// ```text
///    lane 0 1 2 3 4 ...                      0  1  2  -> rows[0]
/// rows[0] 1 0 0 1 1 ...                      3  4  5  -> rows[1]
///                                            6  7  8  -> rows[2]
/// Bit i: may the board in lane i have        |  |  |
/// the digit in the box's top row?    columns[0][1][2]
/// ```
#[derive(Clone, Copy)]
pub(super) struct Triads<P> {
    pub rows: [P; 3],
    pub columns: [P; 3],
}

impl<P: Plane> Triads<P> {
    pub const NONE: Self = Self {
        rows: [P::ZERO; 3],
        columns: [P::ZERO; 3],
    };

    /// The triads that contain any of the `spots`.
    #[inline(always)]
    pub fn of(spots: [P; 9]) -> Self {
        Self {
            rows: array!(3, |row| any(array!(3, |column| spots[3 * row + column]))),
            columns: array!(3, |column| any(array!(3, |row| spots[3 * row + column]))),
        }
    }

    #[inline(always)]
    pub fn cross_at(&self, spot: usize) -> P {
        self.rows[spot / 3] & self.columns[spot % 3]
    }

    /// The lanes in which a digit may stand in each spot of its box, of those in which the spot is `free`.
    #[inline(always)]
    pub fn spots(&self, free: [P; 9], marks: &impl Marks, index: usize, digit: usize) -> [P; 9] {
        let spots = array!(9, |spot| self.cross_at(spot) & free[spot]);
        array!(9, |spot| marks.narrow(spots[spot], index, digit, spot))
    }

    /// The lanes in which the triads cross at one spot or none.
    #[inline(always)]
    pub fn are_narrow(&self) -> P {
        !(P::majority(self.rows) | P::majority(self.columns))
    }

    /// The lanes in which the triads cross in one row or one column at most.
    #[inline(always)]
    pub fn are_in_line(&self) -> P {
        !(P::majority(self.rows) & P::majority(self.columns))
    }

    /// The triads left if the digit must be in the `needed` ones. Needing two rows or two columns leaves no spot.
    #[inline(always)]
    pub fn confined(self, needed: &Self) -> Self {
        Self {
            rows: lines_kept(self.rows, needed.rows),
            columns: lines_kept(self.columns, needed.columns),
        }
    }

    /// Keeps the triads in `lanes`. In the other lanes they cross nowhere.
    #[inline(always)]
    pub fn within(self, lanes: P) -> Self {
        Self {
            rows: array!(3, |i| self.rows[i] & lanes),
            ..self
        }
    }

    /// Restores every triad in `lanes`, and leaves the other lanes as they are.
    #[inline(always)]
    pub fn reset(self, lanes: P) -> Self {
        Self {
            rows: array!(3, |i| self.rows[i] | lanes),
            columns: array!(3, |i| self.columns[i] | lanes),
        }
    }

    /// Keeps a row only if the band's other two boxes can hold the digit in the other two rows, one each;
    /// likewise for columns. This one rule is elimination along lines, pointing and claiming.
    #[inline(always)]
    pub fn beside(&self, [left, right]: [&Self; 2], [above, below]: [&Self; 2]) -> Self {
        Self {
            rows: lines_left(self.rows, left.rows, right.rows),
            columns: lines_left(self.columns, above.columns, below.columns),
        }
    }
}

#[inline(always)]
fn lines_left<P: Plane>(own: [P; 3], a: [P; 3], b: [P; 3]) -> [P; 3] {
    [
        own[0] & (a[1] & b[2] | a[2] & b[1]),
        own[1] & (a[0] & b[2] | a[2] & b[0]),
        own[2] & (a[0] & b[1] | a[1] & b[0]),
    ]
}

#[inline(always)]
fn lines_kept<P: Plane>(own: [P; 3], [a, b, c]: [P; 3]) -> [P; 3] {
    [own[0] & !(b | c), own[1] & !(c | a), own[2] & !(a | b)]
}
