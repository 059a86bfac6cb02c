//! One puzzle's pencil marks, in every lane. A stacked board has only its closed cells, so they are
//! applied afresh to each that is loaded.

use super::bits::array;
use super::sweep::Boards;
use super::vector::Plane;
use crate::board::{Candidates, Unit};

/// By box, digit and spot: all ones if the digit may stand there.
pub(super) struct Marks([[[u64; 9]; 9]; 9]);

impl Marks {
    pub fn new(marks: &Candidates) -> Self {
        let allows = |index, digit, spot: usize| {
            marks[Unit::nth_box(index).cells()[spot]].bits() >> digit & 1u16
        };
        Self(array!(9, |index| array!(9, |digit| array!(9, |spot| {
            u64::from(allows(index, digit, spot)).wrapping_neg()
        }))))
    }

    #[inline(always)]
    pub fn apply<P: Plane>(&self, boards: &mut Boards<P>) {
        for (index, own) in self.0.iter().enumerate() {
            let planes = boards.boxes[index].candidates.as_flattened_mut();
            for (plane, &allowed) in planes.iter_mut().zip(own.as_flattened()) {
                *plane = *plane & P::splat(allowed);
            }
            boards.naked_singles(index);
        }
    }
}
