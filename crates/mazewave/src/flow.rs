use fearless_simd::{Level, dispatch};

use crate::error::ensure;
use crate::{Cell, Corners, Direction, Error, Grid, memory};

/// For each cell, the next step of a shortest path to the nearest source.
///
/// ```
/// use mazewave::{Direction, Grid};
///
/// let flow = Grid::from_fn(2, 2, |cell| cell == (0, 1))?.flow_field((0, 0))?;
/// assert_eq!(flow.get((1, 1)), Some(Direction::Left));
/// assert_eq!(flow.offsets(), [[0, 0], [0, 0], [-1, 0], [0, -1]]);
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlowField {
    cols: usize,
    /// The two bytes of each cell's offset.
    offsets: Vec<u16>,
}

impl FlowField {
    /// The step from a cell, or `None` at a source and wherever there is no path to one.
    pub fn get(&self, (row, col): Cell) -> Option<Direction> {
        let [down, right] = *self.offsets().chunks(self.cols).nth(row)?.get(col)?;
        Direction::ALL.into_iter().find(|way| way.offset() == (down.into(), right.into()))
    }

    /// Each step's change in row and column, row by row: zeros where there is none.
    pub fn offsets(&self) -> &[[i8; 2]] {
        bytemuck::cast_slice(&self.offsets)
    }

    /// The best step down the distances from each cell, found a row and a direction at a time.
    pub(crate) fn down(grid: &Grid, distances: &[f64], level: Level) -> Result<Self, Error> {
        let cols = grid.cols();
        let mut offsets: Vec<u16> = memory::zeroed(grid.rows(), cols)?;
        let mut lines = [Line::new(cols)?, Line::new(cols)?, Line::new(cols)?];
        let mut best: Vec<f64> = memory::zeroed(1, cols)?;
        let is_stuck = dispatch!(level, _ => {
            let mut is_stuck = false;
            lines[2].read(grid, distances, 0);
            for (row, offsets) in offsets.chunks_mut(cols).enumerate() {
                lines.rotate_left(1);
                lines[2].read(grid, distances, row + 1);
                best.fill(f64::INFINITY);
                for &way in grid.moves().directions() {
                    offer(grid, way, &lines, &mut best, offsets);
                }
                let cells = lines[1].distances[1..].iter().zip(&best);
                is_stuck |= cells.fold(false, |any, (&here, &best)| any | (here > 0.0) & (here < f64::INFINITY) & (best == f64::INFINITY));
            }
            is_stuck
        });
        ensure!(
            !is_stuck,
            "the costs are too far apart: the least vanish when added to a distance"
        );
        Ok(Self { cols, offsets })
    }
}

/// One row's distances and costs, with a wall at each end.
struct Line {
    distances: Vec<f64>,
    costs: Vec<f64>,
}

impl Line {
    fn new(cols: usize) -> Result<Self, Error> {
        let mut walls = memory::zeroed(1, cols + 2)?;
        walls.fill(f64::INFINITY);
        Ok(Self { distances: walls.clone(), costs: walls })
    }

    #[inline(always)]
    fn read(&mut self, grid: &Grid, distances: &[f64], row: usize) {
        let cols = grid.cols();
        if row == grid.rows() {
            self.distances.fill(f64::INFINITY);
            return self.costs.fill(f64::INFINITY);
        }
        self.distances[1..=cols].copy_from_slice(&distances[row * cols..][..cols]);
        let costs = &mut self.costs[1..=cols];
        grid.costs.read(row * cols, costs);
        for (costs, open) in costs.chunks_mut(64).zip(grid.plane.row(row)) {
            for (bit, cost) in costs.iter_mut().enumerate() {
                *cost = if open >> bit & 1 == 1 { *cost } else { f64::INFINITY };
            }
        }
    }
}

/// Takes a step one way from each cell of the middle line where that beats the best so far.
#[inline(always)]
fn offer(grid: &Grid, way: Direction, lines: &[Line; 3], best: &mut [f64], offsets: &mut [u16]) {
    let ((down, right), cols) = (way.offset(), best.len());
    let (line, shift) = (&lines[(1 + down) as usize], (1 + right) as usize);
    let (here, there) = (&lines[1].distances[1..][..cols], &line.distances[shift..][..cols]);
    let sides = (&lines[1].costs[shift..][..cols], &line.costs[1..][..cols]);
    let (costs, offsets) = (&line.costs[shift..][..cols], &mut offsets[..cols]);
    let (factor, corners) = if way.is_diagonal() {
        (grid.moves().diagonal(), grid.corners())
    } else {
        (1.0, Corners::Squeeze)
    };
    // Straight steps come first, and keep a tie that only rounding breaks.
    let margin = if grid.has_whole_lengths() { 1.0 } else { 1.0 + 1e-12 };
    let offset = u16::from_ne_bytes([down as u8, right as u8]);
    for col in 0..cols {
        let total = there[col] + costs[col] * factor;
        let fits = corners
            .allow((sides.0[col] < f64::INFINITY).into(), (sides.1[col] < f64::INFINITY).into())
            != 0;
        let is_better = fits
            & (there[col] < here[col])
            & (here[col] < f64::INFINITY)
            & (total * margin < best[col]);
        best[col] = if is_better { total } else { best[col] };
        offsets[col] = if is_better { offset } else { offsets[col] };
    }
}
