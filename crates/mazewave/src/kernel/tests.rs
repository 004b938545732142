//! Each kernel, forced in turn at each SIMD level, against the plain search.

use proptest::prelude::*;

use crate::testing::*;
use crate::{Cell, Corners, Error, Grid, Moves};

fn limits() -> impl Strategy<Value = f64> {
    prop_oneof![3 => Just(f64::INFINITY), 1 => (0..240).prop_map(|halves| f64::from(halves) / 2.0)]
}

fn check_paths(grid: &Grid, starts: &[Cell], goals: &[Cell], limit: f64) {
    let expected =
        reference_distance(grid, starts, goals).filter(|&length| length <= limit * (1.0 + 1e-11));
    for solver in solvers(grid).map(|solver| solver.limit(limit)) {
        let path = solver.path(starts, goals).unwrap();
        assert_eq!(path.is_some(), expected.is_some(), "{solver:?}");
        if let Some((path, expected)) = path.as_ref().zip(expected) {
            assert!(close(path.length(), expected), "{solver:?}: {path:?} is not {expected} long");
            assert!(starts.contains(&path.start()) && goals.contains(&path.goal()));
            assert_walkable(grid, path);
        }
        assert_eq!(
            solver.distance(starts, goals).unwrap(),
            path.as_ref().map(|path| path.length())
        );
        for solver in at_each_level(solver) {
            assert_eq!(solver.path(starts, goals).unwrap(), path, "{solver:?}");
        }
    }
}

fn check_fields(grid: &Grid, sources: &[Cell], limit: f64) {
    let mut expected = reference_field(grid, sources);
    expected
        .iter_mut()
        .filter(|value| **value > limit * (1.0 + 1e-11))
        .for_each(|value| *value = f64::INFINITY);
    for solver in solvers(grid).flat_map(at_each_level) {
        let field = solver.limit(limit).distance_field::<f64>(sources).unwrap();
        let wrong = field.values().iter().zip(&expected).position(|(&a, &b)| !close(a, b));
        assert_eq!(wrong, None, "{solver:?}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn paths_are_shortest(grid in grids(), starts in ends(), goals in ends(), limit in limits()) {
        check_paths(&grid, &place(&grid, &starts), &place(&grid, &goals), limit);
    }

    #[test]
    fn edits_leave_nothing_stale(mut grid in grids(), cells in ends(), edits in ends(), kind in 0..8usize) {
        let cells = place(&grid, &cells);
        let (start, goal) = (cells[0], (grid.rows() / 2, grid.cols() - 1));
        let on_the_way = grid.path(start, goal).unwrap().and_then(|path| path.cells().nth(path.steps() / 2));
        for cell in on_the_way.into_iter().chain(place(&grid, &edits)) {
            solvers(&grid).for_each(|solver| drop(solver.distance(start, goal)));
            match kind {
                0 => grid.set_cost(cell, 0.25).unwrap(),
                1 => grid.set_cost(cell, 7.0).unwrap(),
                _ => grid.set_wall(cell, !grid.is_wall(cell)).unwrap(),
            }
        }
        assert_eq!(grid.census, crate::grid::census::Census::of(&grid.plane));
        check_paths(&grid, &[start], &[goal], f64::INFINITY);
        if !grid.is_wall(start) {
            check_fields(&grid, &[start], f64::INFINITY);
        }
    }

    #[test]
    fn fields_are_exact(grid in grids(), sources in ends(), limit in limits()) {
        let mut sources = place(&grid, &sources);
        sources.retain(|&source| !grid.is_wall(source));
        if !sources.is_empty() {
            check_fields(&grid, &sources, limit);
        }
    }
}

#[test]
fn small_hard_cases() {
    let cases: [(&str, Cell, &[Cell], Option<f64>); 9] = [
        ("...#/....", (0, 0), &[(1, 3)], Some(4.0)),
        (".#..#/.....", (0, 0), &[(1, 4)], Some(5.0)),
        (".", (0, 0), &[(0, 0)], Some(0.0)),
        ("#./..", (0, 0), &[(1, 1)], None),
        (".#.", (0, 0), &[(0, 2)], None),
        (".#./.#./.../#..", (0, 0), &[(2, 2)], Some(4.0)),
        ("..#./..#./....", (0, 0), &[(0, 3)], Some(7.0)),
        (".....", (0, 1), &[(0, 0), (0, 4)], Some(1.0)),
        (".....", (0, 1), &[(0, 0), (0, 1)], Some(0.0)),
    ];
    for (text, start, goals, length) in cases {
        let grid = typed(text);
        assert_eq!(grid.distance(start, goals), Ok(length), "{text}");
        check_paths(&grid, &[start], goals, f64::INFINITY);
    }
}

#[test]
fn corner_rules() {
    let root = Some(2f64.sqrt());
    for (text, lengths) in [(".#/#.", [None, None, root]), (".#/..", [Some(2.0), root, root])] {
        for (corners, length) in Corners::ALL.into_iter().zip(lengths) {
            let grid = typed(text).with_moves(Moves::Octile, corners).unwrap();
            assert!(solvers(&grid).all(|solver| solver.distance((0, 0), (1, 1)) == Ok(length)));
        }
    }
    assert!(typed(".").with_moves(Moves::Four, Corners::Cut).is_err());
}

#[test]
fn ties_do_not_wander() {
    let grid = typed("...../...../.....").with_moves(Moves::Eight, Corners::Block).unwrap();
    for solver in solvers(&grid) {
        assert_eq!(solver.path((1, 0), (1, 4)).unwrap().unwrap().direction_text(), "RRRR");
    }
}

#[test]
fn costs_add_exactly_and_may_be_small() {
    let length = |text, costs: &[f64], goal| {
        let grid = typed(text).with_costs(costs.to_vec()).unwrap();
        let path = grid.path((0, 0), goal)?.unwrap();
        assert_walkable(&grid, &path);
        Ok::<_, Error>(path.length())
    };
    assert_eq!(length(".....", &[1.0, 16_777_216.0, 1.0, 1.0, 1.0], (0, 4)), Ok(16_777_219.0));
    let cheap_row = [[1.0; 5], [0.1; 5]].concat();
    assert!(close(length("...../.....", &cheap_row, (0, 4)).unwrap(), 1.5));
    assert_eq!(typed(".5./...").distance((0, 0), (0, 2)), Ok(Some(4.0)));
    // Steps that rounding swallows still make a path.
    assert_eq!(length(".....", &[1.0, 1e6, 1e-20, 1e-20, 1e-20], (0, 4)), Ok(1e6));
    assert!(matches!(length("...", &[9e15; 3], (0, 2)), Err(Error::Overflow { .. })));
    for cost in [0.0, -1.0, f64::NAN, 1e300] {
        assert!(typed("..").with_costs([1.0, cost]).unwrap_err().to_string().contains("(0, 1)"));
        assert!(typed(".#").with_costs([1.0, cost]).is_ok());
    }
    let fractional = typed("..").with_costs([1.0, 0.5]).unwrap();
    assert!(fractional.distance_field::<u32>((0, 0)).is_err());
}

#[test]
fn a_field_holds_its_source_and_keeps_to_its_limit() {
    let inf = f64::INFINITY;
    let cases: [(_, _, &[f64]); 3] = [
        ("...", inf, &[0.0, 1.0, 2.0]),
        (".#.", inf, &[0.0, inf, inf]),
        (".....", 2.0, &[0.0, 1.0, 2.0, inf, inf]),
    ];
    for (text, limit, expected) in cases {
        for solver in solvers(&typed(text)) {
            assert_eq!(
                solver.limit(limit).distance_field::<f64>((0, 0)).unwrap().values(),
                expected
            );
        }
    }
}

#[test]
fn distances_pass_sixteen_bits() {
    let grid = serpentine(363, 363);
    for solver in solvers(&grid) {
        let path = solver.path((0, 0), (362, 0)).unwrap().unwrap();
        assert_eq!(path.length(), 66_246.0);
        assert_walkable(&grid, &path);
        assert_eq!(solver.distance_field::<u32>((0, 0)).unwrap()[(362, 0)], 66_246);
        assert!(matches!(solver.distance_field::<u16>((0, 0)), Err(Error::Overflow { .. })));
        assert!(solver.limit(65_534.0).distance_field::<u16>((0, 0)).is_ok());
        assert!(solver.limit(65_535.0).distance_field::<u16>((0, 0)).is_err());
    }
}

#[test]
fn the_largest_value_of_a_type_is_never_a_distance() {
    for solver in solvers(&serpentine(1, 256)) {
        assert_eq!(solver.distance_field::<u8>((0, 1)).unwrap()[(0, 255)], 254);
        assert!(matches!(solver.distance_field::<u8>((0, 0)), Err(Error::Overflow { .. })));
    }
}

#[test]
fn long_corridors_have_no_step_cap() {
    for (rows, cols) in [(1, 70_000), (70_000, 1)] {
        let grid = Grid::from_fn(rows, cols, |_| false).unwrap();
        for solver in solvers(&grid) {
            assert_eq!(solver.distance((0, 0), (rows - 1, cols - 1)), Ok(Some(69_999.0)));
        }
    }
}

#[test]
fn no_query_leaves_state_for_the_next() {
    for solver in solvers(&typed("...")) {
        assert!((0..70_000).all(|_| solver.distance((0, 0), (0, 2)) == Ok(Some(2.0))));
    }
}

#[test]
fn a_walled_in_goal_does_not_flood_the_map() {
    let goal = (3000, 3000);
    let ring = |(row, col): Cell| row.abs_diff(goal.0).max(col.abs_diff(goal.1)) == 2;
    let grid = Grid::from_fn(4096, 4096, ring).unwrap();
    for solver in solvers(&grid) {
        super::pocket::TICKS.set(0);
        assert_eq!(solver.path((5, 5), goal), Ok(None));
        assert!(super::pocket::TICKS.get() < 1000, "{solver:?}");
    }
}

#[test]
fn bad_questions_are_errors() {
    let grid = typed(".#./.#./.../#..");
    assert_eq!(grid.distance((0, 0), (3, 2)), Ok(Some(5.0)));
    let message = grid.distance((0, 0), (2, 3)).unwrap_err().to_string();
    assert!(message.contains("swap") && message.contains("(3, 2)"), "{message}");
    assert!(!grid.distance((0, 0), (9, 9)).unwrap_err().to_string().contains("swap"));
    assert_eq!(grid.distance_field::<u32>((0, 1)), Err(Error::SourceOnWall((0, 1))));
    assert!(grid.solver().limit(f64::NAN).distance((0, 0), (0, 0)).is_err());
    assert!(grid.solver().distance_field_into((0, 0), &mut [0u32; 3]).is_err());
    assert!(Grid::from_fn(0, 3, |_| false).is_err());
    assert!(matches!(Grid::from_fn(1 << 31, 1 << 31, |_| false), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_field_too_large_for_the_cache_is_written_whole() {
    let grid = crate::Generator::new(701, 701).grid().unwrap();
    let field = grid.distance_field::<f64>((1, 1)).unwrap();
    assert!(field.values() == reference_field(&grid, &[(1, 1)]));
}

#[test]
fn octile_distances_pass_the_range_of_fixed_point() {
    let grid = Grid::from_fn(2, 50_000, |(row, col)| col % 4 == 2 * row).unwrap();
    let grid = grid.with_moves(Moves::Octile, Corners::Cut).unwrap();
    for limit in [47_000.0, 47_330.0, f64::INFINITY] {
        check_fields(&grid, &[(1, 0)], limit);
    }
    check_paths(&grid, &[(1, 0)], &[(0, 49_999)], f64::INFINITY);
}
