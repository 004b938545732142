//! Where cells fall in a picture.

use std::ops::Range;

use mazewave::Cell;

use super::Point;
use crate::{Frame, Maze};

/// Small mazes are enlarged to about this many pixels a side, at up to `LARGEST_CELL` a cell.
const USUAL_SIDE: usize = 1100;
const LARGEST_CELL: usize = 40;
/// A pixel that stands for many cells looks at no more than this many each way.
const SAMPLES: usize = 4;

/// Cells at a whole number of pixels each, or pixels at a whole number of cells each.
pub struct Layout {
    rows: usize,
    cols: usize,
    /// The pixels across an even and an odd row or column. They differ where walls are thin.
    sizes: [usize; 2],
    /// The cells across a pixel.
    shrink: usize,
}

impl Layout {
    pub fn of(maze: &Maze, side: usize) -> Self {
        let shape = (maze.grid.rows(), maze.grid.cols());
        Self::new(shape, matches!(maze.frame, Frame::Rooms), side)
    }

    /// A layout of at most `side` pixels each way. With `thin_walls`, even lines are narrower.
    pub fn new(shape: (usize, usize), thin_walls: bool, side: usize) -> Self {
        let longest = shape.0.max(shape.1);
        let size = (side.min(USUAL_SIDE) / longest).clamp(1, LARGEST_CELL);
        let wall = if thin_walls { size.div_ceil(4) } else { size };
        Self { sizes: [wall, 2 * size - wall], ..Self::within(shape, (side, side)) }
    }

    /// A pixel a cell, or fewer if that would pass a height or a width.
    pub fn within((rows, cols): (usize, usize), (height, width): (usize, usize)) -> Self {
        let shrink = rows.div_ceil(height.max(1)).max(cols.div_ceil(width.max(1)));
        // Walls and corridors alternate, so odd blocks would make stripes.
        let shrink = if shrink == 3 { 4 } else { shrink };
        Self { rows, cols, sizes: [1, 1], shrink }
    }

    pub fn width(&self) -> usize {
        self.edge(self.cols).div_ceil(self.shrink)
    }

    pub fn height(&self) -> usize {
        self.edge(self.rows).div_ceil(self.shrink)
    }

    pub fn is_shrunk(&self) -> bool {
        self.shrink > 1
    }

    /// The pixels across an open cell.
    pub fn cell_size(&self) -> f32 {
        self.sizes[1] as f32 / self.shrink as f32
    }

    /// The pixel at which a row or a column begins, before any shrinking.
    pub fn edge(&self, line: usize) -> usize {
        line.div_ceil(2) * self.sizes[0] + line / 2 * self.sizes[1]
    }

    pub fn centre(&self, (row, col): Cell) -> Point {
        let middle = |line| (self.edge(line) + self.edge(line + 1)) as f32;
        [col, row].map(|line| middle(line) / (2 * self.shrink) as f32)
    }

    /// A value for each pixel, row by row, made from the cells under it.
    pub fn render<T: Copy>(&self, mut value: impl FnMut(Block) -> T) -> Vec<T> {
        let columns = self.lines(self.cols);
        let mut pixels = Vec::with_capacity(self.width() * self.height());
        for (rows, height) in self.lines(self.rows) {
            let first = pixels.len();
            for (cols, width) in &columns {
                let block = Block { rows: rows.clone(), cols: cols.clone(), col: cols.start };
                pixels.extend(std::iter::repeat_n(value(block), *width));
            }
            let row = first..pixels.len();
            (1..height).for_each(|_| pixels.extend_from_within(row.clone()));
        }
        pixels
    }

    /// Along one side, the cells that are drawn together and the pixels that they take.
    fn lines(&self, count: usize) -> Vec<(Range<usize>, usize)> {
        let cells = |first: usize| first..count.min(first + self.shrink.min(SAMPLES));
        (0..count).step_by(self.shrink).map(|first| (cells(first), self.sizes[first % 2])).collect()
    }
}

/// The cells under one pixel.
#[derive(Clone)]
pub struct Block {
    rows: Range<usize>,
    cols: Range<usize>,
    col: usize,
}

impl Iterator for Block {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        if self.col == self.cols.end {
            self.rows.start += 1;
            self.col = self.cols.start;
        }
        self.col += 1;
        (!self.rows.is_empty()).then_some((self.rows.start, self.col - 1))
    }
}
