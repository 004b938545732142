//! One tile, and how its distances settle.

use fearless_simd::{prelude::*, u32x16};

use super::lanes::{Lane, Row};
use crate::bitmap::low_bits;
use crate::{Cell, Grid};

/// The distances of `N`×`N` cells. Tiles overlap by a line, so each step lies within some tile.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tile<L, const N: usize> {
    /// The rows, then the first and last columns again, where neighbours can write them whole.
    pub rows: [[L; N]; N],
    sides: [[L; N]; 2],
    /// A bit for each open cell of each row, and of each column.
    open_rows: [u32; N],
    open_cols: [u32; N],
}

/// Working copies of a tile's lines, made once for a whole search.
pub(super) struct Bench<R, const N: usize> {
    rows: [R; N],
    cols: [R; N],
    spare: [R; N],
    row_costs: [R; N],
    col_costs: [R; N],
    diagonal_costs: [R; N],
}

impl<R: Copy, const N: usize> Bench<R, N> {
    #[inline(always)]
    pub fn new(any: R) -> Self {
        let [rows, cols, spare, row_costs, col_costs, diagonal_costs] = [[any; N]; 6];
        Self { rows, cols, spare, row_costs, col_costs, diagonal_costs }
    }
}

impl<L: Lane<N>, const N: usize> Tile<L, N> {
    /// Cells from one tile to the next.
    pub const PITCH: usize = N - 1;

    pub const UNREACHED: Self = Self {
        rows: [[L::UNREACHABLE; N]; N],
        sides: [[L::UNREACHABLE; N]; 2],
        open_rows: [0; N],
        open_cols: [0; N],
    };

    #[inline(always)]
    pub fn read_walls<S: Simd>(&mut self, simd: S, grid: &Grid, (top, left): Cell) {
        let (plane, within) = (&grid.plane, low_bits(N.min(grid.cols() - left)));
        for (row, open) in (top..grid.rows()).zip(&mut self.open_rows) {
            *open = (plane.window(plane.spot((row, left))) & within) as u32;
        }
        for (first, rows) in (0..).step_by(16).zip(self.open_rows.as_chunks().0) {
            let rows = u32x16::load_array_ref(simd, rows);
            for (col, open) in self.open_cols.iter_mut().enumerate() {
                *open |= ((rows & 1 << col).simd_ne(0).to_bitmask() as u32) << first;
            }
        }
    }

    /// The line shared with the neighbour to the right, left, below or above.
    #[inline(always)]
    pub fn edge(&mut self, way: usize) -> &mut [L; N] {
        let (sides, rows) =
            (&mut self.sides[(way ^ 1) % 2], &mut self.rows[(way ^ 1) % 2 * Self::PITCH]);
        std::hint::select_unpredictable(way < 2, sides, rows)
    }

    #[inline(always)]
    pub fn get(&self, (row, col): Cell) -> L {
        let value = self.rows[row][col];
        let side = if col % Self::PITCH == 0 { self.sides[col / Self::PITCH][row] } else { value };
        if side < value { side } else { value }
    }

    /// Sweeps down the columns and along the rows in turn, until no distance can improve.
    #[inline(always)]
    pub fn settle<S: Simd, const DIAGONAL: bool, const BACK: bool>(
        &mut self,
        simd: S,
        grid: &Grid,
        origin: Cell,
        bench: &mut Bench<L::Row<S>, N>,
    ) {
        self.load::<S, DIAGONAL>(simd, grid, origin, bench);
        let Bench { rows, cols, spare, row_costs, col_costs, diagonal_costs } = bench;
        let mut sides = [Row::load(simd, &self.sides[0]), Row::load(simd, &self.sides[1])];
        let mut is_first = true;
        loop {
            let changed = if DIAGONAL {
                self.sweep_with_diagonals::<S, BACK>(simd, rows, row_costs, diagonal_costs, grid)
            } else {
                sweep::<S, L, N, BACK>(simd, rows, row_costs, &self.open_rows)
            };
            if !changed && !is_first {
                break;
            }
            transpose::<S, L, N>(rows, spare, cols);
            (cols[0], cols[N - 1]) = (cols[0].lesser(sides[0]), cols[N - 1].lesser(sides[1]));
            let changed = sweep::<S, L, N, BACK>(simd, cols, col_costs, &self.open_cols);
            sides = [cols[0], cols[N - 1]];
            // One straight sweep leaves nothing for another; one with diagonals may.
            if !changed && !is_first && !DIAGONAL {
                break;
            }
            transpose::<S, L, N>(cols, spare, rows);
            is_first = false;
        }
        for (line, row) in self.rows.iter_mut().zip(rows) {
            *line = row.line();
        }
        self.sides = [sides[0].line(), sides[1].line()];
    }

    #[inline(always)]
    fn load<S: Simd, const DIAGONAL: bool>(
        &self,
        simd: S,
        grid: &Grid,
        origin: Cell,
        bench: &mut Bench<L::Row<S>, N>,
    ) {
        let Bench { rows, spare, row_costs, col_costs, diagonal_costs, .. } = bench;
        if grid.has_costs() {
            for (i, costs) in row_costs.iter_mut().enumerate() {
                // Whatever is read from past the grid's edge is masked away.
                let mut line = [L::UNREACHABLE; N];
                grid.costs
                    .read(grid.index(((origin.0 + i).min(grid.rows() - 1), origin.1)), &mut line);
                *costs = L::Row::<S>::load(simd, &line).masked(self.open_rows[i]);
            }
            transpose::<S, L, N>(row_costs, spare, col_costs);
        } else {
            let one = L::Row::<S>::fill(simd, L::from_u32(1));
            for i in 0..N {
                (row_costs[i], col_costs[i]) =
                    (one.masked(self.open_rows[i]), one.masked(self.open_cols[i]));
            }
        }
        for i in 0..N {
            rows[i] = Row::load(simd, &self.rows[i]);
            if DIAGONAL {
                diagonal_costs[i] = row_costs[i].times(grid.moves().diagonal());
            }
        }
    }

    #[inline(always)]
    fn sweep_with_diagonals<S: Simd, const BACK: bool>(
        &self,
        simd: S,
        rows: &mut [L::Row<S>; N],
        straight: &[L::Row<S>; N],
        diagonal: &[L::Row<S>; N],
        grid: &Grid,
    ) -> bool {
        let (none, corners) = (L::Row::<S>::fill(simd, L::from_u32(0)), grid.corners());
        let lanes = if grid.has_diagonals() { low_bits(N) as u32 } else { 0 };
        let (mut carried, mut changes) = ([rows[0], rows[N - 1]], [none; 2]);
        for i in 1..N {
            for (way, (from, to)) in [(i - 1, i), (N - i, N - 1 - i)].into_iter().enumerate() {
                let (behind, beside) = (self.open_rows[from], self.open_rows[to]);
                let leaving = if BACK { carried[way].plus(diagonal[from]) } else { carried[way] };
                let (from_left, from_right) = leaving.slides();
                let from_left = from_left.masked(corners.allow(behind, beside << 1) & lanes << 1);
                let from_right = from_right.masked(corners.allow(behind, beside >> 1) & lanes >> 1);
                let aslant = from_left.lesser(from_right);
                let offer = if BACK {
                    aslant.lesser(carried[way].plus(straight[from])).masked(beside)
                } else {
                    aslant.plus(diagonal[to]).lesser(carried[way].plus(straight[to]))
                };
                rows[to].lower(offer, &mut changes[way]);
                carried[way] = rows[to];
            }
        }
        none.below(changes[0]) | none.below(changes[1]) != 0
    }
}

/// Carries distances from each line to the next, both ways at once. True if any improved.
#[inline(always)]
fn sweep<S: Simd, L: Lane<N>, const N: usize, const BACK: bool>(
    simd: S,
    lines: &mut [L::Row<S>; N],
    costs: &[L::Row<S>; N],
    open: &[u32; N],
) -> bool {
    let none = L::Row::<S>::fill(simd, L::from_u32(0));
    let (mut carried, mut changes) = ([lines[0], lines[N - 1]], [none; 2]);
    for i in 1..N {
        for (way, (from, to)) in [(i - 1, i), (N - i, N - 1 - i)].into_iter().enumerate() {
            let offer = if BACK {
                carried[way].plus(costs[from]).masked(open[to])
            } else {
                carried[way].plus(costs[to])
            };
            lines[to].lower(offer, &mut changes[way]);
            carried[way] = lines[to];
        }
    }
    none.below(changes[0]) | none.below(changes[1]) != 0
}

/// Swaps rows and columns by perfect shuffles, a few rows at a time so that they stay in registers.
#[inline(always)]
fn transpose<S: Simd, L: Lane<N>, const N: usize>(
    from: &[L::Row<S>; N],
    spare: &mut [L::Row<S>; N],
    to: &mut [L::Row<S>; N],
) {
    if N == 32 {
        shuffle::<S, L, N, 8>(from, spare);
    } else {
        shuffle::<S, L, N, 4>(from, spare);
    }
    shuffle::<S, L, N, 4>(spare, to);
}

/// As many perfect shuffles of the rows as `GROUP` has halvings.
#[inline(always)]
fn shuffle<S: Simd, L: Lane<N>, const N: usize, const GROUP: usize>(
    from: &[L::Row<S>; N],
    to: &mut [L::Row<S>; N],
) {
    for first in 0..N / GROUP {
        let mut rows = [from[first]; GROUP];
        for (i, row) in rows.iter_mut().enumerate() {
            *row = from[first + i * (N / GROUP)];
        }
        for _ in 0..GROUP.ilog2() {
            let old = rows;
            for i in 0..GROUP / 2 {
                (rows[2 * i], rows[2 * i + 1]) = old[i].zip(old[i + GROUP / 2]);
            }
        }
        for (i, row) in rows.into_iter().enumerate() {
            to[first * GROUP + i] = row;
        }
    }
}
