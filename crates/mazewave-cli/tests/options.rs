//! Movement, puzzles, batches, generators and saved files, through the real binary.

use std::{fs, path::PathBuf};

use mazewave::Algorithm;
use snapbox::cmd::{Command, OutputAssert};

/// An empty folder in which the command runs.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    /// Runs the command on an input in which `/` ends a line.
    fn run(&self, args: &str, input: &str) -> OutputAssert {
        let command = Command::new(env!("CARGO_BIN_EXE_mazewave")).current_dir(&self.0);
        let command = command.args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command.stdin(input.replace('/', "\n")).assert()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text.replace('/', "\n")).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }
}

fn stdout(output: OutputAssert) -> String {
    String::from_utf8(output.success().get_output().stdout.clone()).unwrap()
}

#[test]
fn each_rule_gives_its_length() {
    let folder = Folder::new("rules");
    let rooms = "+-+-+/|S  |/+-+ +/|G  |/+-+-+";
    for (options, maze, length) in [
        ("--moves eight", "S../.../..G", "2"),
        ("--moves octile", "S#/.G", "2"),
        ("--moves octile --corners cut", "S#/.G", "1.4142135623730951"),
        ("--moves octile --corners cut", "S#/#G", "no path"),
        ("--moves octile --corners squeeze", "S#/#G", "1.4142135623730951"),
        ("--costs", "1 9 1/1 1 2", "4"),
        ("--radius 1", "S.#.G/...../.....", "8"),
        ("--limit 2", "S..G", "no path"),
        ("--limit 3", "S..G", "3"),
        ("--keys", "a.S.A.G", "8"),
        ("--keys", "S.AaG", "no path"),
        ("--keys", "S.B.G", "no path"),
        ("--keys", "Two keys/g.@.G.s", "8"),
        ("--break-walls 1", "S##G", "no path"),
        ("--break-walls 2", "S##G", "3"),
        ("--turn-cost 10", "S../..G", "13"),
        ("--turn-cost 0.5", rooms, "4"),
        ("--via 0,3 --via 0,0", ".SG.", "7"),
        ("--via 1,1 --via 0,0", rooms, "7"),
    ] {
        let output = folder.run(&format!("solve --print length {options}"), maze);
        output.code(i32::from(length == "no path")).stdout_eq(format!("{length}\n"));
    }
    let steps =
        stdout(folder.run("solve --fewest-turns --print directions", "S...#/.#.../...#./#...G"));
    let steps = steps.trim().as_bytes();
    assert_eq!((steps.len(), steps.windows(2).filter(|pair| pair[0] != pair[1]).count()), (7, 2));
}

#[test]
fn the_closest_path_is_printed_and_exits_1() {
    let folder = Folder::new("closest");
    let note = "the goal is not reached: the path ends at 0,2[..]\n";
    folder.run("solve --closest", "S..#G").code(1).stdout_eq("S**#G\nlength: 2\n").stderr_eq(note);
    folder.run("solve --closest --print length", "S..#G").code(1).stdout_eq("2\n");
    let json = "{\"found\":false,\"length\":2,[..]\"cells\":[[0,0],[0,1],[0,2]],\"reason\":[..]\n";
    folder.run("solve --closest --print json", "S..#G").code(1).stdout_eq(json);
    folder.run("solve --closest --print length", "S.G").success().stderr_eq("");
}

#[test]
fn broken_walls_are_shown() {
    let folder = Folder::new("broken");
    folder.run("solve --break-walls 1", "S.#.G").success().stdout_eq("S*!*G\nlength: 4\n");
    folder
        .run("solve --break-walls 1 --print json", "S.#.G")
        .stdout_eq("[..],\"broken\":[[0,2]]}\n");
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let folder = Folder::new("refused");
    for (args, maze, name) in [
        ("solve --corners cut", "S.G", "corners"),
        ("solve --metres", "S.G", "--metres"),
        ("solve --max-states 9", "S.G", "--max-states"),
        ("solve --keys --max-states 1", "b.a.@.A.B.c.C.d", "--max-states"),
        ("solve --keys --radius 0.5", "a.S.A.G", "--radius"),
        ("solve --radius -1", "S.G", "radius"),
        ("solve --via 0,3", "S.G", "outside"),
        ("solve --moves octile", "+-+-+/|S G|/+-+-+", "--moves octile"),
        ("field --keys", "a.S.A.G", "keys"),
        ("generate 20x31", "", "21x31"),
        ("generate 21x31 --density 0.3", "", "density"),
        ("generate 21x31 --max-cells 650", "", "--max-cells"),
        ("generate 21", "", "ROWSxCOLS"),
        ("batch - -", "", "standard input"),
    ] {
        let output = folder.run(args, maze).code(2).stdout_eq("");
        let message = String::from_utf8_lossy(&output.get_output().stderr);
        assert!(message.contains(name), "{args}: {message}");
    }
}

#[test]
fn a_scenario_is_checked_under_its_own_rules_only() {
    let folder = Folder::new("scenarios");
    folder.write("a.map", "type octile/height 2/width 3/map/.../...");
    let scenario = |length| format!("version 1/0 a.map 3 2 0 0 2 1 {length}");
    let table =
        |length| format!("start_row,start_col,goal_row,goal_col,length\n0,0,1,2,{length}\n");
    folder.run("batch a.map -", &scenario("2.41")).success().stdout_eq(table("2.41421356[..]"));
    folder
        .run("batch a.map -", &scenario("3"))
        .code(1)
        .stderr_eq("mismatch: line 2: [..]\n0 of 1 [..]\n");
    let four_way = folder.run("batch a.map - --moves four", &scenario("2.41"));
    four_way.success().stdout_eq(table("3")).stderr_eq("note: [..]not checked\n");
    let outside = folder.run("batch a.map -", "0,0,1,1/0,0,5,5").code(2).stdout_eq("");
    outside.stderr_eq("error: standard input: line 2[..]outside[..]\n...\n");
}

#[test]
fn a_batch_takes_the_rules_of_solve() {
    let folder = Folder::new("batch");
    folder.write("maze.txt", "..#.");
    let queries = "0,0,0,1/0,0,0,3";
    folder
        .run("batch maze.txt - --closest", queries)
        .stdout_eq("[..],length,reached\n0,0,0,1,1,true\n0,0,0,3,1,false\n");
    folder.run("batch maze.txt - --break-walls 1 -o out.csv", queries).success().stdout_eq("");
    assert!(folder.read("out.csv").ends_with(b"0,0,0,1,1\n0,0,0,3,3\n"));
}

#[test]
fn what_generate_writes_solve_reads() {
    let folder = Folder::new("generate");
    for algorithm in Algorithm::ALL {
        let generate = format!("generate 21x41 --algorithm {algorithm} --seed 5");
        let text = stdout(folder.run(&generate, "").stderr_eq(""));
        let length = stdout(folder.run("solve --print length", &text));
        for name in ["maze.txt", "maze.png", "maze.pbm", "maze.npy"] {
            let saved = folder.run(&format!("{generate} -o {name}"), "").success().stdout_eq("");
            let note = String::from_utf8_lossy(&saved.get_output().stderr);
            let ends = note.split_once("solve it with").map_or("", |(_, ends)| ends);
            assert_eq!(!ends.is_empty(), (name, algorithm) == ("maze.pbm", Algorithm::Obstacles));
            let found = stdout(folder.run(&format!("solve {name} --print length {ends}"), ""));
            assert_eq!(found, length, "{algorithm} {name}");
        }
    }
}

#[test]
fn a_random_seed_is_told_and_gives_the_maze_again() {
    let folder = Folder::new("seed");
    let first = folder.run("generate 15x15 --loops 0.2", "");
    let seed = String::from_utf8_lossy(&first.get_output().stderr).replace("seed:", "--seed");
    assert_eq!(
        stdout(folder.run(&format!("generate 15x15 --loops 0.2 {seed}"), "")),
        stdout(first)
    );
}

#[test]
fn files_are_saved_by_their_extension() {
    let folder = Folder::new("saved");
    for (command, name, opening) in [
        ("solve", "a.png", &b"\x89PNG"[..]),
        ("solve", "a.gif", b"GIF89a"),
        ("solve", "a.svg", b"<svg"),
        ("solve", "a.txt", b"S*G\n"),
        ("solve", "a.json", b"{\"found\":true"),
        ("solve", "a.csv", b"row,col\n0,0\n"),
        ("field", "b.png", b"\x89PNG"),
        ("field", "b.npy", b"\x93NUMPY"),
        ("field", "b.csv", b"0,1,2\n"),
    ] {
        let printed = if command == "solve" { "length: 2\n" } else { "" };
        folder.run(&format!("{command} -o {name}"), "S.G").success().stdout_eq(printed);
        assert!(folder.read(name).starts_with(opening), "{name}");
    }
}

#[test]
fn a_run_without_a_result_leaves_the_file_alone() {
    let folder = Folder::new("kept");
    folder.write("maze.txt", "S.G");
    folder.run("solve -o maze.txt", "S?G").code(2);
    folder
        .run("solve -o maze.txt", "S#G")
        .code(1)
        .stderr_eq("note: maze.txt was not written\n...\n");
    folder.run("solve maze.txt -o ./maze.txt", "").code(2).stderr_eq("[..]replace the input[..]\n");
    folder.run("solve maze.txt -o maze.doc", "").code(2).stderr_eq("[..].doc[..]\n...\n");
    assert_eq!(folder.read("maze.txt"), b"S.G");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}
