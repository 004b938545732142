//! What the tests hold the kernels to: a plain search, and grids of every kind to run it on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Cell, Corners, Direction, Grid, Kernel, Moves, Path, Solver};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// What a step costs, if it is allowed.
pub fn step_cost(grid: &Grid, from: Cell, way: Direction) -> Option<f64> {
    let to = way.advance(from, 1);
    let open_sides =
        [(from.0, to.1), (to.0, from.1)].iter().filter(|&&side| !grid.is_wall(side)).count();
    let needed = match grid.corners() {
        Corners::Block => 2,
        Corners::Cut => 1,
        Corners::Squeeze => 0,
    };
    match grid.moves() {
        _ if grid.is_wall(to) => None,
        _ if !way.is_diagonal() => Some(grid.cost(to)),
        Moves::Eight if open_sides >= needed => Some(grid.cost(to)),
        Moves::Octile if open_sides >= needed => Some(grid.cost(to) * 2f64.sqrt()),
        _ => None,
    }
}

/// Dijkstra's algorithm, as in a textbook.
pub fn reference_field(grid: &Grid, sources: &[Cell]) -> Vec<f64> {
    let mut field = vec![f64::INFINITY; grid.area()];
    let open = sources.iter().filter(|&&cell| !grid.is_wall(cell));
    let mut heap: BinaryHeap<_> = open.map(|&cell| Reverse((0u64, cell))).collect();
    while let Some(Reverse((bits, cell))) = heap.pop() {
        let (distance, known) = (f64::from_bits(bits), &mut field[cell.0 * grid.cols() + cell.1]);
        if distance < *known {
            *known = distance;
            for way in Direction::ALL {
                if let Some(cost) = step_cost(grid, cell, way) {
                    heap.push(Reverse(((distance + cost).to_bits(), way.advance(cell, 1))));
                }
            }
        }
    }
    field
}

pub fn reference_distance(grid: &Grid, starts: &[Cell], goals: &[Cell]) -> Option<f64> {
    let field = reference_field(grid, starts);
    let distances = goals.iter().map(|goal| field[goal.0 * grid.cols() + goal.1]);
    distances.filter(|distance| distance.is_finite()).min_by(f64::total_cmp)
}

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.min(b)
}

/// Walks a path: every step is allowed, and they add up to its length.
pub fn assert_walkable(grid: &Grid, path: &Path) {
    assert!(!grid.is_wall(path.start()));
    let steps = path.cells().zip(path.directions());
    let total: f64 =
        steps.map(|(cell, way)| step_cost(grid, cell, way).expect("a legal step")).sum();
    assert!(close(total, path.length()), "{path:?} adds up to {total}");
    assert_eq!(path.cells().count(), path.steps() + 1);
    assert_eq!(path.cells().last(), Some(path.goal()));
}

/// Every SIMD level that this CPU has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        levels.extend(best.as_avx2().and(best.as_sse4_2()).map(Level::Sse4_2));
        levels.extend(best.as_sse4_2().and(best.as_sse2()).map(Level::Sse2));
    }
    levels
}

/// The default solver, and one for each kernel.
pub fn solvers(grid: &Grid) -> impl Iterator<Item = Solver<'_>> {
    [grid.solver()].into_iter().chain(Kernel::ALL.map(|kernel| grid.solver().force(kernel)))
}

/// The solver at each SIMD level.
pub fn at_each_level(solver: Solver<'_>) -> impl Iterator<Item = Solver<'_>> {
    levels().into_iter().map(move |level| {
        let mut solver = solver;
        solver.options.level = level;
        solver
    })
}

/// A grid typed with `/` between rows, `#` for walls and digits for costs.
pub fn typed(text: &str) -> Grid {
    let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
    let grid = Grid::from_fn(rows.len(), rows[0].len(), |(row, col)| rows[row][col] == b'#');
    let cost = |symbol: u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 1 };
    grid.unwrap().with_costs(rows.concat().into_iter().map(cost)).unwrap()
}

/// Even rows open, joined by a gap at the right and left ends in turn.
pub fn serpentine(rows: usize, cols: usize) -> Grid {
    let gap = |row| if row % 4 == 1 { cols - 1 } else { 0 };
    Grid::from_fn(rows, cols, |(row, col)| row % 2 == 1 && col != gap(row)).unwrap()
}

/// A number below 100 that looks random.
pub fn percent(seed: u64, (row, col): Cell) -> u64 {
    let mix = |x: u64| (x ^ x >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(seed) ^ row as u64) ^ col as u64) >> 32) % 100
}

/// Sides of 1, and on both sides of every block, tile and word boundary.
fn side() -> impl Strategy<Value = usize> {
    let edges = vec![1, 2, 7, 8, 9, 15, 16, 17, 30, 31, 32, 33, 56, 57, 63, 64, 65, 127, 128, 129];
    prop_oneof![prop::sample::select(edges), 1..80usize]
}

/// Noise, blobs, lattice mazes and rooms, from empty to nearly closed.
pub fn plain_grids() -> impl Strategy<Value = Grid> {
    (side(), side(), 0..5u8, 0..55u64, any::<u64>()).prop_map(
        |(rows, cols, kind, density, seed)| {
            let is_wall = |(row, col): Cell| match kind {
                0 => percent(seed, (row, col)) < density,
                1 => percent(seed, (row, col)) < density / 10,
                2 => percent(seed, (row / 5, col / 3)) < density,
                3 => {
                    row % 2 + col % 2 == 2
                        || row % 2 + col % 2 == 1 && percent(seed, (row, col)) < density
                }
                _ => (row % 9 == 4 || col % 11 == 5) && percent(seed, (row, col)) >= density / 2,
            };
            Grid::from_fn(rows, cols, is_wall).unwrap()
        },
    )
}

/// Those grids under every rule of movement, with every kind of cost.
pub fn grids() -> impl Strategy<Value = Grid> {
    let any_corners = || prop::sample::select(Corners::ALL.to_vec());
    let movement = prop_oneof![
        3 => Just((Moves::Four, Corners::Block)),
        2 => Just((Moves::Octile, Corners::Block)),
        1 => (Just(Moves::Octile), any_corners()),
        1 => (Just(Moves::Eight), any_corners()),
    ];
    (plain_grids(), movement, 0..15u8, any::<u64>()).prop_map(
        |(grid, (moves, corners), kind, seed)| {
            let cols = grid.cols();
            let costs = (0..grid.area()).map(|index| {
                let roll = percent(seed, (index / cols, index % cols)) as f64;
                match kind {
                    0 => 1.0 + roll % 9.0,
                    1 => 1.0 + roll * 90.0,
                    2 => 1.0 + roll * roll * roll * 900.0,
                    3 => [0.1, 1.5, 1.5, f64::INFINITY][(roll / 30.0) as usize],
                    4 => 10f64.powf(roll / 10.0 - 5.0),
                    _ => 1.0,
                }
            });
            grid.with_moves(moves, corners).unwrap().with_costs(costs).unwrap()
        },
    )
}

/// Cells to be placed on a grid by [`place`]: mostly one, else a few.
pub fn ends() -> impl Strategy<Value = Vec<Cell>> {
    let cell = || (0..1000usize, 0..1000usize);
    prop_oneof![3 => prop::collection::vec(cell(), 1), 1 => prop::collection::vec(cell(), 2..6)]
}

pub fn place(grid: &Grid, cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|&(row, col)| (row % grid.rows(), col % grid.cols())).collect()
}
