//! The way to come as close as possible to a goal that cannot be reached.

use crate::kernel::{self, Query};
use crate::{Cell, Error, Path, memory};

pub(super) fn path(query: Query, goals: &[Cell]) -> Result<Option<Path>, Error> {
    let grid = query.grid;
    // Mostly the goal is just a wall, and an open cell beside it will do without a whole field.
    let open = nearest(&query, goals, |cell| !grid.is_wall(cell));
    let mut path =
        if query.goals.is_empty() { kernel::path(&Query { goals: &open, ..query })? } else { None };
    if path.is_none() {
        let mut field: Vec<f64> = memory::zeroed(grid.rows(), grid.cols())?;
        kernel::field(&Query { goals: &[], ..query }, &mut field)?;
        let reachable = nearest(&query, goals, |cell| field[grid.index(cell)].is_finite());
        path = kernel::path(&Query { goals: &reachable, ..query })?;
    }
    Ok(path.map(|path| path.with_reached(false)))
}

/// The wanted cells that lie nearest to a goal in a straight line. Every start is wanted.
fn nearest(query: &Query, goals: &[Cell], is_wanted: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let square =
        |a: Cell, b: Cell| (a.0.abs_diff(b.0) as u128).pow(2) + (a.1.abs_diff(b.1) as u128).pow(2);
    let (mut best, mut cells) = (square(query.starts[0], goals[0]), Vec::new());
    for &goal in goals {
        for row in outward(goal.0, query.grid.rows()) {
            if square((row, goal.1), goal) > best {
                break;
            }
            for cell in outward(goal.1, query.grid.cols()).map(|col| (row, col)) {
                let distance = square(cell, goal);
                if distance > best {
                    break;
                }
                if is_wanted(cell) {
                    if distance < best {
                        cells.clear();
                    }
                    best = distance;
                    cells.push(cell);
                }
            }
        }
    }
    cells
}

/// The numbers below `end`, in order of their distance from `middle`.
fn outward(middle: usize, end: usize) -> impl Iterator<Item = usize> {
    let pairs = (0..(middle + 1).max(end - middle))
        .flat_map(move |step| [middle.wrapping_sub(step), middle + step]);
    pairs.skip(1).filter(move |&number| number < end)
}
