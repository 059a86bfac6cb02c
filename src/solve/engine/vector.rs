//! The vector layer: planes, and the choice of instructions at run time.
//!
//! This is the only file with `unsafe`. The types of vector planes are private to it, and reach other code
//! only as the type argument of a [`Job`] that [`Engine::run`] starts on a CPU that has them.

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
    /// What every CPU of its family has: SSE2 or NEON, or else plain words.
    Portable,
    /// Plain words even so, for their tests.
    #[cfg(test)]
    Words,
}

/// The engine, on instructions that this CPU is known to have. The results do not depend on which.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine(Instructions);

impl Engine {
    pub fn new(instructions: Instructions) -> Option<Self> {
        let present = match instructions {
            Instructions::Portable => true,
            #[cfg(test)]
            Instructions::Words => true,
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

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: `new` made this engine only after `has_avx512` had held.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::run_avx512(job) },
            // SAFETY: `new` made this engine only after `has_avx2` had held.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::run_avx2(job) },
            #[cfg(test)]
            Instructions::Words => job.run::<u64>(),
            #[cfg(target_arch = "x86_64")]
            _ => job.run::<x86::Sse2>(),
            #[cfg(target_arch = "aarch64")]
            _ => job.run::<arm::Neon>(),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
            _ => job.run::<u64>(),
        }
    }
}

/// Runs plain code as compiled for AVX2, if the CPU has that. Only what is inlined into `work` gains by it.
#[inline(always)]
pub(in crate::solve) fn widely<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx2() {
        // SAFETY: `has_avx2` has just held.
        return unsafe { x86::with_avx2(work) };
    }
    work()
}

impl Plane for u64 {
    const ZERO: Self = 0;

    fn splat(word: u64) -> Self {
        word
    }

    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

/// Defines a plane from a register of so many words, and an expression for each thing that it does.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! plane {
    ($visibility:vis $plane:ident($register:ty) = [u64; $words:literal], |$a:ident, $b:ident, $c:ident, $word:ident, $bits:ident| {
        and: $and:expr, or: $or:expr, xor: $xor:expr, splat: $splat:expr, left: $left:expr, right: $right:expr,
        zip_bytes: $zip_bytes:expr, zip_words: $zip_words:expr, $(majority: $majority:expr,)?
    }) => {
        #[derive(Clone, Copy)]
        $visibility struct $plane($register);

        const _: () = assert!(size_of::<$register>() == size_of::<[u64; $words]>());

        plane!($plane, BitAnd::bitand, |$a, $b| $and);
        plane!($plane, BitOr::bitor, |$a, $b| $or);
        plane!($plane, BitXor::bitxor, |$a, $b| $xor);

        impl Not for $plane {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        impl Plane for $plane {
            // SAFETY: any bits are a valid register.
            const ZERO: Self = Self(unsafe { std::mem::zeroed() });

            #[inline(always)]
            fn splat($word: u64) -> Self {
                Self(plane!(present $splat))
            }

            #[inline(always)]
            fn shift_left(self, $bits: u32) -> Self {
                let $a = self.0;
                Self(plane!(present $left))
            }

            #[inline(always)]
            fn shift_right(self, $bits: u32) -> Self {
                let $a = self.0;
                Self(plane!(present $right))
            }

            #[inline(always)]
            fn transpose_bytes(mut rows: [Self; 8]) -> [Self; 8] {
                // Three perfect shuffles turn the bytes' rows into columns, and one of words sorts those.
                for step in 0..4 {
                    let old = rows;
                    for i in 0..4 {
                        let ($a, $b) = (old[i].0, old[i + 4].0);
                        [rows[2 * i].0, rows[2 * i + 1].0] = match step {
                            0..3 => plane!(present $zip_bytes),
                            _ => plane!(present $zip_words),
                        };
                    }
                }
                rows
            }

            $(#[inline(always)]
            fn majority([Self($a), Self($b), Self($c)]: [Self; 3]) -> Self {
                Self(plane!(present $majority))
            })?

            #[inline(always)]
            fn words(&self) -> &[u64] {
                // SAFETY: the words are as large as the register, less aligned, and valid for any bits.
                unsafe { &*(&raw const self.0).cast::<[u64; $words]>() }
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u64] {
                // SAFETY: as in `words`; and any words are a valid register.
                unsafe { &mut *(&raw mut self.0).cast::<[u64; $words]>() }
            }
        }
    };
    ($plane:ident, $operator:ident::$method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl $operator for $plane {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self(plane!(present $result))
            }
        }
    };
    (present $intrinsics:expr) => {
        // SAFETY: code is handed a plane type only by `Engine::run`, on a CPU with the instructions that the plane
        // is named for, and its intrinsics ask for nothing else.
        unsafe { $intrinsics }
    };
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::*;

    plane! { pub Neon(uint64x2_t) = [u64; 2], |a, b, c, word, bits| {
        and: vandq_u64(a, b), or: vorrq_u64(a, b), xor: veorq_u64(a, b), splat: vdupq_n_u64(word),
        left: vshlq_u64(a, vdupq_n_s64(bits.into())), right: vshlq_u64(a, vdupq_n_s64(-i64::from(bits))),
        zip_bytes: {
            let (a, b) = (vreinterpretq_u8_u64(a), vreinterpretq_u8_u64(b));
            [vreinterpretq_u64_u8(vzip1q_u8(a, b)), vreinterpretq_u64_u8(vzip2q_u8(a, b))]
        },
        zip_words: [vzip1q_u64(a, b), vzip2q_u64(a, b)],
        // The compiler would take the intrinsic for a bit select apart again. This one touches only these registers.
        majority: {
            let mut bits = veorq_u64(a, b);
            std::arch::asm!(
                "bsl {0:v}.16b, {1:v}.16b, {2:v}.16b", inout(vreg) bits, in(vreg) c, in(vreg) a,
                options(pure, nomem, nostack, preserves_flags),
            );
            bits
        },
    }}
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    #[inline]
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
    pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512bw")]
    pub fn run_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx512>()
    }

    plane! { pub Sse2(__m128i) = [u64; 2], |a, b, c, word, bits| {
        and: _mm_and_si128(a, b), or: _mm_or_si128(a, b), xor: _mm_xor_si128(a, b), splat: _mm_set1_epi64x(word as i64),
        left: _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)), right: _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
        zip_bytes: [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)],
        zip_words: [_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)],
    }}

    plane! { Avx2(__m256i) = [u64; 4], |a, b, c, word, bits| {
        and: _mm256_and_si256(a, b), or: _mm256_or_si256(a, b), xor: _mm256_xor_si256(a, b), splat: _mm256_set1_epi64x(word as i64),
        left: _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)), right: _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
        zip_bytes: [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)],
        zip_words: [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)],
    }}

    plane! { Avx512(__m512i) = [u64; 8], |a, b, c, word, bits| {
        and: _mm512_and_si512(a, b), or: _mm512_or_si512(a, b), xor: _mm512_xor_si512(a, b), splat: _mm512_set1_epi64(word as i64),
        left: _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)), right: _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
        zip_bytes: [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)],
        zip_words: [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)],
        majority: _mm512_ternarylogic_epi64::<0b1110_1000>(a, b, c),
    }}
}
