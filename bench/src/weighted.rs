//! Costs and the rarer rules of movement, beside a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mazewave::{Cell, Corners, Grid, Moves};

use crate::baseline::Baseline;
use crate::maps::Map;
use crate::report::{Table, best_time};

/// Flat arrays and a binary heap, allocated for each call. Diagonals may cut one corner.
struct Dijkstra {
    map: Baseline,
    costs: Vec<f64>,
    diagonal: Option<f64>,
}

impl Dijkstra {
    fn new(grid: &Grid) -> Self {
        let map = Baseline::new(grid);
        let cost = |i: usize| {
            grid.cost(((i / map.stride).wrapping_sub(1), (i % map.stride).wrapping_sub(1)))
        };
        let diagonal = (grid.moves() == Moves::Octile).then_some(std::f64::consts::SQRT_2);
        Self { costs: (0..map.open.len()).map(cost).collect(), diagonal, map }
    }

    fn flood(&self, start: Cell, goal: Option<Cell>) -> Vec<f64> {
        let (start, goal) = (self.map.index(start), goal.map(|goal| self.map.index(goal)));
        let mut distances = vec![f64::INFINITY; self.costs.len()];
        let mut heap = BinaryHeap::from([Reverse((0, start))]);
        distances[start] = 0.0;
        while let Some(Reverse((bits, cell))) = heap.pop()
            && Some(cell) != goal
        {
            let distance = f64::from_bits(bits);
            if distance > distances[cell] {
                continue;
            }
            let mut offer = |next: usize, factor: f64| {
                let distance = distance + self.costs[next] * factor;
                if distance < distances[next] {
                    distances[next] = distance;
                    heap.push(Reverse((distance.to_bits(), next)));
                }
            };
            let beside @ [up, left, right, down] = self.map.neighbours(cell);
            beside.into_iter().for_each(|next| offer(next, 1.0));
            let Some(factor) = self.diagonal else { continue };
            for (a, b) in [(up, left), (up, right), (down, left), (down, right)] {
                if self.map.open[a] || self.map.open[b] {
                    offer(a + b - cell, factor);
                }
            }
        }
        distances
    }

    fn path(&self, start: Cell, goal: Cell) -> Vec<usize> {
        let (distances, stride) = (self.flood(start, Some(goal)), self.map.stride);
        let before = |&cell: &usize| {
            let straight = self.map.neighbours(cell).map(|next| (next, 1.0));
            let aslant =
                [cell - stride - 1, cell - stride + 1, cell + stride - 1, cell + stride + 1];
            let aslant = aslant.into_iter().filter_map(|next| Some((next, self.diagonal?)));
            let fits = |&(next, factor): &(usize, f64)| {
                distances[next] + self.costs[cell] * factor == distances[cell]
            };
            Some(straight.into_iter().chain(aslant).find(fits)?.0)
        };
        std::iter::successors(Some(self.map.index(goal)), before).collect()
    }
}

/// How many times faster a field and a path are than Dijkstra's.
fn leads(map: &Map, grid: &Grid) -> [f64; 2] {
    let (plain, (start, goal)) = (Dijkstra::new(grid), map.pairs[0]);
    let mut out = vec![0.0; grid.rows() * grid.cols()];
    let (theirs, expected) = best_time(|| plain.flood(start, None));
    let (ours, ()) = best_time(|| grid.solver().distance_field_into(start, &mut out).unwrap());
    let agrees = |found: f64, cell| {
        let expected = expected[plain.map.index(cell)];
        found == expected || (found - expected).abs() < 1e-9 * expected
    };
    assert!(
        out.iter().enumerate().all(|(i, &found)| agrees(found, (i / grid.cols(), i % grid.cols())))
    );
    let (their_path, _) = best_time(|| plain.path(start, goal));
    let (our_path, path) = best_time(|| grid.path(start, goal).unwrap().unwrap());
    assert!(agrees(path.length(), goal));
    [theirs / ours, their_path / our_path]
}

pub fn costs(maps: &[Map]) {
    let columns = ["1 to 9", "fractional", "octile, cut"]
        .map(|kind| ["field", "path"].map(|job| format!("× {kind} {job}")));
    let mut table =
        Table::new("With costs or cut corners, times as fast as Dijkstra", columns.as_flattened());
    for map in maps {
        let noise = (0..map.grid.rows() * map.grid.cols()).map(|i| {
            let mixed = (i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            ((mixed ^ mixed >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 40) as f64
                / f64::from(1 << 24)
                * 9.0
                + 1.0
        });
        let grids = [
            map.grid.clone().with_costs(noise.clone().map(f64::floor)),
            map.grid.clone().with_costs(noise),
            map.grid.clone().with_moves(Moves::Octile, Corners::Cut),
        ];
        table.row(&map.name, grids.map(|grid| leads(map, &grid.unwrap())).as_flattened());
    }
    table.finish();
}
