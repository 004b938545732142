//! The real binary, as a script runs it.

use std::{
    io::Write,
    process::{self, Stdio},
};

use snapbox::cmd::{Command, OutputAssert};

const BINARY: &str = env!("CARGO_BIN_EXE_mazewave");

fn run(args: &str, input: &str) -> OutputAssert {
    Command::new(BINARY).args(args.split(' ')).env_remove("CLICOLOR_FORCE").stdin(input).assert()
}

#[test]
fn the_manual_is_true() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().case("docs/command.md").case("docs/formats.md");
}

#[test]
fn standard_input_is_solved_without_a_prompt_or_colour() {
    run("solve", "2 2\n0 0\n1 0\n").success().stdout_eq("* *\n1 *\nlength: 2\n").stderr_eq("");
    run("solve - --print length", "0").success().stdout_eq("0\n");
}

#[test]
fn no_path_exits_1_with_the_reason() {
    for form in ["maze", "length", "directions", "cells"] {
        run(&format!("solve --print {form}"), "1 0\n0 0")
            .code(1)
            .stdout_eq("no path\n")
            .stderr_eq("reason: the start is a wall\n");
    }
}

#[test]
fn a_map_prints_its_length_and_a_hint() {
    run("solve --from 0,0 --to 0,2", "type octile\nheight 1\nwidth 3\nmap\n...")
        .success()
        .stdout_eq("length: 2\n")
        .stderr_eq("hint: [..]\n");
}

#[test]
fn a_field_shows_walls_and_what_is_out_of_reach() {
    run("field", "S..").success().stdout_eq("0 1 2\n");
    run("field", "S#.").success().stdout_eq("  0   # inf\n");
    run("field --limit 2", "S....").success().stdout_eq("  0   1   2 inf inf\n");
}

#[test]
fn bad_input_exits_2_and_prints_no_result() {
    let tall = "S#.\n.#.\n..G\n#..";
    for (args, input, message) in [
        ("solve --to 2,3", tall, "error: [..]swap[..]\n"),
        ("solve --from -1,0", tall, "error: [..]outside the grid[..]\n"),
        ("field --from 0,1", tall, "error: [..]is a wall\nhelp: [..]\n"),
        ("field --limit -1", tall, "error: [..]limit[..]\n"),
        ("solve no-such-file", "", "error: no-such-file: [..]\n"),
        (
            "solve",
            "S.#\n.?G",
            "error: standard input: line 2, column 2: '?' [..]\n  2 | .?G\n    |  ^\nhelp: [..]\n",
        ),
    ] {
        run(args, input).code(2).stdout_eq("").stderr_eq(message);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = process::Command::new(BINARY)
        .arg("field")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all("0".repeat(100_000).as_bytes()).unwrap();
    OutputAssert::new(child.wait_with_output().unwrap()).success().stderr_eq("");
}

#[test]
fn help_completions_and_man_pages_name_the_options() {
    for args in ["solve --help", "completions bash", "completions fish", "man solve"] {
        let output = run(args, "").success();
        assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("invert"), "{args}");
    }
}
