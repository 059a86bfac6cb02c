//! Cells by their numbers in reading order, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::board::ones;
use crate::puzzle::Shape;

pub(super) type Cell = u16;

const WORDS: usize = Shape::SIDES.end().pow(2).div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells([u64; WORDS]);

impl Cells {
    pub fn of(cells: &[Cell]) -> Self {
        let mut set = Self::default();
        cells
            .iter()
            .for_each(|&cell| set.0[usize::from(cell / 64)] |= 1 << (cell % 64));
        set
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        ones(self.0).map(|cell| cell as Cell)
    }

    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            combine(self.0[word], other.0[word])
        }))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.with(other, u64::bitand)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other, u64::bitor)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }
}
