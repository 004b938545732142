//! The real binary, as a person at a terminal runs it.
#![cfg(unix)]

use std::{
    fs::File,
    io::{Read, Write},
    os::fd::OwnedFd,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    pty, termios,
};

/// A terminal 20 columns wide: the side that a person sees, and the side that a program gets.
fn open_terminal() -> (File, OwnedFd) {
    let controller = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&controller).and_then(|()| pty::unlockpt(&controller)).unwrap();
    let size = termios::Winsize { ws_row: 24, ws_col: 20, ws_xpixel: 0, ws_ypixel: 0 };
    let name = pty::ptsname(&controller, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    termios::tcsetwinsize(&terminal, size).unwrap();
    (controller.into(), terminal)
}

fn mazewave(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazewave"));
    command.args(args).env_clear().env("TERM", "xterm");
    command
}

/// Types into a command on a terminal, and never ends the input.
/// Returns the screen and standard error.
fn type_in(command: &str, keys: &str) -> (String, String) {
    let (mut controller, terminal) = open_terminal();
    let mut child = mazewave(&[command])
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    controller.write_all(keys.as_bytes()).unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut screen = String::new();
        // Linux ends a terminal's output with an error.
        let _ = controller.read_to_string(&mut screen);
        sender.send(screen)
    });
    let screen = receiver.recv_timeout(Duration::from_secs(60)).unwrap_or_else(|_| {
        child.kill().unwrap();
        "still waiting for input".into()
    });
    (screen, String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap())
}

#[test]
fn the_answer_comes_with_the_last_announced_cell() {
    for (keys, length) in [
        ("2 2\n0 0\n1 0\n", 2),
        ("2 2 0 0 1 0\n", 2),
        ("2\n2\n0\n0\n1\n0\n", 2),
        ("1 1\n0\n", 0),
        ("2 3\nS.#\n#.G\n", 3),
        ("[[0, 0], [1, 0]]\n", 2),
    ] {
        let (screen, prompt) = type_in("solve", keys);
        assert!(screen.ends_with(&format!("length: {length}\r\n")), "{keys:?}: {screen:?}");
        assert!(screen.contains("\x1b[1;32m*"), "{screen:?}");
        assert!(prompt.starts_with("Type the number of rows and columns"), "{prompt:?}");
    }
}

#[test]
fn a_maze_wider_than_the_terminal_is_not_drawn() {
    let (screen, errors) = type_in("solve", &format!("1 21\nS{}G\n", ".".repeat(19)));
    assert!(screen.ends_with("length: 20\r\n") && !screen.contains('*'), "{screen:?}");
    assert!(errors.contains("--print maze"), "{errors:?}");
}

#[test]
fn a_field_is_coloured() {
    let (screen, _) = type_in("field", "1 3\nS..\n");
    assert!(screen.contains("\x1b[") && screen.contains('2'), "{screen:?}");
}

#[test]
fn slow_reading_shows_a_spinner_and_a_batch_a_bar() {
    let queries = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/mazes/queries.csv");
    let (mut controller, terminal) = open_terminal();
    let mut child = mazewave(&["batch", "-", queries])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(terminal)
        .spawn()
        .unwrap();
    let (sender, receiver) = mpsc::channel();
    let watcher = thread::spawn(move || {
        let (mut screen, mut chunk) = (String::new(), [0; 256]);
        while let Ok(count @ 1..) = controller.read(&mut chunk) {
            screen += &String::from_utf8_lossy(&chunk[..count]);
            if screen.contains("reading") {
                let _ = sender.send(());
            }
        }
        screen
    });
    // The map comes only once the spinner has.
    let spun = receiver.recv_timeout(Duration::from_secs(60));
    child.stdin.take().unwrap().write_all("00000\n".repeat(4).as_bytes()).unwrap();
    let (output, screen) = (child.wait_with_output().unwrap(), watcher.join().unwrap());
    assert!(spun.is_ok() && screen.contains("/3 queries"), "{screen:?}");
    assert!(output.stdout.starts_with(b"start_row"));
}
