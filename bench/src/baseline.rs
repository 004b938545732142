//! The yardstick: a plain breadth-first search, written as a careful programmer would.

use mazewave::{Cell, Grid};

pub const UNREACHED: u32 = u32::MAX;

/// A flat array of open cells in a frame of walls.
pub struct Baseline {
    pub stride: usize,
    pub open: Vec<bool>,
}

impl Baseline {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.cols() + 2;
        let is_open =
            |i: usize| !grid.is_wall(((i / stride).wrapping_sub(1), (i % stride).wrapping_sub(1)));
        Self { stride, open: (0..(grid.rows() + 2) * stride).map(is_open).collect() }
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        (row + 1) * self.stride + col + 1
    }

    /// Distances from the start, by index, up to the moment that the goal is reached.
    fn flood(&self, start: usize, goal: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.open.len()];
        let mut queue = Vec::with_capacity(self.open.len());
        distances[start] = 0;
        queue.push(start as u32);
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            let cell = cell as usize;
            if cell == goal {
                break;
            }
            head += 1;
            let distance = distances[cell] + 1;
            for next in self.neighbours(cell) {
                if self.open[next] && distances[next] == UNREACHED {
                    distances[next] = distance;
                    queue.push(next as u32);
                }
            }
        }
        distances
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    pub fn field(&self, source: Cell) -> Vec<u32> {
        self.flood(self.index(source), usize::MAX)
    }

    pub fn path(&self, start: Cell, goal: Cell) -> Option<Vec<usize>> {
        let mut cell = self.index(goal);
        let distances = self.flood(self.index(start), cell);
        let mut path = (distances[cell] != UNREACHED).then(|| vec![cell])?;
        while distances[cell] > 0 {
            cell = self
                .neighbours(cell)
                .into_iter()
                .find(|&next| distances[next] < distances[cell])?;
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }
}
