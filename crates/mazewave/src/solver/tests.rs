//! Everything built on top of the kernels, against plain versions.

use std::ops::ControlFlow;

use proptest::prelude::*;

use crate::testing::*;
use crate::{Bitmap, Cell, Error, Generator, Grid, Stack};

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let cols = grid.cols();
    (0..grid.area()).map(move |index| (index / cols, index % cols))
}

fn square(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn closest_is_nearest_then_shortest(grid in grids(), starts in ends(), goals in prop::collection::vec(ends(), 1..4)) {
        let (starts, goals) = (place(&grid, &starts), place(&grid, &goals.concat()));
        let field = reference_field(&grid, &starts);
        let rank = |cell| (goals.iter().map(|&goal| square(cell, goal)).min().unwrap(), field[grid.index(cell)]);
        let best = cells(&grid).map(rank).filter(|rank| rank.1.is_finite()).min_by(|a, b| a.partial_cmp(b).unwrap());
        let path = grid.solver().closest(true).path(&starts, &goals).unwrap();
        assert_eq!(path.is_some(), best.is_some());
        if let Some((path, (away, length))) = path.zip(best) {
            assert_walkable(&grid, &path);
            assert_eq!((rank(path.goal()).0, path.reached()), (away, away == 0));
            assert!(close(path.length(), length));
        }
    }

    #[test]
    fn flow_follows_shortest_paths(grid in grids(), sources in ends(), units in ends()) {
        let mut sources = place(&grid, &sources);
        sources.retain(|&source| !grid.is_wall(source));
        prop_assume!(!sources.is_empty());
        let flow = grid.flow_field(&sources).unwrap();
        assert!(at_each_level(grid.solver()).all(|solver| solver.flow_field(&sources).unwrap() == flow));
        assert!(!grid.has_whole_lengths() || solvers(&grid).all(|solver| solver.flow_field(&sources).unwrap() == flow));
        for unit in place(&grid, &units) {
            let (mut cell, mut length) = (unit, 0.0);
            while let Some(way) = flow.get(cell) {
                length += step_cost(&grid, cell, way).expect("a legal step");
                cell = way.advance(cell, 1);
            }
            match reference_distance(&grid, &[unit], &sources) {
                Some(expected) => assert!(sources.contains(&cell) && close(length, expected)),
                None => assert_eq!(cell, unit),
            }
        }
    }

    #[test]
    fn regions_are_what_a_search_reaches(grid in grids(), probes in ends()) {
        let regions = grid.regions().unwrap();
        let mut count = 0;
        for (cell, &label) in cells(&grid).zip(&regions) {
            assert!(label <= count + 1 && (label == 0) == grid.is_wall(cell));
            count = count.max(label);
        }
        assert_eq!(grid.region_count(), Ok(count as usize));
        for probe in place(&grid, &probes) {
            let (field, label) = (reference_field(&grid, &[probe]), regions[grid.index(probe)]);
            assert!(field.iter().zip(&regions).all(|(far, &other)| far.is_finite() == (label != 0 && other == label)));
            assert_eq!(grid.connected(probe, (0, 0)), Ok(field[0].is_finite()));
        }
    }

    #[test]
    fn inflating_measures_straight_lines(rows in 1..30usize, cols in 1..200usize, walls in ends(), square_radius in 0..9000usize, small: bool) {
        let square_radius = if small { square_radius % 30 } else { square_radius };
        let walls = Vec::from_iter(walls.iter().map(|&(row, col)| (row % rows, col % cols)));
        let grid = Grid::from_fn(rows, cols, |cell| walls.contains(&cell)).unwrap();
        let expected = Grid::from_fn(rows, cols, |cell| walls.iter().any(|&wall| square(cell, wall) <= square_radius));
        assert_eq!(grid.inflate((square_radius as f64).sqrt()), expected);
    }

    #[test]
    fn bytes_pack_as_bits(rows in 0..5usize, cols in 0..200usize, seed: u64) {
        let bytes = Vec::from_iter((0..rows * cols).map(|i| (percent(seed, (i, 0)) % 3 * 64) as u8));
        let expected = Bitmap::from_fn(rows, cols, |(row, col)| bytes[row * cols + col] != 0);
        assert_eq!(Bitmap::from_bytes(rows, cols, &bytes), expected);
    }
}

#[test]
fn batches_equal_single_queries_on_any_number_of_threads() {
    let grid = Generator { loops: 0.1, ..Generator::new(61, 81) }.grid().unwrap();
    let starts = Vec::from_iter(cells(&grid).filter(|&cell| !grid.is_wall(cell)).step_by(5));
    let goals = Vec::from_iter(cells(&grid).step_by(7).take(starts.len()));
    let paths = Vec::from_iter(starts.iter().zip(&goals).map(|(a, b)| grid.path(a, b).unwrap()));
    let lengths = Vec::from_iter(
        paths.iter().map(|path| path.as_ref().map_or(f64::INFINITY, |path| path.length())),
    );
    let fields = Vec::from_iter(
        starts.iter().flat_map(|a| grid.distance_field::<u16>(a).unwrap().into_values()),
    );
    for solver in [1, 2, 5].map(|threads| grid.solver().threads(threads)) {
        assert_eq!(solver.paths(&starts, &goals).unwrap(), paths);
        assert_eq!(solver.distances(&starts, &goals).unwrap(), lengths);
        assert_eq!(solver.distance_fields::<u16>(&starts).unwrap(), fields);
    }
    assert_eq!(grid.distances(&[], &[(0, 0)]), Ok(vec![]));
    assert!(grid.distances(&starts[..2], &goals[..3]).is_err());
}

#[test]
fn a_batch_reports_its_first_failure_and_can_be_stopped() {
    let grid = serpentine(51, 51);
    let mut goals = vec![(50, 50); 5000];
    goals[3000..].fill((99, 0));
    assert!(matches!(grid.distances(&[(0, 0)], &goals), Err(Error::InBatch { index: 3000, .. })));
    let stop = |done| if done > 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(
        grid.solver().watch(&stop).threads(1).distances(&[(0, 0)], &goals),
        Err(Error::Interrupted)
    );
}

#[test]
fn a_stack_asks_each_grid_in_turn() {
    let stack = Stack::new(["../..", ".#/#.", "../#."].map(typed).to_vec()).unwrap();
    assert_eq!(
        stack.distances(&[(0, 0)], &[(1, 0), (1, 1), (1, 1)]),
        Ok(vec![1.0, f64::INFINITY, 2.0])
    );
    assert_eq!(
        stack.distance_fields::<u8>(&[(0, 0)]).unwrap()[4..],
        [0, 255, 255, 255, 0, 1, 255, 2]
    );
    assert!(stack.paths(&[(0, 0); 2], &[(0, 0)]).is_err());
    assert!(Stack::new(vec![typed("."), typed("..")]).is_err());
}
