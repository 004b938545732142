//! Bytes to [`Maze`]. `opening` finds where the maze begins and in which format; that format's
//! reader then takes the lines one by one, keeping a bit a cell and none of a large text.

mod bits;
mod costs;
mod drawn;
mod ends;
mod keys;
mod layout;
mod legend;
mod letters;
mod lines;
mod map;
mod matrix;
mod notch;
mod npy;
mod opening;
mod outline;
mod pairs;
mod ros;
mod sheet;
mod strokes;
mod words;
mod yaml;

use std::{fs::File, io::Read, path::Path};

use crate::{Error, Format, Maze, Options, picture};
use legend::Legend;
use lines::Lines;
pub(crate) use pairs::column_names;

/// Reads the maze in a file.
pub fn read_path(path: impl AsRef<Path>, options: &Options) -> Result<Maze, Error> {
    let path = path.as_ref();
    // YAML may open with comments that look like the rows of a maze.
    let is_yaml =
        path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml");
    let options =
        Options { format: options.format.or(is_yaml.then_some(Format::Ros)), ..options.clone() };
    read_any(&mut File::open(path)?, path.parent().unwrap_or(path), &options)
}

/// Reads the maze in a string.
pub fn parse(text: &str, options: &Options) -> Result<Maze, Error> {
    read(text.as_bytes(), options)
}

/// Reads a maze from a stream, which needs no buffering.
///
/// A maze without clear ends is read all the same: only solving it is refused. A ROS map's
/// image is looked for from the current folder.
pub fn read(mut input: impl Read, options: &Options) -> Result<Maze, Error> {
    read_any(&mut input, Path::new(""), options)
}

fn read_any(input: &mut dyn Read, folder: &Path, options: &Options) -> Result<Maze, Error> {
    // What is typed is text, and waiting for more of it would hold up the answer.
    let mut first_bytes = Vec::new();
    input.take(if options.interactive { 0 } else { 256 }).read_to_end(&mut first_bytes)?;
    picture::refuse_other_kinds(&first_bytes)?;
    let mut input = first_bytes.chain(input);
    let is_npy = first_bytes.starts_with(npy::MAGIC);
    let is_picture = picture::is_picture(&first_bytes);
    let binary = is_npy.then_some(Format::Npy).or(is_picture.then_some(Format::Picture));
    match options.format.or(binary) {
        Some(Format::Picture) => {
            options.check_format(Format::Picture)?;
            picture::read(&mut input, options)
        }
        Some(Format::Npy) => {
            options.check_format(Format::Npy)?;
            npy::read(&mut input, options)
        }
        _ => read_text(&mut input, folder, options),
    }
}

fn read_text(input: &mut dyn Read, folder: &Path, options: &Options) -> Result<Maze, Error> {
    let legend = Legend::new(options)?;
    let mut lines = Lines::new(input, options.max_cells);
    let (format, header) = opening::read(&mut lines, &legend, options)?;
    options.check_format(format)?;
    match format {
        Format::Letters => letters::read(&mut lines, header, &legend, options),
        Format::Map => map::read(&mut lines, options),
        Format::Drawn => drawn::read(&mut lines, &legend, options),
        Format::Ros => ros::read(&mut lines, folder, options),
        _ => matrix::read(&mut lines, header, options),
    }
}
