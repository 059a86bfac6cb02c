//! What every set that is held as the bits of one number has in common.

/// Gives a newtype of an unsigned number the operators `&`, `|` and `-`, and the tests that follow from them.
macro_rules! set_operators {
    ($set:ty) => {
        impl $set {
            /// Whether it holds nothing.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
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

            #[inline]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($bits)
            }
        }
    };
}

pub(super) use set_operators;
