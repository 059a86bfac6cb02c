//! Small sets, each in one number.

use std::ops::Range;

use super::geometry::{Unit, units};
use crate::grid::Values;
pub use crate::grid::bit_set::members;

/// Some of the cells of a unit, or of the units of a family, a bit for each.
pub type Mask = u32;

/// Whether exactly one bit is set.
pub fn is_one(mask: impl Into<Mask>) -> bool {
    let mask = mask.into();
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

/// Which items pass a test.
pub fn mask_where<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Mask {
    (0..items.len()).fold(0, |set, i| set | Mask::from(test(items[i])) << i)
}

/// Which of these units pass a test. They must be no more than a mask has bits.
pub fn units_where(range: Range<u16>, test: impl Fn(Unit) -> bool) -> Mask {
    let numbered = units(range).enumerate();
    numbered.fold(0, |set, (i, unit)| set | Mask::from(test(unit)) << i)
}

/// The units of a range that a mask stands for.
pub fn units_in(range: &Range<u16>, mask: Mask) -> impl Iterator<Item = Unit> {
    members(mask).map(|index| Unit(range.start + index as u16))
}

/// The digits that any of these sets has.
pub fn union(sets: impl IntoIterator<Item = Values>) -> Values {
    sets.into_iter().fold(Values::NONE, |all, set| all | set)
}
