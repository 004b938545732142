//! Thickening walls, so that a point can stand for a round agent.

use super::Grid;
use crate::error::ensure;
use crate::{Error, memory};

impl Grid {
    /// A new grid in which every cell whose centre is within `radius` of a wall's centre is a wall.
    ///
    /// The grid's edge is no wall. Costs and movement carry over.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(5, 5, |cell| cell == (2, 2))?;
    /// assert_eq!(grid.inflate(1.0)?.open_cells(), 25 - 5);
    /// assert_eq!(grid.inflate(1.5)?.open_cells(), 25 - 9);
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn inflate(&self, radius: f64) -> Result<Self, Error> {
        ensure!(radius >= 0.0, "the radius must be 0 or more, not {radius}");
        // A radius such as 0.3 / 0.05 falls a hair short of the whole number it stands for.
        let square = (radius * radius * (1.0 + 1e-12)) as u128;
        let reach = (square.isqrt().min(self.rows() as u128 - 1)) as usize;
        let half_width = |rise: usize| {
            (square - (rise as u128).pow(2)).isqrt().min(self.cols() as u128) as usize
        };
        let half_widths = Vec::from_iter((0..=reach).map(half_width).chain([0]));

        let (walls, mut thick) = (self.walls()?, crate::Bitmap::new(self.rows(), self.cols())?);
        let mut spare = memory::zeroed(1, self.cols().div_ceil(64) + 2)?;
        for row in 0..self.rows() {
            // The nearest rows join first, so that they are widened most.
            let line = thick.row_mut(row);
            for (rise, widths) in half_widths.windows(2).enumerate() {
                for other in [row.wrapping_sub(rise), row + rise]
                    .into_iter()
                    .filter(|&other| other < self.rows())
                {
                    line.iter_mut().zip(walls.row(other)).for_each(|(word, more)| *word |= more);
                }
                widen(line, &mut spare, widths[0] - widths[1]);
            }
        }
        self.with_walls(&thick)
    }
}

/// Sets every bit within `reach` of a set one.
fn widen(line: &mut [u64], spare: &mut [u64], reach: usize) {
    let mut done = 0;
    while done < reach {
        let shift = (reach - done).min(done + 1).min(63);
        spare[1..=line.len()].copy_from_slice(line);
        for (word, around) in line.iter_mut().zip(spare.windows(3)) {
            *word |= around[0] >> (64 - shift)
                | around[1] << shift
                | around[1] >> shift
                | around[2] << (64 - shift);
        }
        done += shift;
    }
}
