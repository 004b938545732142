//! Where results and messages go.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Write},
    path::Path,
};

use anstream::{AutoStream, ColorChoice};
use mazewave_io::{
    Error,
    save::{self, Kind, Subject},
};

use crate::Failure;

/// Writes a result to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print<E: Into<Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).map_err(E::into).and_then(|()| Ok(out.flush()?)) {
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(Error::Io(error)) => Err(Failure::Write(error)),
        result => Ok(result?),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn is_coloured() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Refuses, before any work, a file that cannot be written or that is one of the inputs.
pub fn check(
    file: Option<&Path>,
    subject: Subject,
    inputs: &[Option<&Path>],
) -> Result<Option<Kind>, Failure> {
    let Some(file) = file else { return Ok(None) };
    if let Ok(target) = file.canonicalize()
        && target.is_file()
        && inputs.iter().flatten().any(|input| input.canonicalize().is_ok_and(|it| it == target))
    {
        let message =
            format!("-o would replace the input, {}; choose another name", file.display());
        return Err(Failure::Usage(message));
    }
    Ok(Some(save::check(file, subject)?))
}
