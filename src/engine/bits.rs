//! Logic and arithmetic on planes. A number is an array of planes, lowest bit first.

use super::vector::Plane;

/// An array of `$len` values. The closure that `array::from_fn` needs is compiled without the back
/// end's instructions, and so cannot be trusted to inline.
macro_rules! array {
    ($len:expr, |$index:ident| $value:expr) => {{
        let mut array = [{
            let $index = 0;
            $value
        }; $len];
        #[allow(clippy::needless_range_loop)]
        for $index in 1..$len {
            array[$index] = $value;
        }
        array
    }};
}
pub(super) use array;

/// Copies of a value, on the heap. All the planes together would overflow a small stack.
pub(super) fn boxed<T: Clone, const N: usize>(value: &T) -> Box<[T; N]> {
    let copies = Vec::from_iter(std::iter::repeat_n(value, N).cloned());
    copies
        .try_into()
        .unwrap_or_else(|_| unreachable!("there are N"))
}

/// The lanes that are set in any of `planes`.
#[inline(always)]
pub(super) fn any<P: Plane, const N: usize>(planes: [P; N]) -> P {
    let mut any = P::ZERO;
    for plane in planes {
        any = any | plane;
    }
    any
}

/// The lanes that are set in two or more of `planes`.
#[inline(always)]
pub(super) fn several<P: Plane, const N: usize>(planes: [P; N]) -> P {
    let (mut once, mut twice) = (P::ZERO, P::ZERO);
    for plane in planes {
        twice = twice | once & plane;
        once = once | plane;
    }
    twice
}

/// The same for nine, three by three, which takes half the steps where one can have three inputs.
#[inline(always)]
pub(super) fn several9<P: Plane>(planes: [P; 9]) -> P {
    let thirds = array!(3, |i| array!(3, |j| planes[3 * i + j]));
    several(array!(3, |i| any(thirds[i]))) | any(array!(3, |i| several(thirds[i])))
}

#[inline(always)]
pub(super) fn is_empty<P: Plane>(plane: P) -> bool {
    plane.words().iter().all(|&word| word == 0)
}

/// How many of three planes are set: a full adder.
#[inline(always)]
pub(super) fn count3<P: Plane>([a, b, c]: [P; 3]) -> [P; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// How many of nine planes are set.
#[inline(always)]
pub(super) fn count9<P: Plane>(planes: [P; 9]) -> [P; 4] {
    let thirds = array!(3, |i| count3(array!(3, |j| planes[3 * i + j])));
    let [one, carry] = count3(array!(3, |i| thirds[i][0]));
    let [two, four] = count3(array!(3, |i| thirds[i][1]));
    [one, two ^ carry, four ^ two & carry, four & two & carry]
}

/// The sum of two numbers, which must fit in `SUM` bits.
#[inline(always)]
pub(super) fn add<P: Plane, const SUM: usize>(a: &[P], b: &[P]) -> [P; SUM] {
    let mut carry = P::ZERO;
    array!(SUM, |bit| {
        let sum;
        [sum, carry] = count3([
            *a.get(bit).unwrap_or(&P::ZERO),
            *b.get(bit).unwrap_or(&P::ZERO),
            carry,
        ]);
        sum
    })
}

/// Transposes the 64 × 64 matrix of bits in each word position.
///
/// A transposition swaps the off-diagonal blocks of size 32, 16, 8, 4, 2 and 1. Three sizes at a time
/// involve only eight rows, which fit in registers.
#[inline(always)]
pub(super) fn transpose<P: Plane>(rows: &mut [P; 64]) {
    swap_blocks::<P, 8>(rows);
    swap_blocks::<P, 1>(rows);
}

/// Swaps the blocks of size `SIZE`, 2 × `SIZE` and 4 × `SIZE`.
#[inline(always)]
fn swap_blocks<P: Plane, const SIZE: usize>(rows: &mut [P; 64]) {
    for group in 0..8 {
        let first = group * (8 / SIZE);
        let mut eight = array!(8, |i| rows[first + i * SIZE]);
        swap_pairs::<P, SIZE, 1>(&mut eight);
        swap_pairs::<P, SIZE, 2>(&mut eight);
        swap_pairs::<P, SIZE, 4>(&mut eight);
        for (i, row) in eight.into_iter().enumerate() {
            rows[first + i * SIZE] = row;
        }
    }
}

#[inline(always)]
fn swap_pairs<P: Plane, const SIZE: usize, const APART: usize>(eight: &mut [P; 8]) {
    let width = (SIZE * APART) as u32;
    let low_blocks = P::splat(u64::MAX / ((1 << width) + 1));
    for upper in 0..8 {
        if upper & APART == 0 {
            let differ = (eight[upper].shift_right(width) ^ eight[upper + APART]) & low_blocks;
            eight[upper] = eight[upper] ^ differ.shift_left(width);
            eight[upper + APART] = eight[upper + APART] ^ differ;
        }
    }
}
