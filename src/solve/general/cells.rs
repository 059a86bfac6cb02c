//! Cells by their numbers in reading order, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::grid::Shape;
use crate::grid::board::ones;

pub(super) type Cell = u16;

/// Enough for 9×9, and for the largest board.
pub(super) const FEW_WORDS: usize = 2;
pub(super) const MOST_WORDS: usize = Shape::MOST_CELLS / 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, u64::bitor) == 0
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        ones(self.0).map(|cell| cell as Cell)
    }

    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let word = |index: usize| combine(self.0[index], other.0[index]);
        Self(std::array::from_fn(word))
    }
}

impl<const WORDS: usize> FromIterator<Cell> for Cells<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.with(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other, u64::bitor)
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }
}
