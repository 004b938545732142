//! The tables for grids. Every answer that is timed is also checked.

use std::time::Instant;

use mazewave::{Cell, Corners, Grid, Kernel, Moves, Solver};

use crate::baseline::{Baseline, UNREACHED};
use crate::maps::Map;
use crate::peers;
use crate::report::{Table, best_time};

/// A peer gets every few pairs of a map, so that a run takes minutes at most.
const PEER_PAIRS: usize = 20;

/// Microseconds a pair, and the lengths found.
fn time_paths(
    pairs: &[(Cell, Cell)],
    mut search: impl FnMut(Cell, Cell) -> Option<f64>,
) -> (f64, Vec<f64>) {
    let (seconds, lengths) = best_time(|| {
        Vec::from_iter(
            pairs.iter().map(|&(start, goal)| search(start, goal).unwrap_or(f64::INFINITY)),
        )
    });
    (seconds * 1e6 / pairs.len() as f64, lengths)
}

fn time_solver(pairs: &[(Cell, Cell)], solver: Solver) -> (f64, Vec<f64>) {
    time_paths(pairs, |start, goal| Some(solver.path(start, goal).unwrap()?.length()))
}

fn checked((time, lengths): (f64, Vec<f64>), expected: &[f64]) -> f64 {
    let agree = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= 1e-6 * b;
    assert!(lengths.iter().zip(expected).all(agree), "{lengths:?} should be {expected:?}");
    time
}

/// How many times faster the solver is than the best of some peers, on a sample of the pairs.
fn lead_over(peers: &[peers::Search], map: &Map, solver: Solver) -> f64 {
    let plain = Baseline::new(&map.grid);
    let sample =
        Vec::from_iter(map.pairs.iter().copied().step_by(map.pairs.len().div_ceil(PEER_PAIRS)));
    let (ours, lengths) = time_solver(&sample, solver);
    let time = |search: &peers::Search| {
        checked(time_paths(&sample, |a, b| search(&plain, a, b)), &lengths)
    };
    peers.iter().map(time).fold(f64::NAN, f64::min) / ours
}

pub fn paths(maps: &[Map], with_peers: bool) {
    let columns = ["baseline", "mazewave", "× baseline", "× pathfinding"];
    let mut table = Table::new("Four-way paths, µs a query", &columns);
    for map in maps {
        let plain = Baseline::new(&map.grid);
        let (base, lengths) =
            time_paths(&map.pairs, |a, b| Some(plain.path(a, b)?.len() as f64 - 1.0));
        let ours = checked(time_solver(&map.pairs, map.grid.solver()), &lengths);
        let lead =
            lead_over(if with_peers { &peers::FOUR_WAY } else { &[] }, map, map.grid.solver());
        table.row(&map.name, &[base, ours, base / ours, lead]);
    }
    table.finish();
}

fn octile(map: &Map) -> Grid {
    map.grid.clone().with_moves(Moves::Octile, Corners::Block).unwrap()
}

pub fn octile_paths(maps: &[Map], with_peers: bool) {
    let columns = ["4-way baseline", "mazewave", "× baseline", "× pathfinding"];
    let mut table = Table::new("Octile paths, µs a query", &columns);
    for map in maps {
        let (plain, grid) = (Baseline::new(&map.grid), octile(map));
        let (base, _) = time_paths(&map.pairs, |a, b| Some(plain.path(a, b)?.len() as f64 - 1.0));
        let ours = checked(time_solver(&map.pairs, grid.solver()), &swept_lengths(map, &grid));
        let lead =
            lead_over(if with_peers { &[peers::octile_a_star] } else { &[] }, map, grid.solver());
        table.row(&map.name, &[base, ours, base / ours, lead]);
    }
    table.finish();
}

pub fn prepared_paths(maps: &[Map], with_peers: bool) {
    for moves in [Moves::Four, Moves::Octile] {
        let columns = [
            "4-way baseline",
            "mazewave",
            "× baseline",
            "build, s a million cells",
            "bytes a cell",
            "fast_paths",
            "its build",
        ];
        let mut table = Table::new(&format!("Prepared {moves} paths, µs a query"), &columns);
        for map in maps {
            let (plain, grid) = (
                Baseline::new(&map.grid),
                map.grid.clone().with_moves(moves, Corners::Block).unwrap(),
            );
            let (base, _) =
                time_paths(&map.pairs, |a, b| Some(plain.path(a, b)?.len() as f64 - 1.0));
            let (lengths, cells) = (swept_lengths(map, &grid), (grid.rows() * grid.cols()) as f64);
            let began = Instant::now();
            grid.prepare().unwrap();
            let build = began.elapsed().as_secs_f64() * 1e6 / cells;
            let ours = checked(time_solver(&map.pairs, grid.solver()), &lengths);
            let bytes = grid.prepared_bytes().unwrap() as f64 / cells;
            let (mut theirs, mut their_build) = (f64::NAN, f64::NAN);
            if let Some((took, mut search)) = with_peers.then(|| peers::fast_paths(&grid)).flatten()
            {
                theirs = checked(time_paths(&map.pairs, &mut search), &lengths);
                their_build = took * 1e6 / cells;
            }
            table.row(&map.name, &[base, ours, base / ours, build, bytes, theirs, their_build]);
        }
        table.finish();
    }
}

/// A second opinion on every pair, from the one kernel that can answer anything.
fn swept_lengths(map: &Map, grid: &Grid) -> Vec<f64> {
    let (starts, goals): (Vec<_>, Vec<_>) = map.pairs.iter().copied().unzip();
    grid.solver().force(Kernel::Sweeps).distances(&starts, &goals).unwrap()
}

/// Nanoseconds for each open cell of the map, from the starts of its first few pairs.
fn time_fields(map: &Map, mut field: impl FnMut(Cell)) -> f64 {
    let sources = &map.pairs[..map.pairs.len().min(1 + (1 << 22) / map.grid.open_cells()).min(20)];
    let (seconds, ()) = best_time(|| sources.iter().for_each(|pair| field(pair.0)));
    seconds * 1e9 / (sources.len() * map.grid.open_cells()) as f64
}

fn time_solver_fields(map: &Map, solver: Solver) -> f64 {
    let (plain, cols) = (Baseline::new(&map.grid), map.grid.cols());
    let (mut out, mut last) = (vec![UNREACHED; map.grid.rows() * cols], (0, 0));
    let time = time_fields(map, |source| {
        solver.distance_field_into(source, &mut out).unwrap();
        last = source;
    });
    let expected = plain.field(last);
    assert!(
        out.iter()
            .enumerate()
            .all(|(i, &value)| value == expected[plain.index((i / cols, i % cols))])
    );
    time
}

pub fn fields(maps: &[Map]) {
    let columns = ["baseline", "mazewave", "× baseline"];
    let mut table =
        Table::new("Four-way fields into a reused u32 buffer, ns an open cell", &columns);
    for map in maps {
        let plain = Baseline::new(&map.grid);
        let base = time_fields(map, |source| drop(std::hint::black_box(plain.field(source))));
        let ours = time_solver_fields(map, map.grid.solver());
        table.row(&map.name, &[base, ours, base / ours]);
    }
    table.finish();
}

const COMPARED: [Kernel; 4] = [Kernel::Wave, Kernel::Detours, Kernel::Jumps, Kernel::Sweeps];

/// Each kernel forced in turn, to see whether the right one is chosen.
pub fn kernels(maps: &[Map]) {
    let columns =
        Vec::from_iter(["chosen".into()].into_iter().chain(COMPARED.map(|k| format!("{k:?}"))));
    let compare = |title: &str, time: &dyn Fn(&Map, Option<Kernel>) -> f64| {
        let mut table = Table::new(title, &columns);
        for map in maps {
            let kernels = [None].into_iter().chain(COMPARED.map(Some));
            table.row(&map.name, &Vec::from_iter(kernels.map(|kernel| time(map, kernel))));
        }
    };
    let time_on = |map: &Map, grid: &Grid, kernel| {
        checked(time_solver(&map.pairs, forcing(grid.solver(), kernel)), &swept_lengths(map, grid))
    };
    compare("Four-way paths by kernel, µs a query", &|map, kernel| {
        time_on(map, &map.grid, kernel)
    });
    compare("Octile paths by kernel, µs a query", &|map, kernel| {
        time_on(map, &octile(map), kernel)
    });
    compare("Four-way fields by kernel, ns an open cell", &|map, kernel| {
        time_solver_fields(map, forcing(map.grid.solver(), kernel))
    });
}

fn forcing(solver: Solver, kernel: Option<Kernel>) -> Solver {
    kernel.map_or(solver, |kernel| solver.force(kernel))
}
