//! The `mazewave` command as a library, so that the Python package can offer it too.

mod args;
mod commands;
mod input;
mod output;
mod progress;

use std::{ffi::OsString, io};

use clap::{Parser, builder::styling::AnsiColor};

use output::say;

/// The exit status.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    NoPath = 1,
    Refused = 2,
}

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{name}: {error}")]
    Read { name: String, error: mazewave_io::Error },
    #[error(transparent)]
    Maze(#[from] mazewave_io::Error),
    #[error(transparent)]
    Grid(#[from] mazewave::Error),
    #[error("cannot write the result: {0}")]
    Write(io::Error),
    #[error("{0}")]
    Usage(String),
}

/// Runs the command and returns its exit status: 0 found, 1 no path, 2 bad input or usage.
/// The first argument is the program's name. Never exits the process.
///
/// ```
/// assert_eq!(mazewave_cli::run(["mazewave", "solve", "no-such-file"]), 2);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let status = match args::Cli::try_parse_from(args) {
        Ok(cli) => commands::run(cli.command).unwrap_or_else(|failure| {
            let red = AnsiColor::Red.on_default().bold();
            say(format_args!("{red}error:{red:#} {failure}"));
            if let Failure::Maze(mazewave_io::Error::Grid(mazewave::Error::TooManyStates {
                ..
            })) = failure
            {
                say("help: raise --max-states");
            }
            Status::Refused
        }),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Status::Refused } else { Status::Done }
        }
    };
    status as u8
}
