//! Generated maps.

use mazewave::{Algorithm, Error, Generator, Grid};

pub type Recipe = (&'static str, fn() -> Result<Grid, Error>);

pub const USUAL: [Recipe; 2] =
    [("random 2048", || noise(2048, 0.25)), ("maze 2047", || Generator::new(2047, 2047).grid())];

/// Shapes that no kernel was made for.
pub const AWKWARD: [Recipe; 16] = [
    ("empty 1024", || noise(1024, 0.0)),
    ("random 1024, 2%", || noise(1024, 0.02)),
    ("random 1024, 10%", || noise(1024, 0.1)),
    ("random 1024, 38%", || noise(1024, 0.38)),
    ("caves 1024", caves),
    ("braid 1023, 5%", || braid(0.05, 1)),
    ("braid 1023, 50%", || braid(0.5, 1)),
    ("rooms 1023, 16 wide", || rooms(16)),
    ("thick maze 1020", || braid(0.0, 4)),
    ("spiral 1024", || spiral(2)),
    ("wide spiral 1024", || spiral(8)),
    ("serpentine 1023", || {
        Grid::from_fn(1023, 1023, |(row, col)| row % 2 == 1 && col != row / 2 % 2 * 1022)
    }),
    ("comb 1024", || Grid::from_fn(1024, 1024, |(row, col)| row > 0 && col % 2 == 1)),
    ("diagonal walls 1024", diagonal_walls),
    ("strip 1×1000000", || Grid::from_fn(1, 1_000_000, |_| false)),
    ("strip 1000000×1", || Grid::from_fn(1_000_000, 1, |_| false)),
];

fn noise(side: usize, density: f64) -> Result<Grid, Error> {
    Generator {
        algorithm: Algorithm::Obstacles,
        density: Some(density),
        ..Generator::new(side, side)
    }
    .grid()
}

/// Noise, smoothed by letting each cell follow the majority around it.
fn caves() -> Result<Grid, Error> {
    (0..4).try_fold(noise(1024, 0.45)?, |grid, _| {
        let is_wall =
            |row: usize, col: usize| grid.is_wall((row.wrapping_sub(1), col.wrapping_sub(1)));
        Grid::from_fn(1024, 1024, |(row, col)| {
            (0..9).filter(|i| is_wall(row + i / 3, col + i % 3)).count() >= 5
        })
    })
}

fn braid(loops: f64, scale: usize) -> Result<Grid, Error> {
    let side = 1023 / scale;
    let maze = Generator { loops, ..Generator::new(side, side) }.grid()?;
    Grid::from_fn(side * scale, side * scale, |(row, col)| maze.is_wall((row / scale, col / scale)))
}

/// A maze with many loops whose rooms are wide and whose doors are narrow.
fn rooms(pitch: usize) -> Result<Grid, Error> {
    let side = 1024 / pitch * 2 + 1;
    let plan = Generator { loops: 0.6, ..Generator::new(side, side) }.grid()?;
    Grid::from_fn(1023, 1023, |(row, col)| {
        let on_plan = |place: usize| place / pitch * 2 + usize::from(!place.is_multiple_of(pitch));
        let (down, across) = (on_plan(row), on_plan(col));
        let is_door = (row + col) % pitch == (down * 7 + across * 13) % (pitch - 1) + 1;
        (down % 2 == 0 || across % 2 == 0) && (plan.is_wall((down, across)) || !is_door)
    })
}

/// One corridor that winds inward.
fn spiral(pitch: usize) -> Result<Grid, Error> {
    Grid::from_fn(1024, 1024, |(row, col)| {
        // Each top wall reaches left to the ring before, which is what joins the rings.
        let is_top = row <= (col + pitch).min(1023 - col).min(1023 - row);
        let depth = if is_top { row } else { col.min(1023 - row).min(1023 - col) };
        depth % pitch == pitch - 1
    })
}

/// Walls on every eighth diagonal, with gaps at alternate ends.
fn diagonal_walls() -> Result<Grid, Error> {
    Grid::from_fn(1024, 1024, |(row, col)| {
        let is_gap =
            if (row + col) / 8 % 2 == 0 { row < 2 || col > 1021 } else { col < 2 || row > 1021 };
        (row + col) % 8 == 0 && !is_gap
    })
}
