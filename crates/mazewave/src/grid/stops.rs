use super::plane::{Plane, Spot};
use crate::{Cell, Error, Moves, memory};

/// Where a straight run must stop, along rows and along columns: at a wall, or just past a corner
/// that a shortest path could bend around.
#[derive(Clone)]
pub(crate) struct Stops {
    pub rows: Lines,
    /// Empty on a four-way grid, whose runs all go along rows.
    pub cols: Lines,
    /// The grid with rows and columns swapped, from which `cols` is made.
    pub transposed: Plane,
}

/// A plane's walls, beside two kinds of corner at which a run along a row may stop.
#[derive(Clone)]
pub(crate) struct Lines(Vec<Word>);

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Word {
    walls: u64,
    corners: [u64; 2],
}

/// Where a straight run ends.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub steps: usize,
    /// Otherwise the last step is into a wall.
    pub at_corner: bool,
}

impl Stops {
    pub fn of(plane: &Plane, moves: Moves) -> Result<Self, Error> {
        let transposed =
            if moves == Moves::Four { Plane::closed(0, 0)? } else { plane.transposed()? };
        Ok(Self {
            rows: Lines::of(plane, passed_corners)?,
            cols: Lines::of(&transposed, passed_corners)?,
            transposed,
        })
    }

    /// Follows a change to one cell of the plane.
    pub fn update(&mut self, plane: &Plane, (row, col): Cell) {
        let spot = plane.spot((row, col));
        self.rows.update(plane, spot);
        if self.transposed.rows > 0 {
            let swapped = self.transposed.spot((col, row));
            self.transposed.set(swapped, plane.get(spot));
            self.cols.update(&self.transposed, swapped);
        }
    }
}

/// The cells among 64 that are just past a corner when going forward, and when going back.
fn passed_corners(plane: &Plane, spot: Spot) -> [u64; 2] {
    let (open, mut forward, mut back) = (plane.word(spot), 0, 0);
    if open != 0 {
        for side in [spot - plane.stride, spot + plane.stride] {
            forward |= plane.word(side) & !plane.word_before(side);
            back |= plane.word(side) & !plane.word_after(side);
        }
    }
    [forward & open, back & open]
}

impl Lines {
    pub fn of(plane: &Plane, corners: impl Fn(&Plane, Spot) -> [u64; 2]) -> Result<Self, Error> {
        let mut words = memory::zeroed(1, plane.spot((plane.rows + 1, 64)) / 64)?;
        for (word, spot) in words.iter_mut().zip((0..).step_by(64)) {
            *word = Word { walls: !plane.word(spot), corners: corners(plane, spot) };
        }
        Ok(Self(words))
    }

    fn update(&mut self, plane: &Plane, spot: Spot) {
        for line in [spot - plane.stride, spot, spot + plane.stride] {
            for spot in [(line - 1) / 64 * 64, (line + 1) / 64 * 64] {
                self.0[spot / 64] =
                    Word { walls: !plane.word(spot), corners: passed_corners(plane, spot) };
            }
        }
    }

    #[inline(always)]
    pub fn is_corner(&self, spot: Spot, kind: usize) -> bool {
        self.0[spot / 64].corners[kind] >> (spot % 64) & 1 == 1
    }

    /// Runs from an open spot to higher ones, or to lower, up to a wall or a kind of corner.
    /// It may give up anywhere past `reach` steps.
    #[inline(always)]
    pub fn run(&self, spot: Spot, forward: bool, kind: usize, reach: usize) -> Stop {
        let first = if forward { spot + 1 } else { spot - 1 };
        let mut index = first / 64;
        let mut ahead =
            if forward { u64::MAX << (first % 64) } else { u64::MAX >> (63 - first % 64) };
        for _ in 0..reach / 64 + 2 {
            let word = &self.0[index];
            let stops = (word.walls | word.corners[kind]) & ahead;
            if stops != 0 {
                let bit = if forward { stops.trailing_zeros() } else { stops.ilog2() } as usize;
                let steps = if forward { index * 64 + bit - spot } else { spot - index * 64 - bit };
                return Stop { steps, at_corner: word.corners[kind] >> bit & 1 == 1 };
            }
            (index, ahead) = (if forward { index + 1 } else { index - 1 }, u64::MAX);
        }
        Stop { steps: reach, at_corner: false }
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Word>()
    }
}
