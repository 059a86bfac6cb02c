//! The digits 1 to 9, and sets of them.

use std::num::NonZeroU8;

use derive_more::{Debug, Display};

use crate::grid::bit_set::{count, members, set_operators};

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 9.
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(value).filter(|_| value <= 9).map(Self)
    }

    /// Its value, from 1 to 9.
    pub fn get(self) -> u8 {
        self.0.get()
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self::from_index)
    }

    /// Its place in a table, from 0 to 8.
    pub(crate) fn index(self) -> usize {
        usize::from(self.get() - 1)
    }

    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }
}

/// A set of digits, such as the candidates of a cell. It displays as `147`.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash)]
#[display("{}", String::from_iter(self.iter().map(|digit| char::from(b'0' + digit.get()))))]
#[debug("{{{self}}}")]
pub struct DigitSet(u16);

set_operators!(DigitSet);

impl DigitSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(0x1ff);

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// How many digits it holds.
    pub fn len(self) -> usize {
        count(self.0.into())
    }

    /// Its digits, smallest first.
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        members(self.0.into()).map(Digit::from_index)
    }

    pub(crate) fn least(self) -> Option<Digit> {
        (!self.is_empty()).then(|| Digit::from_index(self.0.trailing_zeros() as usize))
    }

    pub(crate) fn greatest(self) -> Option<Digit> {
        Some(Digit::from_index(self.0.checked_ilog2()? as usize))
    }

    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Its digit, if it holds exactly one.
    pub(crate) fn single(self) -> Option<Digit> {
        self.least().filter(|_| !self.has_several())
    }

    /// Bit 0 stands for the digit 1.
    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    pub(crate) fn from_bits(bits: u16) -> Self {
        Self(bits) & Self::ALL
    }
}

impl From<Digit> for DigitSet {
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        let sets = digits.into_iter().map(Self::from);
        sets.fold(Self::EMPTY, |all, set| all | set)
    }
}
