//! Cells by their numbers in reading order, and sets of them of any width.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell(pub u16);

impl Cell {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) trait CellSet:
    Copy
    + Debug
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + From<Cell>
    + FromIterator<Cell>
    + FromIterator<Self>
{
    const EMPTY: Self;

    fn len(self) -> usize;
    fn contains(self, cell: Cell) -> bool;
    /// Its cells, in reading order.
    fn iter(self) -> impl Iterator<Item = Cell> + Clone;
    /// Those of its cells that come after `cell`.
    fn after(self, cell: Cell) -> Self;

    #[inline]
    fn of(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// Its cell, if it holds exactly one.
    #[inline]
    fn single(self) -> Option<Cell> {
        let mut cells = self.iter();
        cells.next().filter(|_| cells.next().is_none())
    }
}

/// A bit for each of 128 × `WORDS` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const WORDS: usize>(pub [u128; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    #[inline]
    fn with(self, other: Self, combine: impl Fn(u128, u128) -> u128) -> Self {
        Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }

    #[inline]
    fn word_of(cell: Cell) -> usize {
        cell.index() / 128 % WORDS
    }
}

impl<const WORDS: usize> CellSet for Bits<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn contains(self, cell: Cell) -> bool {
        self.0[Self::word_of(cell)] >> (cell.0 % 128) & 1 == 1
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word = (word + 1 < WORDS).then_some(word + 1)?;
                rest = self.0[word];
            }
            let cell = Cell(128 * word as u16 + rest.trailing_zeros() as u16);
            rest &= rest - 1;
            Some(cell)
        })
    }

    #[inline]
    fn after(mut self, cell: Cell) -> Self {
        self.0[..Self::word_of(cell)].fill(0);
        self.0[Self::word_of(cell)] &= !1 << (cell.0 % 128);
        self
    }
}

impl<const WORDS: usize> From<Cell> for Bits<WORDS> {
    #[inline]
    fn from(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.0[Self::word_of(cell)] = 1 << (cell.0 % 128);
        set
    }
}

impl<T: Into<Self>, const WORDS: usize> FromIterator<T> for Bits<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        let sets = parts.into_iter().map(T::into);
        sets.fold(Self::EMPTY, Self::bitor)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.with(other, u128::bitand)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other, u128::bitor)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }
}
