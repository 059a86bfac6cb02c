//! Randomness that is the same on every machine and in every release.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64);

impl Random {
    /// The stretch of the seed's sequence that belongs to one attempt.
    pub fn new(seed: u64, attempt: u64) -> Self {
        /// Odd, and far more numbers than an attempt draws.
        const STRETCH: u128 = 0x9e37_79b9_7f4a_7c15;
        let mut generator = Pcg64::new(seed.into(), 0);
        generator.advance(u128::from(attempt) * STRETCH);
        Self(generator)
    }

    /// A new generator, seeded from this one and then independent of it.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64(), 0)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// A number below `bound`. Scaling 64 bits to so short a range leaves no measurable bias.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Fisher–Yates.
    pub fn shuffled<T, A: AsMut<[T]>>(&mut self, mut items: A) -> A {
        let slice = items.as_mut();
        for length in (2..=slice.len()).rev() {
            slice.swap(length - 1, self.below(length));
        }
        items
    }
}
