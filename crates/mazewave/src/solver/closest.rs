//! The way to come as close as possible to a goal that cannot be reached.

use crate::cell::Bounds;
use crate::kernel::{self, Query};
use crate::{Cell, Direction, Error, Grid, Path, memory};

pub(super) fn path(query: Query, goals: &[Cell]) -> Result<Option<Path>, Error> {
    let (grid, mut path) = (query.grid, None);
    // Mostly the goal is just a wall, and an open cell beside it will do without a whole field.
    if query.goals.is_empty() {
        let open = nearest(grid, goals, |cell| !grid.is_wall(cell))?;
        path = kernel::path(&Query { goals: &open, ..query })?;
    }
    if path.is_none() {
        let mut field: Vec<f64> = memory::zeroed(grid.rows(), grid.cols())?;
        kernel::field(&Query { goals: &[], ..query }, &mut field)?;
        let reachable = nearest(grid, goals, |cell| field[grid.index(cell)].is_finite())?;
        path = kernel::path(&Query { goals: &reachable, ..query })?;
    }
    Ok(path.map(|path| path.with_reached(false)))
}

/// The wanted cells that lie nearest to a goal in a straight line. Some cell is wanted, but no goal.
fn nearest(
    grid: &Grid,
    goals: &[Cell],
    is_wanted: impl Fn(Cell) -> bool,
) -> Result<Vec<Cell>, Error> {
    // A cell amid wanted ones has a neighbour that is nearer.
    let is_on_rim = |cell: Cell| {
        let mut beside = Direction::ALL[..4].iter().map(|way| way.advance(cell, 1));
        is_wanted(cell) && beside.any(|next| grid.contains(next) && !is_wanted(next))
    };
    let (Bounds { first, last }, mut goals) = (Bounds::around(goals), goals.to_vec());
    let mut reach = 1;
    loop {
        let mut rim = Vec::new();
        for row in first.0.saturating_sub(reach)..grid.rows().min(last.0 + reach + 1) {
            let cols = first.1.saturating_sub(reach)..grid.cols().min(last.1 + reach + 1);
            memory::reserve(&mut rim, cols.len())?;
            rim.extend(cols.map(|col| (row, col)).filter(|&cell| is_on_rim(cell)));
        }
        if rim.is_empty() {
            // With no rim at all, rounding has let the goals within the limit after all.
            if reach >= grid.rows().max(grid.cols()) {
                return Ok(goals);
            }
            reach *= 4;
            continue;
        }
        let mut best = Nearest { square: u128::MAX, cells: Vec::new() };
        best.search(&mut rim, &mut goals);
        if best.square.isqrt() as usize <= reach {
            best.cells.sort_unstable();
            best.cells.dedup();
            return Ok(best.cells);
        }
        reach = best.square.isqrt() as usize;
    }
}

/// The least squared distance found so far, and the cells at it.
struct Nearest {
    square: u128,
    cells: Vec<Cell>,
}

impl Nearest {
    /// Halves the larger set, and skips halves that lie too far apart.
    fn search(&mut self, cells: &mut [Cell], goals: &mut [Cell]) {
        let square = square_apart(cells, goals);
        if square > self.square {
            return;
        }
        if cells.len() > goals.len() {
            halves(cells, goals).into_iter().for_each(|half| self.search(half, goals));
        } else if goals.len() > 1 {
            halves(goals, cells).into_iter().for_each(|half| self.search(cells, half));
        } else {
            if square < std::mem::replace(&mut self.square, square) {
                self.cells.clear();
            }
            self.cells.push(cells[0]);
        }
    }
}

/// Splits some cells across their longer side. The half nearer to the `others` comes first.
fn halves<'a>(cells: &'a mut [Cell], others: &[Cell]) -> [&'a mut [Cell]; 2] {
    let (Bounds { first, last }, middle) = (Bounds::around(cells), cells.len() / 2);
    let is_tall = last.0 - first.0 > last.1 - first.1;
    cells.select_nth_unstable_by_key(middle, |&(row, col)| if is_tall { row } else { col });
    let (low, high) = cells.split_at_mut(middle);
    if square_apart(low, others) <= square_apart(high, others) { [low, high] } else { [high, low] }
}

fn square_apart(some: &[Cell], others: &[Cell]) -> u128 {
    let (rows, cols) = Bounds::around(some).gap(Bounds::around(others));
    (rows as u128).pow(2) + (cols as u128).pow(2)
}
