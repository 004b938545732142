//! Other crates, each called in its fastest way: `u32` nodes, and closures that do not allocate.

use std::time::Instant;

use mazewave::{Cell, Grid};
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

/// `fast_paths`' hierarchy over a grid's cells: its build's seconds, and a search. `None` if the
/// grid has too many steps for it to be built in some seconds.
pub fn fast_paths(grid: &Grid) -> Option<(f64, impl FnMut(Cell, Cell) -> Option<f64> + use<>)> {
    const MOST_STEPS: usize = 400_000;
    const UNIT: f64 = (1 << 30) as f64;
    let (cols, mut input) = (grid.cols(), fast_paths::InputGraph::new());
    let (mut nodes, mut steps) = (vec![0; grid.rows() * cols], 0);
    let open = (0..nodes.len()).map(|i| (i / cols, i % cols)).filter(|&cell| !grid.is_wall(cell));
    open.clone().enumerate().for_each(|(node, (row, col))| nodes[row * cols + col] = node);
    let node = move |(row, col): Cell| nodes[row * cols + col];
    for (cell, &way) in
        open.flat_map(|cell| grid.moves().directions().iter().map(move |way| (cell, way)))
    {
        let ((down, right), Some(cost)) = (way.offset(), grid.step_cost(cell, way)) else {
            continue;
        };
        let next = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
        steps += input.add_edge(node(cell), node(next), (cost * UNIT) as usize);
        if steps > MOST_STEPS {
            return None;
        }
    }
    let began = Instant::now();
    input.freeze();
    let graph = fast_paths::prepare(&input);
    let mut calculator = fast_paths::create_calculator(&graph);
    let search = move |start, goal| {
        Some(calculator.calc_path(&graph, node(start), node(goal))?.get_weight() as f64 / UNIT)
    };
    Some((began.elapsed().as_secs_f64(), search))
}
