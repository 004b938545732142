use fearless_simd::{Level, dispatch};

use super::plane::Plane;

/// Counts that tell a maze from clutter and from open ground, for choosing a kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub open: usize,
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

    /// Counts the 64 windows whose top left cells start at `spot`.
    #[inline(always)]
    fn add_word(&mut self, plane: &Plane, spot: usize) {
        let pair = |spot| {
            let (left, right) =
                (plane.word(spot), plane.word(spot) >> 1 | plane.word(spot + 64) << 63);
            (left & right, left ^ right)
        };
        let ((both_above, one_above), (both_below, one_below)) =
            (pair(spot), pair(spot + plane.stride));
        self.open += plane.word(spot).count_ones() as usize;
        self.squares += (both_above & both_below).count_ones() as usize;
        self.corners += (both_above & one_below | one_above & both_below).count_ones() as usize;
    }
}
