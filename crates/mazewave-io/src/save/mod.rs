//! Saves mazes, solutions and fields as pictures and as data.
//!
//! [`maze`], [`field`] and [`generated`] take the [`Kind`] of file from its extension, and
//! [`replace`] it only once the new one is whole. Each has a `write_` twin for any writer.
//!
//! ```
//! use mazewave_io::save::{self, Kind};
//!
//! let maze = mazewave_io::parse("S#G\n...", &Default::default())?;
//! let mut png = Vec::new();
//! save::write_maze(&mut png, Kind::Png, &maze, Some(&maze.solve(&Default::default())?))?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), mazewave_io::Error>(())
//! ```

mod animation;
mod file;
mod heat;
mod kind;
mod large;
mod paint;
mod png;
mod svg;
mod tables;
mod terminal;
mod walls;

use std::io::Write;
use std::path::Path;

use mazewave::{Field, Generator};

use crate::{Error, Maze, Solution, draw};
pub use file::{check, replace};
pub use kind::{Kind, Subject};
use paint::Scene;
pub use terminal::terminal_field;
use walls::Walls;

/// The longest side, in pixels, of a picture that is painted in memory.
const LONGEST_SIDE: usize = 8192;

/// Saves a maze with its solution or, given `None`, alone.
pub fn maze(path: impl AsRef<Path>, maze: &Maze, solution: Option<&Solution>) -> Result<(), Error> {
    let kind = Subject::of(solution).kind_for(path.as_ref())?;
    replace(path, |out| write_maze(out, kind, maze, solution))
}

/// Writes what [`maze`] saves.
pub fn write_maze(
    mut out: impl Write,
    kind: Kind,
    maze: &Maze,
    solution: Option<&Solution>,
) -> Result<(), Error> {
    let out: &mut dyn Write = &mut out;
    let path = solution.and_then(|solution| solution.as_ref().ok());
    match (kind, solution) {
        (Kind::Png, _) if large::suits(maze, path) => large::write(out, maze, path),
        (Kind::Png, _) => preview_maze(out, maze, solution, LONGEST_SIDE),
        (Kind::Svg, _) => svg::write(out, maze, path),
        (Kind::Text, _) => Ok(draw::maze(out, maze, path)?),
        (Kind::Gif, Some(_)) => animation::write(out, maze, path),
        (Kind::Json, Some(solution)) => Ok(draw::json(out, maze, solution)?),
        (Kind::Csv, Some(_)) => tables::path(out, maze, path),
        (Kind::Npy, None) if maze.grid.has_costs() => tables::costs(out, &maze.grid),
        (Kind::Npy, None) => Walls::Grid(&maze.grid).npy(out),
        (Kind::Pbm, None) => Walls::Grid(&maze.grid).pbm(out),
        _ => Err(Subject::of(solution).refuse(kind)),
    }
}

/// Writes a maze as a PNG of at most `side` pixels each way, shrinking it if need be.
pub fn preview_maze(
    mut out: impl Write,
    maze: &Maze,
    solution: Option<&Solution>,
    side: usize,
) -> Result<(), Error> {
    let path = solution.and_then(|solution| solution.as_ref().ok());
    png::write(&mut out, &Scene::new(maze, path, side).paint(maze))
}

/// Saves a maze's distance field, in the units of the maze's file.
pub fn field(path: impl AsRef<Path>, maze: &Maze, field: &Field<f64>) -> Result<(), Error> {
    let kind = Subject::Field.kind_for(path.as_ref())?;
    replace(path, |out| write_field(out, kind, maze, field))
}

/// Writes what [`field`] saves.
pub fn write_field(
    mut out: impl Write,
    kind: Kind,
    maze: &Maze,
    field: &Field<f64>,
) -> Result<(), Error> {
    check_shape(maze, field)?;
    match kind {
        Kind::Png => preview_field(out, maze, field, LONGEST_SIDE / 2),
        Kind::Npy => tables::field_npy(&mut out, maze, field),
        Kind::Csv => tables::field_csv(&mut out, maze, field),
        Kind::Text => Ok(draw::field(&mut out, maze, field)?),
        _ => Err(Subject::Field.refuse(kind)),
    }
}

/// Writes a heat map as a PNG. The map has at most `side` pixels each way, above its legend.
pub fn preview_field(
    mut out: impl Write,
    maze: &Maze,
    field: &Field<f64>,
    side: usize,
) -> Result<(), Error> {
    check_shape(maze, field)?;
    png::write(&mut out, &heat::picture(maze, field, side))
}

/// Saves a generator's maze row by row, at a character, a bit or a pixel a cell.
pub fn generated(path: impl AsRef<Path>, generator: &Generator) -> Result<(), Error> {
    let kind = Subject::Generated.kind_for(path.as_ref())?;
    replace(path, |out| write_generated(out, kind, generator))
}

/// Writes what [`generated`] saves.
pub fn write_generated(
    mut out: impl Write,
    kind: Kind,
    generator: &Generator,
) -> Result<(), Error> {
    generator.check()?;
    let walls = Walls::Generated(generator);
    match kind {
        Kind::Text => walls.text(&mut out),
        Kind::Png => walls.png(&mut out),
        Kind::Svg => svg::write_generated(&mut out, generator),
        Kind::Npy => walls.npy(&mut out),
        Kind::Pbm => walls.pbm(&mut out),
        _ => Err(Subject::Generated.refuse(kind)),
    }
}

fn check_shape(maze: &Maze, field: &Field<f64>) -> Result<(), Error> {
    let (rows, cols) = (field.rows(), field.cols());
    if (rows, cols) != (maze.grid.rows(), maze.grid.cols()) {
        let message = format!("a field of {rows}×{cols} cells does not fit this maze");
        return Err(Error::input(message, "compute the field on the maze's own grid"));
    }
    Ok(())
}
