//! Every mix of rules against one plain search over explicit states.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::testing::*;
use crate::{Cell, Corners, Direction, Error, Grid, Keys, Moves, Path};

#[derive(Clone, Debug)]
struct Game {
    grid: Grid,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    break_walls: usize,
    turn_cost: f64,
    fewest_turns: bool,
    via: Vec<Cell>,
    keys: Option<Keys>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Walker {
    cell: Cell,
    heading: Option<u8>,
    broken: usize,
    waypoints: usize,
    held: BTreeSet<char>,
}

impl Game {
    fn arrive(&self, mut walker: Walker, cell: Cell) -> Walker {
        walker.cell = cell;
        walker.waypoints +=
            self.via[walker.waypoints..].iter().take_while(|&&stop| stop == cell).count();
        walker.held.extend(
            self.keys
                .iter()
                .flat_map(|keys| &keys.keys)
                .filter(|key| key.0 == cell)
                .map(|key| key.1),
        );
        walker
    }

    /// The walker after a step, its cost, and whether it was a turn.
    fn step(&self, walker: &Walker, way: Direction) -> Option<(Walker, f64, usize)> {
        let (grid, from) = (&self.grid, walker.cell);
        let mut doors = self
            .keys
            .iter()
            .flat_map(|keys| &keys.doors)
            .filter(|door| !walker.held.contains(&door.1));
        let (to, mut now) = (way.advance(from, 1), grid.clone());
        let broken = walker.broken + usize::from(grid.is_wall(to));
        now.set_wall(to, false).ok().filter(|()| broken <= self.break_walls)?;
        doors.try_for_each(|door| now.set_wall(door.0, true)).unwrap();
        let turns = usize::from(walker.heading.is_some_and(|last| last != way as u8));
        let cost = step_cost(&now, from, way)? + turns as f64 * self.turn_cost;
        Some((
            self.arrive(Walker { heading: Some(way as u8), broken, ..walker.clone() }, to),
            cost,
            turns,
        ))
    }

    fn is_won(&self, walker: &Walker) -> bool {
        let has_all =
            || self.keys.iter().flat_map(|keys| &keys.keys).all(|key| walker.held.contains(&key.1));
        let at_goal = self.goals.contains(&walker.cell) && !self.grid.is_wall(walker.cell);
        let open_stops = self.via.iter().all(|&stop| !self.grid.is_wall(stop));
        open_stops
            && walker.waypoints == self.via.len()
            && if self.goals.is_empty() { has_all() } else { at_goal }
    }

    /// The least length in billionths, and then the fewest turns.
    fn reference(&self) -> Option<(u64, usize)> {
        let open = self.starts.iter().filter(|&&start| !self.grid.is_wall(start));
        let mut waiting =
            BTreeSet::from_iter(open.map(|&start| (0, 0, self.arrive(Walker::default(), start))));
        let mut seen = BTreeSet::new();
        while let Some((length, turns, walker)) = waiting.pop_first() {
            if self.is_won(&walker) {
                return Some((length, turns));
            }
            if seen.insert(walker.clone()) {
                let steps = Direction::ALL.into_iter().filter_map(|way| self.step(&walker, way));
                waiting.extend(steps.map(|(next, cost, turn)| {
                    (length + (cost * 1e9).round() as u64, turns + turn, next)
                }));
            }
        }
        None
    }

    fn solve(&self) -> Option<Path> {
        let solver = self.grid.solver().break_walls(self.break_walls).turn_cost(self.turn_cost);
        let solver = solver.fewest_turns(self.fewest_turns).via(&self.via);
        self.keys
            .as_ref()
            .map_or(solver, |keys| solver.keys(keys))
            .path(&self.starts, &self.goals)
            .unwrap()
    }
}

fn games() -> impl Strategy<Value = Game> {
    let rules = (0..6usize, 0..8usize, 0..4u8, 0..6usize, 0..5u8);
    (2..7usize, 2..8usize, any::<u64>(), 0..6u8, ends(), ends(), rules).prop_map(
        |(rows, cols, seed, kind, starts, goals, rules)| {
            let roll = |salt, cell| percent(seed.wrapping_add(salt), cell);
            let mut grid = Grid::from_fn(rows, cols, |cell| roll(0, cell) < 28).unwrap();
            if kind % 3 == 1 {
                grid = grid
                    .with_costs((0..rows * cols).map(|i| 0.5 + (roll(1, (i, 0)) % 3) as f64 * 0.75))
                    .unwrap();
            }
            if kind >= 4 {
                grid = grid.with_moves(Moves::Octile, Corners::ALL[seed as usize % 3]).unwrap();
            }
            let cells = || {
                (0..rows * cols).map(|i| (i / cols, i % cols)).filter(|&cell| !grid.is_wall(cell))
            };
            let scatter = |salt| {
                cells()
                    .filter_map(|cell| {
                        Some((cell, *['a', 'b', 'c'].get(roll(salt, cell) as usize / 5)?))
                    })
                    .collect()
            };
            let keys = (rules.4 < 2).then(|| Keys { keys: scatter(2), doors: scatter(3) });
            Game {
                starts: place(&grid, &starts),
                goals: if rules.4 == 0 { Vec::new() } else { place(&grid, &goals) },
                break_walls: rules.0.saturating_sub(3),
                turn_cost: [0.5, 1000.0].get(rules.1).copied().unwrap_or(0.0),
                fewest_turns: rules.2 == 0,
                via: (3..rules.3)
                    .map(|i| (roll(4, (i, 0)) as usize % rows, roll(5, (i, 0)) as usize % cols))
                    .collect(),
                keys,
                grid,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn rules_agree_with_the_reference(game in games()) {
        let (path, expected) = (game.solve(), game.reference());
        assert_eq!(path.is_some(), expected.is_some());
        if let Some((path, (billionths, fewest))) = path.zip(expected) {
            assert!(game.starts.contains(&path.start()));
            let (mut walker, mut length, mut turns) = (game.arrive(Walker::default(), path.start()), 0.0, 0);
            for way in path.directions() {
                let step = game.step(&walker, way).expect("a legal step");
                (walker, length, turns) = (step.0, length + step.1, turns + step.2);
            }
            assert!(game.is_won(&walker) && close(length, path.length()));
            assert!((length - billionths as f64 / 1e9).abs() < 1e-6, "{path:?} is not {billionths}");
            assert!(!game.fewest_turns || turns == fewest);
        }
    }

    #[test]
    fn both_ways_of_breaking_walls_agree(grid in plain_grids(), starts in ends(), goals in ends(), most in 1..5usize) {
        let (starts, goals, solver) = (place(&grid, &starts), place(&grid, &goals), grid.solver().break_walls(most));
        let (path, general) = (solver.path(&starts, &goals).unwrap(), solver.fewest_turns(true));
        assert_eq!(path.as_ref().map(Path::length), general.distance(&starts, &goals).unwrap());
        if let Some(path) = path {
            assert!(starts.contains(&path.start()) && goals.contains(&path.goal()));
            assert!(path.steps() as f64 == path.length() && path.cells().filter(|&cell| grid.is_wall(cell)).count() <= most);
        }
    }
}

#[test]
fn the_heading_is_part_of_the_state() {
    let path = typed("....#/.#.../...#./#....")
        .solver()
        .fewest_turns(true)
        .path((0, 0), (3, 4))
        .unwrap()
        .unwrap();
    assert_eq!((path.length(), path.runs().count() - 1), (7.0, 2));
}

#[test]
fn a_key_behind_its_own_door_is_out_of_reach() {
    let keys = Keys { keys: vec![((0, 3), 'a')], doors: vec![((0, 2), 'a')] };
    assert_eq!(typed(".....").solver().keys(&keys).path((0, 0), (0, 4)), Ok(None));
}

#[test]
fn rules_keep_to_limits_and_refuse_what_has_no_meaning() {
    let grid = typed("..#../.....");
    for solver in [grid.solver().turn_cost(0.5), grid.solver().via(&[(0, 1), (0, 0)])] {
        let length = solver.distance((0, 0), (0, 4)).unwrap().unwrap();
        assert_eq!(solver.limit(length).distance((0, 0), (0, 4)), Ok(Some(length)));
        assert_eq!(solver.limit(length - 0.5).distance((0, 0), (0, 4)), Ok(None));
        assert!(solver.closest(true).path((0, 0), (0, 4)).is_err());
        assert!(solver.distance_field::<f64>((0, 0)).is_err());
    }
    assert!(grid.solver().turn_cost(-1.0).path((0, 0), (0, 4)).is_err());
    let starved = grid.solver().break_walls(1).max_states(3);
    assert_eq!(starved.path((0, 0), (0, 4)), Err(Error::TooManyStates { budget: 3 }));
}
