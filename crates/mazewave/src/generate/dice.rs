use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Random choices that are the same on every platform and release. `rand`'s ranges are not.
pub(super) struct Dice(Pcg64Mcg);

impl Dice {
    /// One of a seed's many separate sequences.
    pub fn new(seed: u64, sequence: u128) -> Self {
        // 2^128 over the golden ratio spreads any number of sequences evenly round the period.
        const JUMP: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let mut source = Pcg64Mcg::seed_from_u64(seed);
        source.advance(JUMP.wrapping_mul(sequence));
        Self(source)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.0.next_u64() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// The place of one of the set bits among the lowest four, of which there must be some.
    #[inline]
    pub fn one_of(&mut self, bits: u8) -> usize {
        const NTH_BIT: [[u8; 4]; 16] = {
            let (mut table, mut bits) = ([[0; 4]; 16], 0usize);
            while bits < 16 {
                let (mut rest, mut nth) = (bits, 0);
                while rest != 0 {
                    table[bits][nth] = rest.trailing_zeros() as u8;
                    (rest, nth) = (rest & (rest - 1), nth + 1);
                }
                bits += 1;
            }
            table
        };
        NTH_BIT[usize::from(bits % 16)][self.below(bits.count_ones() as usize) % 4].into()
    }
}
