//! One tile, and how its distances settle.

use fearless_simd::{prelude::*, u32x16};

use super::lanes::{Lane, Row};
use super::pass::{Lines, Pass, Step, Turning};
use crate::bitmap::low_bits;
use crate::{Cell, Grid};

/// The distances of `N`×`N` cells. Tiles overlap by a line, so each step lies within some tile.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tile<L, const N: usize> {
    /// The rows, then the first and last columns again, where neighbours can write them whole.
    pub rows: Lines<L, N>,
    pub sides: [[L; N]; 2],
    /// A bit for each open cell of each row, and of each column.
    open_rows: [u32; N],
    open_cols: [u32; N],
}

/// Room to work on a tile, made once for a whole search.
#[repr(C)]
pub(super) struct Bench<L, R, const N: usize> {
    turning: Turning<L, N>,
    cols: Lines<L, N>,
    row_costs: [R; N],
    col_costs: [R; N],
    diagonal_costs: [R; N],
}

impl<L: Lane<N>, R: Copy, const N: usize> Bench<L, R, N> {
    #[inline(always)]
    pub fn new(any: R) -> Self {
        let (cols, [row_costs, col_costs, diagonal_costs]) =
            ([[L::UNREACHABLE; N]; N], [[any; N]; 3]);
        Self { turning: Turning(cols), cols, row_costs, col_costs, diagonal_costs }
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
        let mut rows = [0; 32];
        for (row, open) in (top..grid.rows()).zip(&mut rows[..N]) {
            *open = (plane.window(plane.spot((row, left))) & within) as u32;
        }
        self.open_rows.copy_from_slice(&rows[..N]);
        self.open_cols.copy_from_slice(&transpose_bits(simd, rows)[..N]);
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
        bench: &mut Bench<L, L::Row<S>, N>,
    ) {
        self.read_costs::<S, DIAGONAL>(simd, grid, origin, bench);
        let Bench { turning, cols, row_costs, col_costs, diagonal_costs } = bench;
        let gates = if DIAGONAL { self.gates(grid) } else { [[[0; N]; 2]; 2] };
        let diagonals = DIAGONAL.then_some((&*diagonal_costs, &gates));
        let down = Steps::<_, N, BACK> { costs: row_costs, open: &self.open_rows, diagonals };
        let across =
            Steps::<_, N, BACK> { costs: col_costs, open: &self.open_cols, diagonals: None };
        let mut sides = [Row::load(simd, &self.sides[0]), Row::load(simd, &self.sides[1])];
        Pass::<S, L, N>::inward(simd, None, None, &mut self.rows, &down)
            .outward(&self.rows, turning, &down);
        loop {
            let mut pass = Pass::<S, L, N>::inward(simd, Some(turning), Some(sides), cols, &across);
            pass.outward(cols, turning, &across);
            sides = [pass.carried[1], pass.carried[0]];
            // One straight pass leaves nothing for another; one with diagonals may.
            if !pass.has_improved() && !DIAGONAL {
                for (index, row) in self.rows.iter_mut().enumerate() {
                    *row = turning.get(simd, index).line();
                }
                break;
            }
            let mut pass =
                Pass::<S, L, N>::inward(simd, Some(turning), None, &mut self.rows, &down);
            pass.outward(&self.rows, turning, &down);
            if !pass.has_improved() {
                break;
            }
        }
        self.sides = [sides[0].line(), sides[1].line()];
    }

    #[inline(always)]
    fn gates(&self, grid: &Grid) -> Gates<N> {
        let (corners, mut gates) = (grid.corners(), [[[0; N]; 2]; 2]);
        let lanes = if grid.has_diagonals() { low_bits(N) as u32 } else { 0 };
        for (upward, [rightward, leftward]) in gates.iter_mut().enumerate() {
            for upper in 0..N - 1 {
                let (behind, beside) =
                    (self.open_rows[upper + upward], self.open_rows[upper + 1 - upward]);
                rightward[upper] = corners.allow(behind, beside << 1) & lanes << 1;
                leftward[upper] = corners.allow(behind, beside >> 1) & lanes >> 1;
            }
        }
        gates
    }

    #[inline(always)]
    fn read_costs<S: Simd, const DIAGONAL: bool>(
        &self,
        simd: S,
        grid: &Grid,
        origin: Cell,
        bench: &mut Bench<L, L::Row<S>, N>,
    ) {
        let Bench { turning, row_costs, col_costs, diagonal_costs, .. } = bench;
        if grid.has_costs() {
            for (i, costs) in row_costs.iter_mut().enumerate() {
                // Whatever is read from past the grid's edge is masked away.
                let mut line = [L::UNREACHABLE; N];
                grid.costs
                    .read(grid.index(((origin.0 + i).min(grid.rows() - 1), origin.1)), &mut line);
                *costs = L::Row::<S>::load(simd, &line).masked(self.open_rows[i]);
            }
            for (quarter, costs) in row_costs.chunks(N / 4).enumerate() {
                let mut lines = [costs[0]; 8];
                lines[..N / 4].copy_from_slice(costs);
                turning.put::<S>(quarter, lines);
            }
            for (i, costs) in col_costs.iter_mut().enumerate() {
                *costs = turning.get(simd, i);
            }
        } else {
            let one = L::Row::<S>::fill(simd, L::from_u32(1));
            for i in 0..N {
                (row_costs[i], col_costs[i]) =
                    (one.masked(self.open_rows[i]), one.masked(self.open_cols[i]));
            }
        }
        if DIAGONAL {
            for i in 0..N {
                diagonal_costs[i] = row_costs[i].times(grid.moves().diagonal());
            }
        }
    }
}

/// The lanes that a diagonal step may enter: down or up, right or left, below each row.
type Gates<const N: usize> = [[[u32; N]; 2]; 2];

/// The steps between lines. Going `BACK`, they pay for the cell that they leave.
struct Steps<'a, R, const N: usize, const BACK: bool> {
    costs: &'a [R; N],
    open: &'a [u32; N],
    diagonals: Option<(&'a [R; N], &'a Gates<N>)>,
}

impl<S: Simd, L: Lane<N>, const N: usize, const BACK: bool> Step<S, L, N>
    for Steps<'_, L::Row<S>, N, BACK>
{
    #[inline(always)]
    fn offer(&self, line: L::Row<S>, from: usize, to: usize) -> L::Row<S> {
        let mut offer = line.plus(self.costs[if BACK { from } else { to }]);
        if let Some((costs, gates)) = self.diagonals {
            let (from_left, from_right) = if BACK { line.plus(costs[from]) } else { line }.slides();
            let ([rightward, leftward], upper) = (&gates[usize::from(to < from)], from.min(to));
            let aslant =
                from_left.masked(rightward[upper]).lesser(from_right.masked(leftward[upper]));
            offer = offer.lesser(if BACK { aslant } else { aslant.plus(costs[to]) });
        }
        if BACK { offer.masked(self.open[to]) } else { offer }
    }
}

/// Swaps ever smaller blocks of bits between the upper and lower words, which a shuffle pairs anew.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, words: [u32; 32]) -> [u32; 32] {
    let (mut upper, mut lower) =
        (u32x16::from_slice(simd, &words[..16]), u32x16::from_slice(simd, &words[16..]));
    for width in [16, 8, 4, 2, 1] {
        let swap = (upper >> width ^ lower) & (u32::MAX / ((1 << width) + 1));
        (upper, lower) = (upper ^ swap << width).interleave(lower ^ swap);
    }
    bytemuck::cast([upper.to_array(), lower.to_array()])
}
