use super::plane::{Plane, Spot};
use crate::{Cell, Error, memory};

/// Where a straight run must stop, along rows and along columns: at a wall, or just past a corner
/// that a shortest path could bend around.
#[derive(Clone)]
pub(crate) struct Stops {
    pub rows: Lines,
    pub cols: Lines,
    /// The grid with rows and columns swapped, from which `cols` is made.
    pub transposed: Plane,
}

/// For each word of a plane: its walls, its corners going forward, and its corners going back.
#[derive(Clone)]
pub(crate) struct Lines(Vec<[u64; 3]>);

/// Where a straight run ends.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub steps: usize,
    /// Otherwise the last step is into a wall.
    pub at_corner: bool,
}

impl Stops {
    pub fn of(plane: &Plane) -> Result<Self, Error> {
        let transposed = plane.transposed()?;
        Ok(Self { rows: Lines::of(plane)?, cols: Lines::of(&transposed)?, transposed })
    }

    /// Follows a change to one cell of the plane.
    pub fn update(&mut self, plane: &Plane, (row, col): Cell) {
        let (spot, swapped) = (plane.spot((row, col)), self.transposed.spot((col, row)));
        self.transposed.set(swapped, plane.get(spot));
        self.rows.update(plane, spot);
        self.cols.update(&self.transposed, swapped);
    }
}

impl Lines {
    fn of(plane: &Plane) -> Result<Self, Error> {
        let mut words = memory::zeroed(1, plane.spot((plane.rows + 1, 64)) / 64)?;
        for (index, word) in words.iter_mut().enumerate() {
            *word = Self::word(plane, index * 64);
        }
        Ok(Self(words))
    }

    fn update(&mut self, plane: &Plane, spot: Spot) {
        for line in [spot - plane.stride, spot, spot + plane.stride] {
            for index in [(line - 1) / 64, (line + 1) / 64] {
                self.0[index] = Self::word(plane, index * 64);
            }
        }
    }

    #[inline(always)]
    fn word(plane: &Plane, spot: Spot) -> [u64; 3] {
        let open = plane.word(spot);
        let (mut forward, mut back) = (0, 0);
        if open != 0 {
            for side in [spot - plane.stride, spot + plane.stride] {
                forward |= plane.word(side) & !plane.word_before(side);
                back |= plane.word(side) & !plane.word_after(side);
            }
        }
        [!open, forward & open, back & open]
    }

    /// Runs from an open spot to higher ones, or to lower.
    #[inline(always)]
    pub fn run(&self, spot: Spot, forward: bool) -> Stop {
        let first = if forward { spot + 1 } else { spot - 1 };
        let mut index = first / 64;
        let mut ahead =
            if forward { u64::MAX << (first % 64) } else { u64::MAX >> (63 - first % 64) };
        loop {
            let word = &self.0[index];
            let corners = word[if forward { 1 } else { 2 }];
            let stops = (word[0] | corners) & ahead;
            if stops != 0 {
                let bit = if forward { stops.trailing_zeros() } else { stops.ilog2() } as usize;
                let steps = if forward { index * 64 + bit - spot } else { spot - index * 64 - bit };
                return Stop { steps, at_corner: corners >> bit & 1 == 1 };
            }
            (index, ahead) = (if forward { index + 1 } else { index - 1 }, u64::MAX);
        }
    }
}
