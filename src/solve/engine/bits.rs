//! Logic and arithmetic on planes. A number is an array of planes, lowest bit first.

use super::Plane;
pub(super) use crate::grid::array;
use crate::grid::board::ones;

/// Copies of a value, on the heap. All the planes together would overflow a small stack.
pub(super) fn boxed<T: Clone, const N: usize>(value: &T) -> Box<[T; N]> {
    let copies = vec![value.clone(); N].try_into();
    copies.unwrap_or_else(|_| unreachable!("there are N"))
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

/// The lanes that are set in two or more of nine planes.
#[inline(always)]
pub(super) fn several<P: Plane>(planes: [P; 9]) -> P {
    let thirds = array!(3, |i| array!(3, |j| planes[3 * i + j]));
    P::majority(array!(3, |i| any(thirds[i]))) | any(array!(3, |i| P::majority(thirds[i])))
}

#[inline(always)]
pub(super) fn is_empty<P: Plane>(plane: P) -> bool {
    plane.words().iter().all(|&word| word == 0)
}

#[inline(always)]
pub(super) fn count<P: Plane>(plane: P) -> u32 {
    plane.words().iter().map(|word| word.count_ones()).sum()
}

#[inline(always)]
pub(super) fn lanes_in<P: Plane>(plane: &P) -> impl Iterator<Item = usize> {
    ones(plane.words())
}

/// Flips a lane's bit if `wanted`, without a branch.
#[inline(always)]
pub(super) fn flip<P: Plane>(plane: &mut P, lane: usize, wanted: bool) {
    plane.words_mut()[lane / 64] ^= u64::from(wanted) << (lane % 64);
}

/// How many of three planes are set: a full adder.
#[inline(always)]
pub(super) fn count3<P: Plane>([a, b, c]: [P; 3]) -> [P; 2] {
    [a ^ b ^ c, P::majority([a, b, c])]
}

/// How many of nine planes are set.
#[inline(always)]
pub(super) fn count9<P: Plane>(planes: [P; 9]) -> [P; 4] {
    let thirds = array!(3, |i| count3(array!(3, |j| planes[3 * i + j])));
    let [one, carry] = count3(array!(3, |i| thirds[i][0]));
    let [two, four] = count3(array!(3, |i| thirds[i][1]));
    [one, two ^ carry, four ^ two & carry, four & two & carry]
}

#[inline(always)]
pub(super) fn at_most_three<P: Plane>(planes: [P; 9]) -> P {
    let [_, _, four, eight] = count9(planes);
    !(four | eight)
}

/// The number from 1 to 9 whose plane is set, or else 0.
#[inline(always)]
pub(super) fn binary<P: Plane>(planes: [P; 9]) -> [P; 4] {
    let [one, two, three, four, five, six, seven, eight, nine] = planes;
    [
        any([one, three, five, seven, nine]),
        any([two, three, six, seven]),
        any([four, five, six, seven]),
        any([eight, nine]),
    ]
}

/// The sum of two numbers, which must fit in `SUM` bits.
#[inline(always)]
pub(super) fn add<P: Plane, const SUM: usize>(a: &[P], b: &[P]) -> [P; SUM] {
    let mut carry = P::ZERO;
    array!(SUM, |bit| {
        let a = *a.get(bit).unwrap_or(&P::ZERO);
        let b = *b.get(bit).unwrap_or(&P::ZERO);
        let sum;
        [sum, carry] = count3([a, b, carry]);
        sum
    })
}

#[inline(always)]
pub(super) fn exceeds<P: Plane>(a: &[P], b: &[P]) -> P {
    let mut is_greater = P::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        is_greater = P::majority([a, !b, is_greater]);
    }
    is_greater
}

/// Transposes the 64 × 64 matrix of bits in each word position: first its 8 × 8 blocks, then within each. Either
/// step involves only eight rows at a time, which fit in registers.
#[inline(always)]
pub(super) fn transpose<P: Plane>(rows: &mut [P; 64]) {
    for first in 0..8 {
        let eight = P::transpose_bytes(array!(8, |i| rows[first + 8 * i]));
        for (i, row) in eight.into_iter().enumerate() {
            rows[first + 8 * i] = row;
        }
    }
    for eight in rows.as_chunks_mut().0 {
        *eight = P::transpose::<1>(*eight);
    }
}
