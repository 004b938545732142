use std::sync::Arc;

use proptest::prelude::*;

use super::{Budget, Index};
use crate::testing::*;
use crate::{Cell, Corners, Error, Generator, Grid, Kernel, Moves};

fn check(grid: &Grid, starts: &[Cell], goals: &[Cell]) {
    for &start in starts {
        let field = reference_field(grid, &[start]);
        for &goal in goals {
            let (solver, expected) =
                (grid.solver().force(Kernel::Hierarchy), field[grid.index(goal)]);
            let path = solver.path(start, goal).unwrap();
            assert_eq!(grid.connected(start, goal), Ok(expected.is_finite()));
            assert_eq!(solver.distance(start, goal), Ok(path.as_ref().map(|path| path.length())));
            assert!(
                close(path.as_ref().map_or(f64::INFINITY, |path| path.length()), expected),
                "{start:?} {goal:?} {path:?}"
            );
            if let Some(path) = path {
                assert_walkable(grid, &path);
                assert_eq!((path.start(), path.goal()), (start, goal));
                assert_eq!(solver.limit(expected).path(start, goal), Ok(Some(path)));
                assert!(
                    expected == 0.0 || solver.limit(expected * 0.999).path(start, goal) == Ok(None)
                );
            }
        }
    }
}

fn some_cells() -> impl Strategy<Value = Vec<Cell>> {
    prop::collection::vec((0..1000usize, 0..1000usize), 8)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_hierarchy_of_any_depth_keeps_lengths(grid in plain_grids(), octile: bool, work in 0..24u32, starts in some_cells(), goals in some_cells()) {
        let grid = grid.with_moves(if octile { Moves::Octile } else { Moves::Four }, Corners::Block).unwrap();
        let index = Index::build(&grid, Some(Budget { work: (1 << work) - 1, bytes: usize::MAX }), None).unwrap();
        assert!(index.hierarchy.is_some());
        grid.layouts.index.get_or_init(|| Arc::new(index));
        check(&grid, &place(&grid, &starts[..3]), &place(&grid, &goals));
    }

    #[test]
    fn any_grid_can_be_prepared(grid in grids(), starts in ends(), goals in ends()) {
        let (starts, goals) = (place(&grid, &starts), place(&grid, &goals));
        let before = grid.distance(&starts, &goals);
        grid.prepare().unwrap();
        assert!(close(grid.distance(&starts, &goals).unwrap().unwrap_or(0.0), before.unwrap().unwrap_or(0.0)));
        check(&grid, &starts[..1], &goals);
    }
}

#[test]
fn long_legs_unwind() {
    let grid = Grid::from_fn(900, 700, |(row, col)| {
        row % 300 == 150 && (col < 690) == (row != 450) || (row, col / 10) == (450, 1)
    })
    .unwrap();
    for moves in [Moves::Four, Moves::Octile] {
        let grid = grid.clone().with_moves(moves, Corners::Block).unwrap();
        grid.prepare().unwrap();
        check(&grid, &[(0, 0)], &[(899, 0), (460, 699)]);
    }
}

#[test]
fn an_edit_drops_the_index() {
    let mut grid = typed(".../.#./...");
    let mut lengths = Vec::new();
    for is_wall in [false, true, false] {
        grid.prepare().unwrap();
        grid.set_wall((0, 1), is_wall).unwrap();
        lengths.extend(grid.distance((0, 0), (0, 2)).unwrap());
    }
    assert_eq!(lengths, [2.0, 6.0, 2.0]);
    grid.prepare().unwrap();
    grid.set_cost((0, 1), 3.0).unwrap();
    assert_eq!((grid.prepared_bytes(), grid.distance((0, 0), (0, 2))), (None, Ok(Some(4.0))));
}

#[test]
fn preparing_can_be_stopped() {
    let grid = Generator::new(51, 51).grid().unwrap();
    assert_eq!(
        grid.prepare_watched(Some(&|_| std::ops::ControlFlow::Break(()))),
        Err(Error::Interrupted)
    );
    assert_eq!(grid.prepared_bytes(), None);
}
