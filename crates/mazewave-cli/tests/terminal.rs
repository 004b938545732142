//! The real binary, as a person at a terminal runs it.
#![cfg(unix)]

use std::{
    fs::File,
    io::{Read, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    pty, termios,
};

/// Types into `mazewave solve` on a terminal 20 columns wide, and never ends the input.
/// Returns the screen and standard error.
fn type_in(keys: &str) -> (String, String) {
    let controller = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&controller).and_then(|()| pty::unlockpt(&controller)).unwrap();
    let size = termios::Winsize { ws_row: 24, ws_col: 20, ws_xpixel: 0, ws_ypixel: 0 };
    let name = pty::ptsname(&controller, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    termios::tcsetwinsize(&terminal, size).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_mazewave"))
        .arg("solve")
        .env_clear()
        .env("TERM", "xterm")
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    let mut controller = File::from(controller);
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
        let (screen, prompt) = type_in(keys);
        assert!(screen.ends_with(&format!("length: {length}\r\n")), "{keys:?}: {screen:?}");
        assert!(screen.contains("\x1b[1;32m*"), "{screen:?}");
        assert!(prompt.starts_with("Type the number of rows and columns"), "{prompt:?}");
    }
}

#[test]
fn a_maze_wider_than_the_terminal_is_not_drawn() {
    let (screen, errors) = type_in(&format!("1 21\nS{}G\n", ".".repeat(19)));
    assert!(screen.ends_with("length: 20\r\n") && !screen.contains('*'), "{screen:?}");
    assert!(errors.contains("--print maze"), "{errors:?}");
}
