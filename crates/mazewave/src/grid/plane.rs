use crate::bitmap::low_bits;
use crate::{Bitmap, Cell, Direction, Error, memory};

/// A cell's bit number in a [`Plane`]. Neighbours lie at fixed offsets from it.
pub(crate) type Spot = usize;

/// One bit a cell, set where open, row after row, in a frame of clear bits.
///
/// Every cell has eight neighbours, and a word can be read on either side of any of them, so
/// searches never test for the edge. The spare bits after a row also frame the next row's left.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Plane {
    pub rows: usize,
    pub cols: usize,
    /// Bits from a row to the next: a whole number of words.
    pub stride: usize,
    /// Little-endian words, so that a read may start at any byte.
    words: Vec<[u8; 8]>,
}

impl Plane {
    /// How many bits [`Plane::window`] is sure to return.
    pub const WINDOW: usize = 56;
    const MARGIN: usize = 128;

    pub fn closed(rows: usize, cols: usize) -> Result<Self, Error> {
        let width = cols / 64 + 1;
        let margin_rows = (2 * Self::MARGIN / 64).div_ceil(width);
        let words = memory::zeroed(rows.saturating_add(2 + margin_rows), width)?;
        Ok(Self { rows, cols, stride: width * 64, words })
    }

    pub fn from_walls(walls: &Bitmap) -> Result<Self, Error> {
        let mut plane = Self::closed(walls.rows(), walls.cols())?;
        let (first, width, cols) = (plane.spot((0, 0)) / 64, plane.stride / 64, walls.cols());
        if width == cols.div_ceil(64) {
            // The rows line up, so that narrow grids take one loop rather than one a row.
            let words = &mut plane.words[first..][..walls.words().len()];
            words.iter_mut().zip(walls.words()).for_each(|(to, word)| *to = (!word).to_le_bytes());
            let lasts = words[width - 1..].iter_mut().step_by(width);
            lasts.for_each(|last| {
                *last = (u64::from_le_bytes(*last) & low_bits(cols % 64)).to_le_bytes()
            });
        } else {
            for (row, to) in (0..walls.rows()).zip(plane.words[first..].chunks_mut(width)) {
                to.iter_mut()
                    .zip(walls.row(row))
                    .for_each(|(to, word)| *to = (!word).to_le_bytes());
            }
        }
        Ok(plane)
    }

    pub fn transposed(&self) -> Result<Self, Error> {
        let mut plane = Self::closed(self.cols, self.rows)?;
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.cols).step_by(64) {
                let mut block = [0; 64];
                (top..self.rows)
                    .zip(&mut block)
                    .for_each(|(row, word)| *word = self.word(self.spot((row, left))));
                transpose(&mut block);
                (left..self.cols)
                    .zip(block)
                    .for_each(|(col, word)| plane.set_word(col, top / 64, word));
            }
        }
        Ok(plane)
    }

    #[inline(always)]
    pub fn spot(&self, (row, col): Cell) -> Spot {
        Self::MARGIN + (row + 1) * self.stride + col
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        ((spot - Self::MARGIN) / self.stride - 1, (spot - Self::MARGIN) % self.stride)
    }

    /// What a step adds to a spot, wrapping.
    #[inline(always)]
    pub fn offset(&self, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        (down * self.stride as isize + right) as usize
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> bool {
        self.words.as_flattened()[spot / 8] >> (spot % 8) & 1 == 1
    }

    pub fn set(&mut self, spot: Spot, value: bool) {
        let byte = &mut self.words.as_flattened_mut()[spot / 8];
        *byte = *byte & !(1 << (spot % 8)) | u8::from(value) << (spot % 8);
    }

    /// The bits from `spot` on, `spot` lowest. Only [`Plane::WINDOW`] of them are to be trusted.
    #[inline(always)]
    pub fn window(&self, spot: Spot) -> u64 {
        self.eight_bytes(spot / 8) >> (spot % 8)
    }

    /// The bits up to `spot`, `spot` highest. Only [`Plane::WINDOW`] of them are to be trusted.
    #[inline(always)]
    pub fn window_back(&self, spot: Spot) -> u64 {
        self.eight_bytes(spot / 8 - 7) << (7 - spot % 8)
    }

    #[inline(always)]
    fn eight_bytes(&self, first: usize) -> u64 {
        let bytes = &self.words.as_flattened()[first..first + 8];
        u64::from_le_bytes(bytes.try_into().expect("the range is eight long"))
    }

    /// The 64 bits from `spot` on, which must be a multiple of 64.
    #[inline(always)]
    pub fn word(&self, spot: Spot) -> u64 {
        u64::from_le_bytes(self.words[spot / 64])
    }

    /// The bits of the spots one before, and one after, those of [`Plane::word`].
    #[inline(always)]
    pub fn word_before(&self, spot: Spot) -> u64 {
        self.word(spot) << 1 | self.word(spot - 64) >> 63
    }

    #[inline(always)]
    pub fn word_after(&self, spot: Spot) -> u64 {
        self.word(spot) >> 1 | self.word(spot + 64) << 63
    }

    /// The words that hold a row's cells.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = u64> {
        let words = &self.words[self.spot((row, 0)) / 64..][..self.cols.div_ceil(64)];
        words.iter().map(|&word| u64::from_le_bytes(word))
    }

    #[inline(always)]
    pub fn set_word(&mut self, row: usize, index: usize, word: u64) {
        let first = self.spot((row, 0)) / 64;
        self.words[first + index] = word.to_le_bytes();
    }

    /// The first spot from `spot` on and before `end` whose bit is `value`, or else `end`.
    #[inline(always)]
    pub fn find(&self, value: bool, mut spot: Spot, end: Spot) -> Spot {
        while spot < end {
            let bits = if value { self.window(spot) } else { !self.window(spot) };
            let skip = bits.trailing_zeros() as usize;
            if skip < Self::WINDOW {
                return end.min(spot + skip);
            }
            spot += Self::WINDOW;
        }
        end
    }

    /// The first spot of the row's stretch of open cells that holds `spot`.
    pub fn span_start(&self, mut spot: Spot) -> Spot {
        loop {
            let open = self.window_back(spot).leading_ones() as usize;
            if open < Self::WINDOW {
                return spot + 1 - open;
            }
            spot -= Self::WINDOW;
        }
    }

    /// The stretches of open cells that begin before `end`, from `spot` on.
    #[inline(always)]
    pub fn spans(&self, mut spot: Spot, end: Spot) -> impl Iterator<Item = std::ops::Range<Spot>> {
        std::iter::from_fn(move || {
            let first = self.find(true, spot, end);
            (first < end).then(|| {
                spot = self.find(false, first, usize::MAX);
                first..spot
            })
        })
    }
}

/// Transposes 64×64 bits, by swapping the off-diagonal quarters of ever smaller squares.
fn transpose(block: &mut [u64; 64]) {
    let mut left_half = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        left_half ^= left_half << half;
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> half ^ *lower) & left_half;
                (*upper, *lower) = (*upper ^ differ << half, *lower ^ differ);
            }
        }
    }
}
