use proptest::prelude::*;

use super::{Algorithm, Generator};
use crate::Grid;
use crate::testing::seeded;

const CORRIDORS: [Algorithm; 4] =
    [Algorithm::DepthFirst, Algorithm::Kruskal, Algorithm::Wilson, Algorithm::Eller];

fn fingerprint(grid: &Grid) -> u64 {
    let words = (0..grid.rows()).flat_map(|row| grid.wall_words(row));
    words.fold(0, |hash, word| (hash.rotate_left(5) ^ word).wrapping_mul(0x517C_C1B7_2722_0A95))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn corridor_mazes_are_trees_with_two_gaps(rows in 1..40usize, cols in 1..70usize, seed: u64) {
        for algorithm in CORRIDORS {
            let recipe = Generator { algorithm, seed, ..Generator::new(2 * rows + 1, 2 * cols + 1) };
            let (grid, (start, goal)) = (recipe.grid().unwrap(), recipe.ends());
            // Connected, with one door fewer than rooms.
            assert_eq!(grid.region_count(), Ok(1), "{algorithm}");
            assert_eq!(grid.open_cells(), 2 * rows * cols - 1 + 2, "{algorithm}");
            assert!(!grid.is_wall(start) && !grid.is_wall(goal));

            let looped = Generator { loops: 0.3, ..recipe }.grid().unwrap();
            assert!(looped.walls().unwrap().ones().all(|cell| grid.is_wall(cell)));
            let pillars_and_frame = (rows - 1) * (cols - 1) + 4 * (rows + cols) - 2;
            assert_eq!(Generator { loops: 1.0, ..recipe }.grid().unwrap().walls().unwrap().count(), pillars_and_frame);
        }
    }

    #[test]
    fn obstacles_leave_a_way_through(rows in 1..40usize, cols in 1..70usize, density in 0.0..=1.0, seed: u64) {
        let (algorithm, density) = (Algorithm::Obstacles, Some(density));
        let recipe = Generator { algorithm, seed, density, ..Generator::new(rows, cols) };
        let (start, goal) = recipe.ends();
        assert!(recipe.grid().unwrap().distance(start, goal).unwrap().is_some());
    }
}

#[test]
fn seeds_are_pinned() {
    let prints = Algorithm::ALL.map(|algorithm| {
        let loops = if algorithm == Algorithm::Obstacles { 0.0 } else { 0.1 };
        let recipe = Generator { algorithm, seed: 1, index: 2, loops, ..Generator::new(31, 71) };
        fingerprint(&recipe.grid().unwrap())
    });
    assert_eq!(
        prints,
        [
            17322153565321170804,
            15634506962353348148,
            7748770299211059286,
            2385612227549963768,
            18066257295953993492
        ]
    );
}

#[test]
fn wilson_favours_no_maze() {
    // Two rows of three rooms have 15 spanning trees.
    let mut counts = std::collections::HashMap::new();
    for index in 0..15_000 {
        let recipe = Generator { algorithm: Algorithm::Wilson, index, ..Generator::new(5, 7) };
        *counts.entry(fingerprint(&recipe.grid().unwrap())).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 15);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn an_even_side_is_refused_with_the_nearest_size() {
    assert!(Generator::new(20, 31).grid().unwrap_err().to_string().contains("21x31"));
}
