//! Choosing the kind of file, and replacing it safely.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use mazewave::Generator;
use mazewave_io::save::{self, Kind, Subject};
use mazewave_io::{Error, Options, Query, parse};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_extension_picks_the_kind_in_any_case() {
    for &kind in Kind::ALL {
        assert_eq!(Kind::of(format!("a.b.{}", kind.extension().to_uppercase())).unwrap(), kind);
    }
}

#[test]
fn a_path_that_cannot_work_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let check = |name, subject| save::check(folder.path().join(name), subject);
    let refusal = |name, subject| check(name, subject).unwrap_err().to_string();
    assert!(refusal("a.gif", Subject::Field).ends_with("use one of .png, .npy, .csv, .txt"));
    assert!(refusal("a.jpg", Subject::Solution).contains("extension .jpg"));
    assert!(refusal("a", Subject::Solution).contains("no extension"));
    assert!(refusal("none/a.png", Subject::Maze).ends_with("a.png: its folder does not exist"));
    assert_eq!(check("a.png", Subject::Maze).unwrap(), Kind::Png);
    assert!(names(folder.path()).is_empty());

    fs::create_dir(folder.path().join("a.png")).unwrap();
    assert!(refusal("a.png", Subject::Maze).ends_with("it is a folder"));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.txt");
    fs::write(&path, "old").unwrap();
    let failure = save::replace(&path, |out| {
        out.write_all(&vec![b'#'; 1 << 20])?;
        assert_eq!(fs::read(&path)?, b"old");
        Err(Error::Io(ErrorKind::StorageFull.into()))
    });
    assert!(failure.unwrap_err().to_string().contains("maze.txt"));
    assert!(save::generated(&path, &Generator::new(4, 4)).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");

    save::replace(&path, |out| Ok(out.write_all(b"new")?)).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(names(folder.path()), ["maze.txt"]);
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.txt");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refusal = save::generated(&path, &Generator::new(5, 5)).unwrap_err();
    assert!(refusal.to_string().ends_with("it is read-only"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn running_out_of_room_is_an_error_for_every_kind() {
    let maze = parse("S#G\n...", &Options::default()).unwrap();
    let solution = maze.solve(&Query::default()).unwrap();
    for &kind in Subject::Solution.kinds() {
        let write = |out: &mut dyn Write| save::write_maze(out, kind, &maze, Some(&solution));
        let mut whole = Vec::new();
        write(&mut whole).unwrap();
        for room in [0, whole.len() / 2, whole.len().saturating_sub(20), whole.len() - 1] {
            assert!(write(&mut &mut vec![0; room][..]).is_err(), "{kind:?} in {room} bytes");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_to_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.txt");
    std::os::unix::fs::symlink("real.txt", &link).unwrap();
    for text in [b"one", b"two"] {
        save::replace(&link, |out| Ok(out.write_all(text)?)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("real.txt")).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_directly_as_text() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = std::io::pipe().unwrap();
    save::generated(format!("/dev/fd/{}", writer.as_raw_fd()), &Generator::new(3, 3)).unwrap();
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "#.#\n#.#\n#.#\n");
}
