//! The maze that a command works on.

use std::io::{self, IsTerminal};

use mazewave_io::{Maze, Options};

use crate::{Failure, args::Input, say};

const PROMPT: &str = "\
Type the number of rows and columns, then the rows (0 open, 1 wall; or . # S G).
Or paste a maze and press Ctrl-D.";

/// Reads the maze; any ends given on the command line replace its own.
pub fn load(input: &Input, from: &[(f64, f64)], to: &[(f64, f64)]) -> Result<Maze, Failure> {
    let (name, maze) = match input.file.as_ref().filter(|file| file.as_os_str() != "-") {
        Some(file) => (file.display().to_string(), mazewave_io::read_path(file, &input.options())),
        None => {
            let options = Options { interactive: io::stdin().is_terminal(), ..input.options() };
            if options.interactive {
                say(PROMPT);
            }
            ("standard input".into(), mazewave_io::read(io::stdin().lock(), &options))
        }
    };
    let mut maze = maze.map_err(|error| Failure::Read { name, error })?;
    if !from.is_empty() {
        maze.starts = maze.given(from)?;
    }
    if !to.is_empty() {
        maze.goals = maze.given(to)?;
    }
    Ok(maze)
}
