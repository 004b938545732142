//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Kind, Subject};
use crate::Error;

const BUFFER: usize = 1 << 16;

/// Refuses a path that `subject` could not be saved to, before any work is spent on it: a wrong
/// extension, a missing folder, or one that cannot be written. Nothing on disk changes.
pub fn check(path: impl AsRef<Path>, subject: Subject) -> Result<Kind, Error> {
    let path = path.as_ref();
    let kind = subject.kind_for(path)?;
    if !is_stream(path) {
        draft(path).and_then(AtomicWriteFile::discard).map_err(|error| named(path, &error))?;
    }
    Ok(kind)
}

/// Gives `write` a buffered writer, and puts what it wrote at `path` only if it succeeds.
///
/// A symbolic link is followed. A pipe or a device, such as `/dev/stdout`, is written directly.
///
/// ```no_run
/// mazewave_io::save::replace("lengths.csv", |out| Ok(writeln!(out, "length\n12")?))?;
/// # Ok::<(), mazewave_io::Error>(())
/// ```
pub fn replace(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let path = path.as_ref();
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(BUFFER, file);
        write(&mut out)?;
        Ok::<_, Error>(out.flush()?)
    };
    let save = || {
        if is_stream(path) {
            return fill(&File::options().append(true).open(path)?);
        }
        let draft = draft(path)?;
        fill(draft.as_file())?;
        Ok(draft.commit()?)
    };
    save().map_err(|error| match error {
        Error::Io(error) => named(path, &error),
        other => other,
    })
}

/// Whether a path is something to write into, rather than to replace. A descriptor is, even when
/// the shell has pointed it at a file.
pub(super) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || links(path).any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc/self/fd"))
}

/// A path, then each one that it links to. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    // A rename would replace even a file that its owner has protected.
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
        }
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let target = links(path).last().unwrap_or_default();
    AtomicWriteFile::open(target).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
        _ => error,
    })
}

fn named(path: &Path, error: &io::Error) -> Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
}
