//! The outer wall of a letter maze: which spaces lie outside it, and where its gaps are.

use std::{collections::BTreeSet, ops::Range};

use mazewave::{Bitmap, Cell};

/// The columns of each row that belong to the maze.
pub struct Outline {
    inside: Vec<Range<usize>>,
    cols: usize,
}

impl Outline {
    pub fn rectangle(walls: &Bitmap) -> Self {
        Self { inside: vec![0..walls.cols(); walls.rows()], cols: walls.cols() }
    }

    /// The rectangle without its blank corners, if a wall runs along them. A row that stops
    /// short between two longer ones is a trimmed exit, and stays inside.
    pub fn find(walls: &Bitmap, written: &[Range<usize>], markers: &[Cell]) -> Self {
        let rectangle = Self::rectangle(walls);
        if written == rectangle.inside {
            return rectangle;
        }
        let widen = |hull: &mut Range<usize>, span: &Range<usize>| {
            *hull = hull.start.min(span.start)..hull.end.max(span.end);
            Some(hull.clone())
        };
        let mut inside: Vec<_> = written.iter().scan(written[0].clone(), widen).collect();
        let from_below = written.iter().rev().scan(written[written.len() - 1].clone(), widen);
        for (span, hull) in inside.iter_mut().rev().zip(from_below) {
            *span = span.start.max(hull.start)..span.end.min(hull.end);
        }
        let shaped = Self { inside, cols: walls.cols() };
        // Blanks in the first and last row alone are gaps at the corners of a rectangle.
        let mut middle = shaped.inside.iter().skip(1).rev().skip(1);
        let only_corners = middle.all(|span| span.len() == shaped.cols)
            && [0, written.len() - 1].iter().all(|&row| 2 * written[row].len() > shaped.cols);
        let has_way_in = |&cell: &Cell| sides(cell).any(|side| shaped.is_open(walls, side));
        let is_walled = !only_corners
            && shaped.wall_share(walls) >= 0.75
            && markers.iter().all(has_way_in)
            && shaped.encloses_open_cells(walls);
        if is_walled { shaped } else { rectangle }
    }

    pub fn is_shaped(&self) -> bool {
        self.inside.iter().any(|span| span.len() < self.cols)
    }

    /// Turns every cell outside into a wall.
    pub fn close_outside(&self, walls: &mut Bitmap) {
        for (row, span) in self.inside.iter().enumerate() {
            (0..span.start).chain(span.end..self.cols).for_each(|col| walls.set((row, col), true));
        }
    }

    /// The gaps in reading order, or `None` if there is no outer wall to have them.
    pub fn gaps(&self, walls: &Bitmap) -> Option<Vec<Vec<Cell>>> {
        if self.wall_share(walls) <= 0.5 {
            return None;
        }
        let mut open: BTreeSet<_> = self.rim().filter(|&cell| !walls.get(cell)).collect();
        let mut gaps = Vec::new();
        while let Some(first) = open.pop_first() {
            let (mut gap, mut done) = (vec![first], 0);
            while let Some(&cell) = gap.get(done) {
                gap.extend(sides(cell).filter(|side| open.remove(side)));
                done += 1;
            }
            // A rounded corner leads nowhere.
            let is_corner = |&(row, col): &Cell| {
                [0, self.inside.len() - 1].contains(&row) && [0, self.cols - 1].contains(&col)
            };
            if !gap.iter().all(is_corner) {
                gap.sort_unstable();
                gaps.push(gap);
            }
        }
        Some(gaps)
    }

    /// Whether a cell is inside and no wall.
    pub fn is_open(&self, walls: &Bitmap, (row, col): Cell) -> bool {
        self.inside.get(row).is_some_and(|span| span.contains(&col)) && !walls.get((row, col))
    }

    /// The columns of a row whose four sides are all inside.
    fn interior(&self, row: usize) -> Range<usize> {
        let span = &self.inside[row];
        let (Some(above), Some(below)) =
            (self.inside.get(row.wrapping_sub(1)), self.inside.get(row + 1))
        else {
            return span.end..span.end;
        };
        let start = (span.start + 1).max(above.start).max(below.start).min(span.end);
        start..span.end.saturating_sub(1).min(above.end).min(below.end).max(start)
    }

    fn rim(&self) -> impl Iterator<Item = Cell> {
        self.inside.iter().enumerate().flat_map(|(row, span)| {
            let interior = self.interior(row);
            (span.start..interior.start).chain(interior.end..span.end).map(move |col| (row, col))
        })
    }

    fn wall_share(&self, walls: &Bitmap) -> f64 {
        self.rim().filter(|&cell| walls.get(cell)).count() as f64 / self.rim().count() as f64
    }

    fn encloses_open_cells(&self, walls: &Bitmap) -> bool {
        (0..self.inside.len()).any(|row| self.interior(row).any(|col| !walls.get((row, col))))
    }
}

/// The four neighbours; one past the top or left edge wraps to beyond any grid.
pub fn sides((row, col): Cell) -> impl Iterator<Item = Cell> {
    [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        .into_iter()
}
