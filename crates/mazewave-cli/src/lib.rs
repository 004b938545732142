//! The `mazewave` command as a library, so that the Python package can offer it too.

mod args;
mod commands;
mod input;

use std::{
    ffi::OsString,
    io::{self, BufWriter, ErrorKind, Write},
};

use clap::{Parser, builder::styling::AnsiColor};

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
    Write(#[from] io::Error),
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
            Status::Refused
        }),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Status::Refused } else { Status::Done }
        }
    };
    status as u8
}

/// Writes a result to standard output. A reader that has had enough, such as `head`, is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}
