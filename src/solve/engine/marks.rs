//! Pencil marks, which hold in every lane.

use super::Plane;
use super::bits::array;
use crate::grid::{Candidates, Unit};

/// What limits the candidates, besides the rules. The search is compiled for each kind.
pub(super) trait Marks {
    const ARE_SOME: bool;

    /// The `lanes` if the digit is marked in this spot of this box, or else none.
    fn narrow<P: Plane>(&self, lanes: P, index: usize, digit: usize, spot: usize) -> P;
}

pub(super) struct Unmarked;

impl Marks for Unmarked {
    const ARE_SOME: bool = false;

    #[inline(always)]
    fn narrow<P: Plane>(&self, lanes: P, _: usize, _: usize, _: usize) -> P {
        lanes
    }
}

/// By box, digit and spot: all ones if the digit may stand there.
pub(super) struct Marked([[[u64; 9]; 9]; 9]);

impl Marked {
    pub fn new(marks: &Candidates) -> Self {
        let allows = |index, digit, spot: usize| {
            marks[Unit::nth_box(index).cells()[spot]].bits() >> digit & 1u16
        };
        Self(array!(9, |index| array!(9, |digit| array!(9, |spot| {
            u64::from(allows(index, digit, spot)).wrapping_neg()
        }))))
    }
}

impl Marks for Marked {
    const ARE_SOME: bool = true;

    #[inline(always)]
    fn narrow<P: Plane>(&self, lanes: P, index: usize, digit: usize, spot: usize) -> P {
        lanes & P::splat(self.0[index][digit][spot])
    }
}
