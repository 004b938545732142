//! Other crates, each called in its fastest way: `u32` nodes, and closures that do not allocate.

use mazewave::Cell;
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

use crate::baseline::Baseline;

pub type Search = fn(&Baseline, Cell, Cell) -> Option<f64>;

/// The searches of `pathfinding` that find four-way paths.
pub const FOUR_WAY: [Search; 3] = [one_ended, two_ended, a_star];

fn steps(map: &Baseline, node: u32) -> impl Iterator<Item = u32> {
    map.neighbours(node as usize).into_iter().filter(|&next| map.open[next]).map(|next| next as u32)
}

fn gap(map: &Baseline, a: u32, b: u32) -> (u32, u32) {
    let stride = map.stride as u32;
    ((a / stride).abs_diff(b / stride), (a % stride).abs_diff(b % stride))
}

fn one_ended(map: &Baseline, start: Cell, goal: Cell) -> Option<f64> {
    let (start, goal) = (map.index(start) as u32, map.index(goal) as u32);
    bfs(&start, |&node| steps(map, node), |&node| node == goal).map(|path| path.len() as f64 - 1.0)
}

fn two_ended(map: &Baseline, start: Cell, goal: Cell) -> Option<f64> {
    let (start, goal) = (map.index(start) as u32, map.index(goal) as u32);
    let successors = |&node: &u32| steps(map, node);
    bfs_bidirectional(&start, &goal, successors, successors).map(|path| path.len() as f64 - 1.0)
}

fn a_star(map: &Baseline, start: Cell, goal: Cell) -> Option<f64> {
    let (start, goal) = (map.index(start) as u32, map.index(goal) as u32);
    let successors = |&node: &u32| steps(map, node).map(|next| (next, 1));
    let estimate = |&node: &u32| {
        let (rows, cols) = gap(map, node, goal);
        rows + cols
    };
    astar(&start, successors, estimate, |&node| node == goal).map(|(_, length)| length.into())
}

/// `pathfinding`'s A* with diagonals that cut no corner, in fixed-point lengths.
pub fn octile_a_star(map: &Baseline, start: Cell, goal: Cell) -> Option<f64> {
    const STRAIGHT: u64 = 1 << 30;
    const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64;
    let (start, goal) = (map.index(start) as u32, map.index(goal) as u32);
    let successors = |&node: &u32| {
        let (here, [up, left, right, down]) = (node as usize, map.neighbours(node as usize));
        let diagonals = [(up, left), (up, right), (down, left), (down, right)].into_iter();
        let allowed =
            diagonals.filter(move |&(a, b)| map.open[a] && map.open[b] && map.open[a + b - here]);
        let straight = steps(map, node).map(|next| (next, STRAIGHT));
        straight.chain(allowed.map(move |(a, b)| ((a + b - here) as u32, DIAGONAL)))
    };
    let estimate = |&node: &u32| {
        let (rows, cols) = gap(map, node, goal);
        u64::from(rows.abs_diff(cols)) * STRAIGHT + u64::from(rows.min(cols)) * DIAGONAL
    };
    let (_, length) = astar(&start, successors, estimate, |&node| node == goal)?;
    Some(length as f64 / STRAIGHT as f64)
}
