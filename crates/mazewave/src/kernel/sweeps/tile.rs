//! One tile, and how its distances settle.

use fearless_simd::prelude::*;

use super::lanes::{Lane, Line, Row, SIDE, transpose, unrolled};
use crate::bitmap::low_bits;
use crate::{Cell, Grid};

/// Tiles overlap by one line, so that every step lies wholly within some tile.
pub(super) const PITCH: usize = SIDE - 1;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Tile<L> {
    pub rows: [Line<L>; SIDE],
    /// The first and last columns again, where the tiles beside this one can write them whole.
    pub sides: [Line<L>; 2],
}

/// The line that a tile shares with its neighbour to the right, left, below and above.
pub(super) type Edges<R> = [R; 4];

impl<L: Lane> Tile<L> {
    pub const UNREACHED: Self =
        Self { rows: [[L::UNREACHABLE; SIDE]; SIDE], sides: [[L::UNREACHABLE; SIDE]; 2] };

    #[inline(always)]
    pub fn edge(&mut self, way: usize) -> &mut Line<L> {
        match way {
            0 => &mut self.sides[1],
            1 => &mut self.sides[0],
            2 => &mut self.rows[PITCH],
            _ => &mut self.rows[0],
        }
    }

    #[inline(always)]
    pub fn get(&self, (row, col): Cell) -> L {
        let value = self.rows[row][col];
        let side = if col % PITCH == 0 { self.sides[col / PITCH][row] } else { value };
        if side < value { side } else { value }
    }

    /// Sweeps along columns and rows in turn until no distance in the tile can improve.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, grid: &Grid, origin: Cell) -> Edges<L::Row<S>> {
        let one = L::Row::<S>::fill(simd, L::from_u32(1));
        let open = open_rows(grid, origin);
        let (mut rows, mut row_costs) = ([one; SIDE], [one; SIDE]);
        unrolled!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            rows[i] = Row::load(simd, &self.rows[i]);
            row_costs[i] = one.masked(open[i]);
        });
        let col_costs = transpose::<S, L>(row_costs);

        sweep::<S, L>(simd, &mut rows, &row_costs);
        let mut cols = transpose::<S, L>(rows);
        cols[0] = cols[0].lesser(Row::load(simd, &self.sides[0]));
        cols[PITCH] = cols[PITCH].lesser(Row::load(simd, &self.sides[1]));
        sweep::<S, L>(simd, &mut cols, &col_costs);
        loop {
            rows = transpose::<S, L>(cols);
            if !sweep::<S, L>(simd, &mut rows, &row_costs) {
                break;
            }
            cols = transpose::<S, L>(rows);
            if !sweep::<S, L>(simd, &mut cols, &col_costs) {
                break;
            }
        }

        unrolled!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
            self.rows[i] = rows[i].line();
        });
        self.sides = [cols[0].line(), cols[PITCH].line()];
        [cols[PITCH], cols[0], rows[PITCH], rows[0]]
    }
}

#[inline(always)]
fn open_rows(grid: &Grid, (top, left): Cell) -> [u16; SIDE] {
    let plane = &grid.plane;
    let within = low_bits(plane.cols - left) as u16;
    // Rows past the last all read the closed frame.
    std::array::from_fn(|i| {
        plane.window(plane.spot(((top + i).min(plane.rows), left))) as u16 & within
    })
}

/// Carries distances from each line to the next, both ways at once. True if any improved.
#[inline(always)]
fn sweep<S: Simd, L: Lane>(
    simd: S,
    lines: &mut [L::Row<S>; SIDE],
    costs: &[L::Row<S>; SIDE],
) -> bool {
    let old = *lines;
    unrolled!(i in [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        lines[i] = lines[i].lesser(lines[i - 1].plus(costs[i]));
        let j = PITCH - i;
        lines[j] = lines[j].lesser(lines[j + 1].plus(costs[j]));
    });
    let zero = L::Row::<S>::fill(simd, L::from_u32(0));
    let mut changes = zero;
    unrolled!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        changes = changes.note_change(old[i], lines[i]);
    });
    zero.below(changes) != 0
}
