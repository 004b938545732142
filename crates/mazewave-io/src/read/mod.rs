//! Bytes to [`Maze`]. `opening` finds where the maze begins and in which format; that format's
//! reader then takes the lines one by one, keeping a bit a cell and none of a large text.

mod bits;
mod layout;
mod legend;
mod letters;
mod lines;
mod map;
mod matrix;
mod opening;
mod outline;
mod sheet;

use std::{fs::File, io::Read, path::Path};

use crate::{Error, Format, Maze, Options};
use legend::Legend;
use lines::Lines;

/// Reads the maze in a file.
pub fn read_path(path: impl AsRef<Path>, options: &Options) -> Result<Maze, Error> {
    read(File::open(path)?, options)
}

/// Reads the maze in a string.
pub fn parse(text: &str, options: &Options) -> Result<Maze, Error> {
    read(text.as_bytes(), options)
}

/// Reads a maze from a stream, which needs no buffering.
///
/// A maze without clear ends is read all the same: only solving it is refused.
pub fn read(mut input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_text(&mut input, options)
}

fn read_text(input: &mut dyn Read, options: &Options) -> Result<Maze, Error> {
    let legend = Legend::new(options)?;
    let mut lines = Lines::new(input, options.max_cells);
    let (format, header) = opening::read(&mut lines, &legend, options)?;
    match format {
        Format::Letters => letters::read(&mut lines, header, &legend, options),
        _ if options.names_characters() => Err(Error::input(
            format!("options that name characters are for letter mazes, and this is a {format}"),
            "leave them out, or read a character a cell with --format letters",
        )),
        Format::Matrix => matrix::read(&mut lines, header, options),
        Format::Map => map::read(&mut lines, options),
    }
}
