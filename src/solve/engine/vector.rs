//! The vector layer: planes, and the choice of instructions at run time.
//!
//! This is the only file with `unsafe`. The x86 plane types are private to it, and reach other code
//! only as the type argument of a [`Job`] that [`Backend::run`] starts on a CPU that has them.

#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A wide word in which bit *i* belongs to the board in lane *i*.
pub(super) trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const ZERO: Self;
    const LANES: usize = 8 * size_of::<Self>();

    /// A plane with `word` in each of its 64-bit words.
    fn splat(word: u64) -> Self;
    /// Shifts each word by itself.
    fn shift_left(self, bits: u32) -> Self;
    /// Shifts each word by itself.
    fn shift_right(self, bits: u32) -> Self;
    /// Lane *i* is bit *i* % 64 of word *i* / 64.
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    /// The lanes that are set in at least two of three planes.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        a & b | (a ^ b) & c
    }

    /// Transposes each 8 × 8 matrix of fields of `BITS` bits.
    #[inline(always)]
    fn transpose<const BITS: u32>(mut rows: [Self; 8]) -> [Self; 8] {
        swap_blocks::<Self, BITS, 1>(&mut rows);
        swap_blocks::<Self, BITS, 2>(&mut rows);
        swap_blocks::<Self, BITS, 4>(&mut rows);
        rows
    }

    #[inline(always)]
    fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
        Self::transpose::<8>(rows)
    }
}

/// Swaps the blocks of `SIZE` × `SIZE` fields that are off the diagonal of the blocks twice their size.
#[inline(always)]
fn swap_blocks<P: Plane, const BITS: u32, const SIZE: usize>(rows: &mut [P; 8]) {
    let width = BITS * SIZE as u32;
    let low_blocks = P::splat(u64::MAX / ((1 << width) + 1));
    for upper in 0..8 {
        if upper & SIZE == 0 {
            let differ = (rows[upper].shift_right(width) ^ rows[upper + SIZE]) & low_blocks;
            rows[upper] = rows[upper] ^ differ.shift_left(width);
            rows[upper + SIZE] = rows[upper + SIZE] ^ differ;
        }
    }
}

/// Work that is written once, for any plane.
pub(super) trait Job {
    type Output;

    /// This, and all that it calls with planes, must be `#[inline(always)]` in an optimised build:
    /// only so is it compiled with the back end's instructions.
    fn run<P: Plane>(self) -> Self::Output;
}

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    Avx512,
    Avx2,
    Portable,
}

/// Proof that this CPU has some set of instructions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backend(Instructions);

impl Backend {
    pub fn new(instructions: Instructions) -> Option<Self> {
        let present = match instructions {
            Instructions::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => x86::has_avx2(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => x86::has_avx512(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        };
        present.then_some(Self(instructions))
    }

    pub fn fastest() -> Self {
        let wide = Self::new(Instructions::Avx512).or_else(|| Self::new(Instructions::Avx2));
        wide.unwrap_or(Self(Instructions::Portable))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: `new` made this back end only after `has_avx512` had held.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::run_avx512(job) },
            // SAFETY: `new` made this back end only after `has_avx2` had held.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::run_avx2(job) },
            _ => job.run::<Portable>(),
        }
    }
}

/// Implements the bitwise operators for a plane from expressions for and, or and xor.
macro_rules! operators {
    ($plane:ident, |$a:ident, $b:ident| { $($operator:ident::$method:ident => $result:expr,)* }) => {
        $(impl $operator for $plane {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        })*

        impl Not for $plane {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

/// 128 lanes in plain Rust, which the compiler can turn into SSE2 or NEON.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u64; 2]);

operators!(Portable, |a, b| {
    BitAnd::bitand => [a[0] & b[0], a[1] & b[1]],
    BitOr::bitor => [a[0] | b[0], a[1] | b[1]],
    BitXor::bitxor => [a[0] ^ b[0], a[1] ^ b[1]],
});

impl Plane for Portable {
    const ZERO: Self = Self([0; 2]);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::ops::{BitAnd, BitOr, BitXor, Not};

    use super::{Job, Plane};

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512bw")]
    pub fn run_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx512>()
    }

    macro_rules! present {
        ($intrinsic:expr) => {
            // SAFETY: code is handed a plane type only by its function above, which needs the
            // instructions that the plane is named for, and its intrinsics ask for nothing else.
            unsafe { $intrinsic }
        };
    }

    /// Defines a plane from a register of so many words, and its intrinsics.
    macro_rules! plane {
        ($plane:ident($register:ty) = [u64; $words:literal],
         $and:ident, $or:ident, $xor:ident, $splat:ident, $left:ident, $right:ident,
         $low8:ident, $high8:ident, $low64:ident, $high64:ident $(, $ternary:ident)?) => {
            #[derive(Clone, Copy)]
            struct $plane($register);

            const _: () = assert!(size_of::<$register>() == size_of::<[u64; $words]>());

            operators!($plane, |a, b| {
                BitAnd::bitand => present!($and(a, b)),
                BitOr::bitor => present!($or(a, b)),
                BitXor::bitxor => present!($xor(a, b)),
            });

            impl Plane for $plane {
                // SAFETY: any bits are a valid register.
                const ZERO: Self = Self(unsafe { std::mem::zeroed() });

                #[inline(always)]
                fn splat(word: u64) -> Self {
                    Self(present!($splat(word as i64)))
                }

                #[inline(always)]
                fn shift_left(self, bits: u32) -> Self {
                    Self(present!($left(self.0, _mm_cvtsi32_si128(bits as i32))))
                }

                #[inline(always)]
                fn shift_right(self, bits: u32) -> Self {
                    Self(present!($right(self.0, _mm_cvtsi32_si128(bits as i32))))
                }

                #[inline(always)]
                fn transpose_bytes(mut rows: [Self; 8]) -> [Self; 8] {
                    // Three perfect shuffles turn the bytes' rows into columns, and one of words sorts those.
                    for step in 0..4 {
                        let old = rows;
                        for i in 0..4 {
                            let (a, b) = (old[i].0, old[i + 4].0);
                            (rows[2 * i].0, rows[2 * i + 1].0) = match step {
                                0..3 => present!(($low8(a, b), $high8(a, b))),
                                _ => present!(($low64(a, b), $high64(a, b))),
                            };
                        }
                    }
                    rows
                }

                $(#[inline(always)]
                fn majority([a, b, c]: [Self; 3]) -> Self {
                    Self(present!($ternary::<0b1110_1000>(a.0, b.0, c.0)))
                })?

                #[inline(always)]
                fn words(&self) -> &[u64] {
                    // SAFETY: the words are as large as the register, less aligned, and valid for
                    // any bits.
                    unsafe { &*(&raw const self.0).cast::<[u64; $words]>() }
                }

                #[inline(always)]
                fn words_mut(&mut self) -> &mut [u64] {
                    // SAFETY: as in `words`; and any words are a valid register.
                    unsafe { &mut *(&raw mut self.0).cast::<[u64; $words]>() }
                }
            }
        };
    }

    plane! {
        Avx2(__m256i) = [u64; 4],
        _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
        _mm256_set1_epi64x, _mm256_sll_epi64, _mm256_srl_epi64,
        _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64
    }

    plane! {
        Avx512(__m512i) = [u64; 8],
        _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
        _mm512_set1_epi64, _mm512_sll_epi64, _mm512_srl_epi64,
        _mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64,
        _mm512_ternarylogic_epi64
    }
}
