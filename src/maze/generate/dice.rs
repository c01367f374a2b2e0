//! Random choices that depend only on PCG's published output, never on a library's sampling.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// A number from 0 up to but not including `bound`, which fits in 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// True `times` in a hundred.
    pub fn percent(&mut self, times: usize) -> bool {
        self.below(100) < times
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// One of the last quarter.
    pub fn pick_late<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.pick(&items[items.len() * 3 / 4..])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_the_top_bits_of_the_published_pcg32_sequence() {
        // With these arguments PCG's demonstration program prints 0xa15c02b7 0x7b47f409 0xba1d3330.
        let mut dice = Dice::new(42, 54);
        assert_eq!([(); 3].map(|()| dice.below(1 << 16)), [0xa15c, 0x7b47, 0xba1d]);
    }
}
