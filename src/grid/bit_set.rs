//! Sets that are held as bits: those of one number, or of as many words as a board needs.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

/// Gives a newtype of an unsigned number the operators `&`, `|` and `-`, and the tests that follow from them.
macro_rules! set_operators {
    ($set:ty) => {
        impl $set {
            /// Whether it holds nothing.
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub(crate) fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }

        set_operators!($set, BitAnd::bitand, |a, b| a & b);
        set_operators!($set, BitOr::bitor, |a, b| a | b);
        set_operators!($set, Sub::sub, |a, b| a & !b);
    };
    ($set:ty, $operator:ident::$method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$operator for $set {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($bits)
            }
        }
    };
}

pub(super) use set_operators;

/// A set of numbered things, such as cells: [`Bits`] of any width.
pub(crate) trait BitSet<T: Copy>:
    Copy
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + From<T>
    + FromIterator<T>
    + FromIterator<Self>
{
    const NONE: Self;

    fn len(self) -> usize;
    fn is_empty(self) -> bool;
    fn contains(&self, member: T) -> bool;
    fn insert(&mut self, member: T);
    fn remove(&mut self, member: T);
    /// Its members, in rising order.
    fn iter(self) -> impl Iterator<Item = T> + Clone;
    /// Those of its members that come after this one.
    fn after(self, member: T) -> Self;

    fn of(members: &[T]) -> Self {
        members.iter().copied().collect()
    }

    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// Its member, if it has exactly one.
    fn single(self) -> Option<T> {
        let mut members = self.iter();
        members.next().filter(|_| members.next().is_none())
    }
}

/// A bit for each `T`, in `N` words of the type `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<T, W, const N: usize>([W; N], PhantomData<T>);

/// A thing that is known by its number.
pub(crate) trait Numbered: Copy + Ord + Hash {
    fn number(self) -> usize;
    fn numbered(number: u16) -> Self;
}

impl<T: Copy + Ord + Hash + From<u16> + Into<usize>> Numbered for T {
    fn number(self) -> usize {
        self.into()
    }

    fn numbered(number: u16) -> Self {
        number.into()
    }
}

impl<T, W: Copy, const N: usize> Bits<T, W, N> {
    pub fn new(words: [W; N]) -> Self {
        Self(words, PhantomData)
    }

    fn with(self, other: Self, combine: impl Fn(W, W) -> W) -> Self {
        Self::new(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }

    /// A member's word, and its bit there. A set of one word can then stay in registers.
    fn locate(member: impl Numbered) -> (usize, usize) {
        let (number, width) = (member.number(), 8 * size_of::<W>());
        (if N == 1 { 0 } else { number / width }, number % width)
    }
}

macro_rules! bits_in_words_of {
    ($word:ty) => {
        impl<T: Numbered, const N: usize> BitSet<T> for Bits<T, $word, N> {
            const NONE: Self = Self([0; N], PhantomData);

            fn len(self) -> usize {
                self.0.iter().map(|word| word.count_ones() as usize).sum()
            }

            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |all, word| all | word) == 0
            }

            fn contains(&self, member: T) -> bool {
                let (word, bit) = Self::locate(member);
                self.0[word] >> bit & 1 == 1
            }

            fn insert(&mut self, member: T) {
                let (word, bit) = Self::locate(member);
                self.0[word] |= 1 << bit;
            }

            fn remove(&mut self, member: T) {
                let (word, bit) = Self::locate(member);
                self.0[word] &= !(1 << bit);
            }

            #[inline(always)]
            fn iter(self) -> impl Iterator<Item = T> + Clone {
                let (mut word, mut rest) = (0, self.0[0]);
                std::iter::from_fn(move || {
                    while rest == 0 {
                        word = (word + 1 < N).then_some(word + 1)?;
                        rest = self.0[word];
                    }
                    let number = <$word>::BITS * word as u32 + rest.trailing_zeros();
                    rest &= rest - 1;
                    Some(T::numbered(number as u16))
                })
            }

            fn after(mut self, member: T) -> Self {
                let (word, bit) = Self::locate(member);
                self.0[..word].fill(0);
                self.0[word] &= !1 << bit;
                self
            }
        }

        impl<T: Numbered, const N: usize> From<T> for Bits<T, $word, N> {
            fn from(member: T) -> Self {
                std::iter::once(member).collect()
            }
        }

        impl<T: Numbered, const N: usize> FromIterator<T> for Bits<T, $word, N> {
            fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
                let mut set = Self::NONE;
                members.into_iter().for_each(|member| set.insert(member));
                set
            }
        }

        impl<T: Numbered, const N: usize> FromIterator<Self> for Bits<T, $word, N> {
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self::NONE, Self::bitor)
            }
        }
    };
}

// Single bits are quicker to reach in narrow words, but one wide word holds all the cells of a 9×9.
bits_in_words_of!(u64);
bits_in_words_of!(u128);

impl<T, W: Copy + BitAnd<Output = W>, const N: usize> BitAnd for Bits<T, W, N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.with(other, W::bitand)
    }
}

impl<T, W: Copy + BitOr<Output = W>, const N: usize> BitOr for Bits<T, W, N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other, W::bitor)
    }
}

impl<T, W: Copy + BitOrAssign, const N: usize> BitOrAssign<&Self> for Bits<T, W, N> {
    fn bitor_assign(&mut self, other: &Self) {
        std::iter::zip(&mut self.0, other.0).for_each(|(word, other)| *word |= other);
    }
}

impl<T, W: Copy + BitAnd<Output = W> + Not<Output = W>, const N: usize> Sub for Bits<T, W, N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(other, |own, other| own & !other)
    }
}

/// The positions of the set bits, in rising order. Bit *i* is bit *i* % 64 of word *i* / 64.
#[inline(always)]
pub(crate) fn ones(words: impl AsRef<[u64]>) -> impl Iterator<Item = usize> {
    let (mut index, mut rest) = (0, words.as_ref()[0]);
    std::iter::from_fn(move || {
        while rest == 0 {
            index += 1;
            rest = *words.as_ref().get(index)?;
        }
        let position = 64 * index + rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(position)
    })
}

/// Likewise, for one short word.
pub fn members(mask: u32) -> impl Iterator<Item = usize> + Clone {
    super::Values(mask).iter().map(usize::from)
}

/// How many bits are set. Not every target CPU has an instruction for that.
pub(crate) fn count(mask: u32) -> usize {
    static COUNTS: [u8; 1024] = super::array!(1024, |bits| usize::count_ones(bits) as u8);
    let counted = COUNTS.get(mask as usize);
    counted.map_or_else(|| mask.count_ones() as usize, |&count| count.into())
}
