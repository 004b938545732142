//! Text to bits, a vector at a time: what makes every reader fast.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use mazewave::Bitmap;

use crate::Error;

/// Makes room in a vector; memory that cannot be had is an error.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    let bytes = (items.len() as u128 + more as u128) * size_of::<T>() as u128;
    items.try_reserve(more).map_err(|_| mazewave::Error::OutOfMemory { bytes }.into())
}

/// The lowest `count` bits, for `count` up to 64.
fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - count as u32)
}

/// The cells read so far, a bit each and row after row, before the maze's width is known.
#[derive(Debug, Default, PartialEq)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for `count` more bits.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        reserve(&mut self.words, count / 64 + 1)
    }

    /// Appends the lowest `count` bits of `word`.
    #[inline]
    pub fn push(&mut self, word: u64, count: usize) {
        let (word, used) = (word & low_bits(count), self.len % 64);
        if let Some(last) = self.words.last_mut().filter(|_| used > 0) {
            *last |= word << used;
        }
        self.len += count;
        if self.len > 64 * self.words.len() {
            self.words.push(word >> ((64 - used) % 64));
        }
    }

    /// The 64 bits from `start` on.
    fn word_at(&self, start: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u64
    }

    /// Copies the bits in `source` to a clear row, from its column `col` on.
    pub fn copy_to(&self, source: std::ops::Range<usize>, row: &mut [u64], col: usize) {
        let mut done = 0;
        while done < source.len() {
            let (index, shift) = ((col + done) / 64, (col + done) % 64);
            let count = (64 - shift).min(source.len() - done);
            row[index] |= (self.word_at(source.start + done) & low_bits(count)) << shift;
            done += count;
        }
    }

    /// Cuts the bits into rows of `cols`.
    pub fn into_rows(self, cols: usize) -> Result<Bitmap, Error> {
        let mut bitmap = Bitmap::new(self.len / cols, cols)?;
        for row in 0..bitmap.rows() {
            self.copy_to(row * cols..(row + 1) * cols, bitmap.row_mut(row), 0);
        }
        Ok(bitmap)
    }

    /// Appends a bit for each byte of `text`, up to the first that is not among `known`, and
    /// returns how many it took. The first `walls` known bytes are walls.
    pub fn take_known<const N: usize>(
        &mut self,
        text: &[u8],
        (known, walls): ([u8; N], usize),
    ) -> usize {
        scan(text, known, 64, |masks| {
            let union = |masks: &[u64]| masks.iter().fold(0, |all, mask| all | mask);
            let count = union(&masks).trailing_ones() as usize;
            self.push(union(&masks[..walls]), count);
            count
        })
    }

    /// Like [`Self::take_known`], where the wall is one character of three bytes, such as `█`.
    pub fn take_blocks(&mut self, text: &[u8], [a, b, c]: [u8; 3], open: [u8; 2]) -> usize {
        // A wall that straddles two vectors is left for the second.
        scan(text, [a, b, c, open[0], open[1]], 62, |[a, b, c, open, other_open]| {
            let (walls, open) = (a & b >> 1 & c >> 2, open | other_open);
            let count = (open | walls | walls << 1 | walls << 2).trailing_ones() as usize;
            let mut firsts = (open | walls) & low_bits(count);
            let (mut word, mut cells) = (0, 0);
            while firsts != 0 {
                word |= (walls >> firsts.trailing_zeros() & 1) << cells;
                (firsts, cells) = (firsts & (firsts - 1), cells + 1);
            }
            self.push(word, cells);
            count
        })
    }

    /// Appends digits for as long as `text` repeats a `0` or `1` and then `gap`, which is one
    /// or two bytes. Returns how many bytes it took.
    pub fn take_spaced_digits(&mut self, text: &[u8], gap: &[u8]) -> usize {
        match *gap {
            [only] => self.take_every::<2>(text, [only, only]),
            [first, second] => self.take_every::<3>(text, [first, second]),
            _ => 0,
        }
    }

    fn take_every<const STRIDE: usize>(&mut self, text: &[u8], gap: [u8; 2]) -> usize {
        let cells = 64 / STRIDE;
        let at_digits = (0..cells).fold(0u64, |mask, cell| mask | 1 << (cell * STRIDE));
        scan(text, [b'1', b'0', gap[0], gap[1]], cells * STRIDE, |[ones, zeros, first, last]| {
            let whole = (ones | zeros) & first >> 1 & last >> (STRIDE - 1);
            let count = (at_digits & !whole).trailing_zeros() as usize / STRIDE;
            let word =
                (0..cells).fold(0, |word, cell| word | (ones >> (cell * STRIDE) & 1) << cell);
            self.push(word, count);
            count * STRIDE
        })
    }
}

/// Shows `take` where each needle stands in the next 64 bytes, and moves on by as many bytes as
/// it returns, until that is less than `full`. Returns their sum. No needle may be NUL.
#[inline(always)]
fn scan<const N: usize>(
    text: &[u8],
    needles: [u8; N],
    full: usize,
    take: impl FnMut([u64; N]) -> usize,
) -> usize {
    dispatch!(Level::new(), simd => scan_with(simd, text, needles, full, take))
}

#[inline(always)]
fn scan_with<S: Simd, const N: usize>(
    simd: S,
    text: &[u8],
    needles: [u8; N],
    full: usize,
    mut take: impl FnMut([u64; N]) -> usize,
) -> usize {
    let mut done = 0;
    loop {
        let rest = &text[done..];
        let block = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let block = u8x64::from_slice(simd, &block);
        let mut masks = [0; N];
        for (mask, needle) in masks.iter_mut().zip(needles) {
            *mask = block.simd_eq(u8x64::splat(simd, needle)).to_bitmask();
        }
        let count = take(masks);
        done += count;
        if count < full {
            return done;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn plain(cells: impl Iterator<Item = bool>) -> Bits {
        let mut bits = Bits::default();
        cells.for_each(|cell| bits.push(cell.into(), 1));
        bits
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn known_bytes_match_a_plain_loop(text in "[#X.]{0,200}[S]?[# .]{0,70}", before in 0..70usize) {
            let known = *b"#X. ";
            let taken = text.split('S').next().unwrap();
            let lead = || std::iter::repeat_n(true, before);
            let mut bits = plain(lead());
            prop_assert_eq!(bits.take_known(text.as_bytes(), (known, 2)), taken.len());
            prop_assert_eq!(bits, plain(lead().chain(taken.chars().map(|c| "#X".contains(c)))));
        }

        #[test]
        fn blocks_match_a_plain_loop(text in "[█. ]{0,200}[▉S]?[█.]{0,70}") {
            let taken = text.split(['▉', 'S']).next().unwrap();
            let (mut bits, block) = (Bits::default(), "█".as_bytes().try_into().unwrap());
            prop_assert_eq!(bits.take_blocks(text.as_bytes(), block, *b". "), taken.len());
            prop_assert_eq!(bits, plain(taken.chars().map(|c| c == '█')));
        }

        #[test]
        fn spaced_digits_match_a_plain_loop(
            text in "([01] ){0,99}[012, ]{0,70}|([01], ){0,99}[012, ]{0,70}",
        ) {
            for gap in [&b" "[..], b", "] {
                let expected = plain(
                    (text.as_bytes().chunks(gap.len() + 1))
                        .take_while(|cell| b"01".contains(&cell[0]) && cell[1..] == *gap)
                        .map(|cell| cell[0] == b'1'),
                );
                let mut bits = Bits::default();
                let taken = bits.take_spaced_digits(text.as_bytes(), gap);
                prop_assert_eq!(taken, expected.len() * (gap.len() + 1));
                prop_assert_eq!(bits, expected);
            }
        }
    }
}
