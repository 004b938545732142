use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::error::ensure;
use crate::{Cell, Error, memory};

/// A rectangle of bits, from which a [`Grid`](crate::Grid) takes its walls.
///
/// Each row is a whole number of `u64` words, with column `c` at bit `c % 64` of word `c / 64`.
/// The spare bits of a row's last word are clear.
///
/// ```
/// let mut walls = mazewave::Bitmap::new(0, 3)?;
/// walls.push_row(&[0b010])?;
/// walls.push_row(&[0b000])?;
/// assert!(walls.get((0, 1)));
/// assert_eq!(mazewave::Grid::new(&walls)?.distance((0, 0), (0, 2))?, Some(4.0));
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap with every bit clear. It may have no rows yet.
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        Ok(Self { rows, cols, words: memory::zeroed(rows, cols.div_ceil(64))? })
    }

    /// A bitmap with the bits set for which `is_set` says so.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_set: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let mut bitmap = Self::new(rows, cols)?;
        for row in 0..rows {
            for (word, first) in bitmap.row_mut(row).iter_mut().zip((0..cols).step_by(64)) {
                for bit in 0..(cols - first).min(64) {
                    *word |= u64::from(is_set((row, first + bit))) << bit;
                }
            }
        }
        Ok(bitmap)
    }

    /// A bitmap from a byte for each cell, row by row, with the bits set where it is not zero.
    pub fn from_bytes(rows: usize, cols: usize, bytes: &[u8]) -> Result<Self, Error> {
        let count = bytes.len();
        ensure!(
            rows.checked_mul(cols) == Some(count),
            "there are {count} bytes for {rows}×{cols} cells"
        );
        let mut bitmap = Self::new(rows, cols)?;
        dispatch!(Level::new(), simd => {
            let (mut first, mut col) = (0, 0);
            for word in &mut bitmap.words {
                let (rest, width) = (&bytes[first..], (cols - col).min(64));
                let chunk = rest.first_chunk().copied().unwrap_or_else(|| {
                    let mut padded = [0; 64];
                    padded[..rest.len()].copy_from_slice(rest);
                    padded
                });
                *word = u8x64::load_array(simd, chunk).simd_ne(0).to_bitmask() & low_bits(width);
                (first, col) = (first + width, if col + width == cols { 0 } else { col + 64 });
            }
        });
        Ok(bitmap)
    }

    /// Adds a row at the bottom. Bits past the last column are dropped, and missing ones are clear.
    pub fn push_row(&mut self, words: &[u64]) -> Result<(), Error> {
        let (len, width) = (self.words.len(), self.cols.div_ceil(64));
        memory::reserve(&mut self.words, width)?;
        self.words.extend_from_slice(&words[..words.len().min(width)]);
        self.words.resize(len + width, 0);
        self.rows += 1;
        self.clear_spare_bits(self.rows - 1);
        Ok(())
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether a bit is set. Panics outside the bitmap.
    #[inline]
    pub fn get(&self, (row, col): Cell) -> bool {
        assert!(col < self.cols, "column {col} is outside the bitmap");
        self.row(row)[col / 64] >> (col % 64) & 1 == 1
    }

    /// Sets or clears a bit. Panics outside the bitmap.
    #[inline]
    pub fn set(&mut self, (row, col): Cell, value: bool) {
        assert!(col < self.cols, "column {col} is outside the bitmap");
        let word = &mut self.row_mut(row)[col / 64];
        *word = *word & !(1 << (col % 64)) | u64::from(value) << (col % 64);
    }

    /// The words of a row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.cols.div_ceil(64);
        &self.words[row * width..][..width]
    }

    /// The words of a row, to change. Leave the spare bits clear.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.cols.div_ceil(64);
        &mut self.words[row * width..][..width]
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        (0..self.rows).for_each(|row| self.clear_spare_bits(row));
    }

    /// How many bits are set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells whose bits are set, row by row.
    pub fn ones(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| {
            let words = self.row(row).iter().enumerate();
            words.flat_map(move |(index, &word)| ones(word).map(move |bit| (row, index * 64 + bit)))
        })
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    fn clear_spare_bits(&mut self, row: usize) {
        let spare = self.cols.wrapping_neg() % 64;
        if let Some(last) = self.row_mut(row).last_mut() {
            *last &= u64::MAX >> spare;
        }
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word with its lowest `count` bits set, or all of them.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
