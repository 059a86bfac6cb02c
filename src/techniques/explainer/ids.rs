//! Candidates by number, in sets and in short lists.

use std::array::from_fn;
use std::iter::zip;
use std::ops::{BitAnd, BitOrAssign};

use crate::grid::board::ones;

/// A candidate's number in a graph.
pub(super) type Id = usize;

/// It has room for every candidate, since pencil marks can make a puzzle proper with no clue at all.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct IdSet([u64; 729usize.div_ceil(64)]);

impl IdSet {
    pub fn insert(&mut self, id: Id) {
        self.0[id / 64] |= 1 << (id % 64);
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0[id / 64] >> (id % 64) & 1 == 1
    }

    pub fn remove(&mut self, id: Id) {
        self.0[id / 64] &= !(1 << (id % 64));
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn without(mut self, other: &Self) -> Self {
        zip(&mut self.0, other.0).for_each(|(word, other)| *word &= !other);
        self
    }

    pub fn iter(self) -> impl Iterator<Item = Id> {
        ones(self.0)
    }
}

impl FromIterator<Id> for IdSet {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}

impl BitOrAssign<&Self> for IdSet {
    fn bitor_assign(&mut self, other: &Self) {
        zip(&mut self.0, other.0).for_each(|(word, other)| *word |= other);
    }
}

impl BitAnd for IdSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

/// Up to `N` candidates in order, and how many they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct IdList<const N: usize>([u16; N], usize);

impl<const N: usize> IdList<N> {
    pub const EMPTY: Self = Self([0; N], 0);

    pub fn push(&mut self, id: Id) {
        self.0[self.1] = id as u16;
        self.1 += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.0[..self.1].iter().map(|&id| id.into())
    }
}
