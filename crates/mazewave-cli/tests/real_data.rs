//! Real mazes and maps, from the folder that `MAZEWAVE_DATA` names. Run with `-- --ignored`.

use std::{fs, path::PathBuf};

use snapbox::cmd::Command;

/// The rows of `expected.tsv` that are checked, by how their file's name begins.
const READABLE: &[&str] = &["text/", "drawn/hash_", "drawn/block_", "maps/"];

fn data() -> PathBuf {
    std::env::var_os("MAZEWAVE_DATA").expect("MAZEWAVE_DATA names the data folder").into()
}

/// The length that `solve` prints, or `None` if it refuses the file.
fn solve(file: &str, arguments: &str) -> Option<f64> {
    let output = Command::new(env!("CARGO_BIN_EXE_mazewave"))
        .current_dir(data())
        .args(["solve", file, "--print", "length"])
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    let length = String::from_utf8_lossy(&output.stdout).trim().parse();
    (output.status.code() != Some(2))
        .then(|| length.unwrap_or_else(|_| panic!("{file}: {output:?}")))
}

#[test]
#[ignore = "needs MAZEWAVE_DATA"]
fn files_give_their_expected_lengths() {
    let table = fs::read_to_string(data().join("expected.tsv")).unwrap();
    let is_readable = |row: &&str| READABLE.iter().any(|prefix| row.starts_with(prefix));
    let rows: Vec<_> = table.lines().skip(1).filter(is_readable).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [file, arguments, length, tolerance] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row:?}");
        };
        let (found, tolerance) = (solve(file, arguments), tolerance.parse::<f64>().unwrap());
        let is_right = match (found, length.parse::<f64>()) {
            (Some(found), Ok(length)) => (found - length).abs() <= tolerance * length,
            _ => found.is_none() && length == "refused",
        };
        assert!(is_right, "{row}: found {found:?}");
    }
}

#[test]
#[ignore = "needs MAZEWAVE_DATA"]
fn pairs_give_their_four_way_lengths() {
    let mut checked = 0;
    for entry in fs::read_dir(data().join("pairs")).unwrap() {
        let pairs = entry.unwrap().path();
        let map = format!("maps/{}.map", pairs.file_stem().unwrap().display());
        for row in fs::read_to_string(pairs).unwrap().lines().skip(1) {
            let fields: Vec<_> = row.split(',').collect();
            let ends = format!("--from {} --to {}", fields[..2].join(","), fields[2..4].join(","));
            assert_eq!(solve(&map, &ends), Some(fields[4].parse().unwrap()), "{map} {ends}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}
