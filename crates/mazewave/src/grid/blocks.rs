use super::plane::Plane;
use crate::{Cell, Error, memory};

/// The open cells again, as 8×8 blocks of one word each, in a frame of closed blocks.
///
/// Cell `(r, c)` of a block is bit `8 * r + c`.
#[derive(Clone)]
pub(crate) struct Blocks {
    /// Blocks from one row of them to the next.
    pub stride: usize,
    pub open: Vec<u64>,
}

impl Blocks {
    pub fn of(plane: &Plane) -> Result<Self, Error> {
        let stride = plane.cols.div_ceil(8) + 1;
        let mut open: Vec<u64> = memory::zeroed(plane.rows.div_ceil(8) + 2, stride)?;
        for row in 0..plane.rows {
            let blocks = &mut open[(row / 8 + 1) * stride..][..stride - 1];
            for (eight, word) in blocks.chunks_mut(8).zip(plane.row(row)) {
                for (block, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                    *block |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Ok(Self { stride, open })
    }

    /// A cell's block, and its bit there. Cells one step outside the grid are in the frame.
    #[inline(always)]
    pub fn locate(&self, (row, col): Cell) -> (usize, u64) {
        let (down, across) = (row.wrapping_add(8) / 8, col.wrapping_add(8) / 8);
        (down * self.stride + across - 1, 1 << (row % 8 * 8 + col % 8))
    }
}
