//! What a cell of a grid of any size holds, and sets of such values.

use std::fmt;

use derive_more::{BitAndAssign, BitOrAssign};

use super::bit_set::set_operators;
use super::english::join;

/// A number from 1 to the grid's side, whatever symbol it is written with.
pub(crate) type Value = u8;

/// Bit *v* stands for the value *v*, so that a shift adds a number to each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BitAndAssign, BitOrAssign)]
pub(crate) struct Values(pub u32);

set_operators!(Values);

impl Values {
    pub const NONE: Self = Self(0);

    /// The values from 1 to `side`.
    pub fn up_to(side: usize) -> Self {
        Self((2 << side) - 2)
    }

    pub fn of(value: Value) -> Self {
        Self(1 << value)
    }

    pub fn contains(self, value: Value) -> bool {
        self.0 >> value & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The least value. The set must not be empty.
    pub fn least(self) -> Value {
        self.0.trailing_zeros() as Value
    }

    /// The greatest value. The set must not be empty.
    pub fn greatest(self) -> Value {
        (self.0 | 1).ilog2() as Value
    }

    pub fn single(self) -> Option<Value> {
        self.0.is_power_of_two().then(|| self.least())
    }

    pub fn iter(mut self) -> impl Iterator<Item = Value> + Clone {
        std::iter::from_fn(move || {
            let least = (!self.is_empty()).then(|| self.least());
            self.0 &= self.0.wrapping_sub(1);
            least
        })
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(values.into_iter().fold(0, |bits, value| bits | 1 << value))
    }
}

/// Writes `135`; or, with values past 9, `1+12` or `12-12`, so that `12` is always two values.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.greatest() > 9 { "+" } else { "" };
        match self.single() {
            Some(value @ 10..) => write!(f, "{value}-{value}"),
            _ => f.write_str(&join(self.iter(), separator)),
        }
    }
}
