//! Runs, rectangles and connected regions of a bitmap, found a word at a time.

use std::{collections::VecDeque, ops::Range};

use mazewave::{Bitmap, Cell};

use crate::Error;

/// A rectangle of pixels, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

impl Rect {
    pub fn at((row, col): Cell) -> Self {
        Self { top: row, left: col, bottom: row, right: col }
    }

    pub fn whole(bits: &Bitmap) -> Self {
        Self { top: 0, left: 0, bottom: bits.rows() - 1, right: bits.cols() - 1 }
    }

    /// The smallest rectangle around the set bits, if there are any.
    pub fn around(bits: &Bitmap) -> Option<Self> {
        row_ends(bits).map(Self::at).reduce(Self::join)
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    pub fn rows(self) -> usize {
        self.bottom - self.top + 1
    }

    pub fn cols(self) -> usize {
        self.right - self.left + 1
    }

    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// The longer side.
    pub fn extent(self) -> usize {
        self.rows().max(self.cols())
    }

    pub fn centre(self) -> Cell {
        (self.top.midpoint(self.bottom), self.left.midpoint(self.right))
    }

    /// How many king's moves lead from this rectangle to the other.
    pub fn distance(self, other: Self) -> usize {
        let down = self.top.max(other.top).saturating_sub(self.bottom.min(other.bottom));
        down.max(self.left.max(other.left).saturating_sub(self.right.min(other.right)))
    }
}

/// The first and the last set bit of each row that has any.
pub fn row_ends(bits: &Bitmap) -> impl Iterator<Item = Cell> {
    let ends = |row| {
        let words = bits.row(row);
        let last = words.iter().rposition(|&word| word != 0)?;
        let last = last * 64 + words[last].ilog2() as usize;
        Some([(row, find(words, true, 0..last)), (row, last)])
    };
    (0..bits.rows()).filter_map(ends).flatten()
}

/// The first of these columns whose bit is `value`, or else their end.
#[inline]
fn find(words: &[u64], value: bool, Range { mut start, end }: Range<usize>) -> usize {
    while start < end {
        let word = if value { words[start / 64] } else { !words[start / 64] } >> (start % 64);
        if word != 0 {
            return end.min(start + word.trailing_zeros() as usize);
        }
        start = (start | 63) + 1;
    }
    end
}

/// The stretches of set bits among these columns.
pub fn runs(words: &[u64], mut cols: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let first = find(words, true, cols.clone());
        cols.start = find(words, false, first..cols.end);
        (first < cols.end).then_some(first..cols.start)
    })
}

/// Sets or clears these columns.
#[inline]
pub fn fill(words: &mut [u64], Range { mut start, end }: Range<usize>, value: bool) {
    while start < end {
        let width = (end - start).min(64 - start % 64);
        let (word, mask) = (&mut words[start / 64], u64::MAX >> (64 - width) << (start % 64));
        *word = if value { *word | mask } else { *word & !mask };
        start += width;
    }
}

/// Merges a bitmap into another of its size. `merge(0, 0)` must be 0.
pub fn combine(bits: &mut Bitmap, other: &Bitmap, merge: impl Fn(u64, u64) -> u64) {
    for row in 0..bits.rows() {
        let pairs = bits.row_mut(row).iter_mut().zip(other.row(row));
        pairs.for_each(|(word, &other)| *word = merge(*word, other));
    }
}

/// A clone that reports a lack of memory.
pub fn copy(bits: &Bitmap) -> Result<Bitmap, Error> {
    let mut copy = Bitmap::new(bits.rows(), bits.cols())?;
    combine(&mut copy, bits, |_, word| word);
    Ok(copy)
}

/// Which pixels are neighbours. Walls hold together at their corners, so open space does not.
#[derive(Clone, Copy)]
pub enum Touch {
    Sides = 0,
    Corners = 1,
}

/// A connected set of pixels.
#[derive(Clone, Copy)]
pub struct Region {
    pub seed: Cell,
    pub area: usize,
    /// How many stretches of a row it has.
    pub runs: usize,
    pub bounds: Rect,
}

/// Clears the region around a bit, if that is set, showing each of its runs to `visit`.
pub fn take(
    bits: &mut Bitmap,
    seed: Cell,
    touch: Touch,
    mut visit: impl FnMut(usize, Range<usize>),
) -> Region {
    let (rows, cols, reach) = (bits.rows(), bits.cols(), touch as usize);
    let mut region = Region { seed, area: 0, runs: 0, bounds: Rect::at(seed) };
    // First in, first out keeps only the wave's front waiting.
    let (mut waiting, mut next) = (VecDeque::new(), Some((seed.0, seed.1..seed.1 + 1)));
    while let Some((row, mut window)) = next {
        let words = bits.row_mut(row);
        loop {
            let col = find(words, true, window.clone());
            if col == window.end {
                break;
            }
            let run = run_start(words, col)..find(words, false, col..cols);
            fill(words, run.clone(), false);
            region.area += run.len();
            region.runs += 1;
            let bounds = Rect { top: row, left: run.start, bottom: row, right: run.end - 1 };
            region.bounds = region.bounds.join(bounds);
            let beside = run.start.saturating_sub(reach)..cols.min(run.end + reach);
            for row in [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < rows) {
                waiting.push_back((row, beside.clone()));
            }
            window.start = run.end;
            visit(row, run);
        }
        next = waiting.pop_front();
    }
    region
}

#[inline]
fn run_start(words: &[u64], mut col: usize) -> usize {
    loop {
        let set = (words[col / 64] << (63 - col % 64)).leading_ones() as usize;
        if set <= col % 64 || col < 64 {
            return col + 1 - set;
        }
        col -= set;
    }
}

/// Moves the region around a set bit to another bitmap.
pub fn transfer(from: &mut Bitmap, to: &mut Bitmap, seed: Cell, touch: Touch) -> Region {
    take(from, seed, touch, |row, run| fill(to.row_mut(row), run, true))
}

/// The regions of set bits, in reading order.
pub fn regions(bits: &Bitmap, touch: Touch) -> Result<impl Iterator<Item = Region> + use<>, Error> {
    let (mut bits, mut row, mut col) = (copy(bits)?, 0, 0);
    Ok(std::iter::from_fn(move || {
        while row < bits.rows() {
            col = find(bits.row(row), true, col..bits.cols());
            if col < bits.cols() {
                return Some(take(&mut bits, (row, col), touch, |_, _| {}));
            }
            (row, col) = (row + 1, 0);
        }
        None
    }))
}

/// Gathers items into groups, each linked by pairs that are `near`.
pub fn groups<T>(mut items: Vec<T>, near: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups = Vec::new();
    while !items.is_empty() {
        let (mut group, mut done) = (vec![items.remove(0)], 0);
        while let Some(item) = group.get(done) {
            let joined = Vec::from_iter(items.extract_if(.., |other| near(item, other)));
            group.extend(joined);
            done += 1;
        }
        groups.push(group);
    }
    groups
}

#[cfg(test)]
mod tests {
    use mazewave::{Algorithm, Corners, Generator, Moves};

    use super::*;

    #[test]
    fn regions_match_the_grids() {
        for seed in 0..40 {
            let (algorithm, density) = (Algorithm::Obstacles, Some(seed as f64 / 60.0));
            let size = Generator::new(9, 120 + seed as usize);
            let grid = Generator { algorithm, density, seed, ..size }.grid().unwrap();
            let mut open = grid.walls().unwrap();
            open.invert();
            let squeezing = grid.clone().with_moves(Moves::Octile, Corners::Squeeze).unwrap();
            for (touch, grid) in [(Touch::Sides, grid), (Touch::Corners, squeezing)] {
                let mut areas = vec![0; grid.region_count().unwrap() + 1];
                grid.regions().unwrap().iter().for_each(|&label| areas[label as usize] += 1);
                let found = regions(&open, touch).unwrap().map(|region| region.area);
                assert_eq!(Vec::from_iter(found), areas[1..]);
            }
        }
    }
}
