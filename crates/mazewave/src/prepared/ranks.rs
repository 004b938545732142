use crate::grid::plane::Spot;
use crate::{Error, memory};

/// Numbers some spots of a plane from 0, in order, in a fifth of a byte a spot.
pub(super) struct Ranks {
    /// Each word of bits, and how many bits are set before it.
    words: Vec<u64>,
    before: Vec<u32>,
    pub count: usize,
}

impl Ranks {
    /// `word` gives the 64 bits from each spot that is a multiple of 64, below `end`.
    pub fn new(end: Spot, word: impl Fn(Spot) -> u64) -> Result<Self, Error> {
        let (mut words, mut before) = (memory::zeroed(1, end / 64)?, memory::zeroed(1, end / 64)?);
        let mut count = 0;
        for (index, (bits, before)) in words.iter_mut().zip(&mut before).enumerate() {
            (*bits, *before) = (word(index * 64), count as u32);
            count += u64::count_ones(*bits) as usize;
        }
        crate::field::check_fits::<u32>(count as f64)?;
        Ok(Self { words, before, count })
    }

    /// The number of the last chosen spot at or before this one.
    #[inline(always)]
    pub fn of(&self, spot: Spot) -> usize {
        (self.before[spot / 64] + (self.words[spot / 64] << (63 - spot % 64)).count_ones()) as usize
            - 1
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| crate::bitmap::ones(word).map(move |bit| index * 64 + bit))
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 12
    }
}
