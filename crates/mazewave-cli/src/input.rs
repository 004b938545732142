//! The maze that a command works on.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use mazewave::Moves;
use mazewave_io::{Maze, Options};

use crate::{
    Failure,
    args::{Input, Point, Reading},
    output::say,
    progress::spin,
};

const PROMPT: &str = "\
Type the number of rows and columns, then the rows (0 open, 1 wall; or . # S G).
Or paste a maze and press Ctrl-D.";

/// The file to read, or `None` for standard input.
pub fn named(file: Option<&Path>) -> Option<&Path> {
    file.filter(|file| file.as_os_str() != "-")
}

pub fn name(file: Option<&Path>) -> String {
    file.map_or("standard input".into(), |file| file.display().to_string())
}

/// Reads a maze. It has the `usual_moves` unless the options name others.
pub fn load(file: Option<&Path>, reading: &Reading, usual_moves: Moves) -> Result<Maze, Failure> {
    let options = reading.options();
    let maze = match file {
        Some(file) => spin("reading", || mazewave_io::read_path(file, &options)),
        None if io::stdin().is_terminal() => {
            say(PROMPT);
            mazewave_io::read(io::stdin().lock(), &Options { interactive: true, ..options })
        }
        None => spin("reading", || mazewave_io::read(io::stdin().lock(), &options)),
    };
    let maze = maze.map_err(|error| Failure::Read { name: name(file), error })?;
    Ok(maze.with_moves(reading.moves.unwrap_or(usual_moves), reading.corners.unwrap_or_default())?)
}

/// Reads a maze; any ends given on the command line replace its own.
pub fn load_with_ends(input: &Input, from: &[Point], to: &[Point]) -> Result<Maze, Failure> {
    let mut maze = load(named(input.file.as_deref()), &input.reading, Moves::Four)?;
    if !from.is_empty() {
        maze.starts = maze.given(from)?;
    }
    if !to.is_empty() {
        maze.goals = maze.given(to)?;
    }
    Ok(maze)
}
