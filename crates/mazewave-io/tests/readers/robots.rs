use std::{f64::consts::FRAC_PI_2, fs, path::Path};

use mazewave_io::{Unknown, read_path};

use super::*;

const YAML: &str = "\
# An office
image: map.pgm
resolution: 0.1
origin: [-1.0, -2.0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
";

/// Reads a map whose top row is free, unknown, free, and whose middle row has one wall.
fn map(test: &str, yaml: &str, options: &Options) -> Result<Maze, Error> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("map.pgm"), "P2\n3 3\n255\n254 205 254\n254 0 254\n254 254 254\n")?;
    fs::write(folder.join("map"), yaml)?;
    read_path(folder.join("map"), options)
}

fn between(mut maze: Maze, start: (f64, f64), goal: (f64, f64)) -> Maze {
    (maze.starts, maze.goals) = (maze.given(&[start]).unwrap(), maze.given(&[goal]).unwrap());
    maze
}

#[test]
fn thresholds_decide_what_is_free() {
    let across = |yaml: &str, unknown| {
        let maze = map("thresholds", yaml, &Options { unknown, ..Options::default() }).unwrap();
        between(maze, (0.0, 0.0), (0.0, 2.0))
    };
    assert_eq!(length(&across(YAML, None)), Some(6.0));
    assert_eq!(length(&across(YAML, Some(Unknown::Open))), Some(2.0));
    assert_eq!(across(&YAML.replace("negate: 0", "negate: true"), None).grid.open_cells(), 1);
    let lenient = across(&YAML.replace("0.196", "0.25"), None);
    assert_eq!(length(&lenient), Some(2.0));
    assert!(written(|out| draw::info(out, &lenient)).contains("grey 205: 1 cells"));
}

#[test]
fn metres_start_at_the_bottom_left_and_turn_with_the_yaw() {
    let metres = Options { metres: true, ..Options::default() };
    let maze = between(map("metres", YAML, &metres).unwrap(), (-0.99, -1.71), (-0.8, -1.8));
    assert_eq!((&maze.starts.cells[..], &maze.goals.cells[..]), (&[(0, 0)][..], &[(0, 2)][..]));
    let within = |limit| maze.distance(&Query { limit: Some(limit), ..Query::default() }).unwrap();
    assert_eq!((within(0.6).ok(), within(0.59).ok()), (Some(0.6), None));
    let path = maze.solve(&Query::default()).unwrap().unwrap();
    assert!(
        written(|out| draw::cells(out, &maze, &path)).starts_with("-0.95,-1.75\n-0.95,-1.85\n")
    );
    let fits = |radius| maze.distance(&Query { radius: Some(radius), ..Query::default() }).unwrap();
    assert_eq!((fits(0.09).ok(), fits(0.1).ok()), (Some(0.6), None));
    assert_refused(maze.locate((-1.9, -0.9)), "did you swap them?");

    let yaml = YAML.replace("[-1.0, -2.0, 0]", &format!("\n  - 0\n  - 0\n  - {FRAC_PI_2}"));
    let turned = map("metres", &yaml, &metres).unwrap();
    assert_eq!(turned.locate((-0.05, 0.25)).unwrap(), (2, 2));
    assert_eq!(turned.frame.point((2, 2)).to_string(), "-0.05,0.25");
}

#[test]
fn a_radius_in_metres_is_not_taken_for_cells() {
    let maze = between(map("cells", YAML, &Options::default()).unwrap(), (0.0, 0.0), (0.0, 2.0));
    assert_refused(maze.solve(&Query { radius: Some(0.3), ..Query::default() }), "--metres");
}

#[test]
fn bad_maps_name_their_cause() {
    for (old, new, expected) in [
        ("map.pgm", "gone.pgm", "gone.pgm: "),
        ("map.pgm", ".", "it is not a file"),
        ("# An office", "mode: scale", "mode \"scale\""),
        ("0.1\n", "0\n", "line 3, column 1: resolution must be from"),
        ("0.1\n", "1e308\n", "resolution must be from"),
        ("0.1\n", "1e-300\n", "resolution must be from"),
        (", 0]", "]", "origin must be [x, y, yaw]"),
        ("free_thresh", "fee_thresh", "no \"free_thresh\""),
        ("negate: 0", "resolution: 1", "given twice"),
        ("[-1.0", &"[".repeat(50_000), "not valid YAML"),
        ("[-1.0, -2.0, 0]", &format!("\n{}", "- ".repeat(30_000)), "origin must be"),
        ("[-1.0", &"[".repeat(500_000), "too long"),
    ] {
        assert_refused(map("bad", &YAML.replace(old, new), &Options::default()), expected);
    }
}
