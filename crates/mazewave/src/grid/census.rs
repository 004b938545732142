use fearless_simd::{Level, dispatch};

use super::plane::{Plane, Spot};

/// Counts that tell a maze from clutter and from open ground, for choosing a kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub open: usize,
    /// Pairs of open cells side by side, or one above the other.
    pub links: usize,
    /// 2×2 windows that are all open. Corridors one cell wide have none.
    pub squares: usize,
    /// 2×2 windows with exactly one wall: corners that a path may bend around.
    pub corners: usize,
}

impl Census {
    pub fn of(plane: &Plane) -> Self {
        dispatch!(Level::new(), _ => {
            let mut census = Self::default();
            for spot in (plane.spot((0, 0))..plane.spot((plane.rows, 0))).step_by(64) {
                census.add_word(plane, spot);
            }
            census
        })
    }

    /// Whether there is more than one of something for every so many open cells.
    fn one_in(&self, cells: usize, count: usize) -> bool {
        count * cells > self.open
    }

    /// Nearly all passages are one cell wide.
    pub fn is_corridors(&self) -> bool {
        !self.one_in(8, self.squares)
    }

    /// Whether there are fewer open squares than this percentage of the open cells.
    pub fn has_squares_under(&self, percent: usize) -> bool {
        self.squares * 100 < self.open * percent
    }

    pub fn has_few_corners(&self) -> bool {
        !self.one_in(32, self.corners)
    }

    /// Whether the map may well be one passage, so long that its distances pass `length`.
    pub fn suggests_passage_over(&self, length: usize) -> bool {
        self.open - self.squares > length && !self.one_in(1024, self.corners)
    }

    pub fn is_cluttered(&self) -> bool {
        self.one_in(5, self.corners)
    }

    pub fn is_mostly_corners(&self) -> bool {
        self.one_in(5, self.corners / 2)
    }

    /// Whether, for every so many open cells, some wall stands free to be passed on either side.
    pub fn has_island_per(&self, cells: usize) -> bool {
        // By Euler's formula this is exact for one region, and one too few for each further one.
        self.one_in(cells, (self.links + 1).saturating_sub(self.open + self.squares))
    }

    /// Keeps the counts true across a change to the plane at `spot`.
    pub fn track(&mut self, plane: &mut Plane, spot: Spot, change: impl FnOnce(&mut Plane)) {
        let nearby = |plane: &Plane| {
            let mut census = Self::default();
            let mut last = None;
            for corner in [spot - plane.stride - 1, spot - plane.stride, spot - 1, spot] {
                if last.replace(corner / 64) != Some(corner / 64) {
                    census.add_word(plane, corner / 64 * 64);
                }
            }
            census
        };
        let before = nearby(plane);
        change(plane);
        let after = nearby(plane);
        self.open = self.open + after.open - before.open;
        self.links = self.links + after.links - before.links;
        self.squares = self.squares + after.squares - before.squares;
        self.corners = self.corners + after.corners - before.corners;
    }

    /// Counts the 64 windows whose top left cells start at `spot`.
    #[inline(always)]
    fn add_word(&mut self, plane: &Plane, spot: Spot) {
        let pair = |spot| {
            let (left, right) = (plane.word(spot), plane.word_after(spot));
            (left & right, left ^ right)
        };
        let ((both_above, one_above), (both_below, one_below)) =
            (pair(spot), pair(spot + plane.stride));
        self.open += plane.word(spot).count_ones() as usize;
        let downward = plane.word(spot) & plane.word(spot + plane.stride);
        self.links += (both_above.count_ones() + downward.count_ones()) as usize;
        self.squares += (both_above & both_below).count_ones() as usize;
        self.corners += (both_above & one_below | one_above & both_below).count_ones() as usize;
    }
}
