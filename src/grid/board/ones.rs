//! The members of a set that is held as bits.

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
