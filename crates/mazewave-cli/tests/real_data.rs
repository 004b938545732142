//! Real mazes and maps, from the folder that `MAZEWAVE_DATA` names. Run with `-- --ignored`.

use std::{fs, path::PathBuf};

use snapbox::cmd::Command;

fn data() -> PathBuf {
    std::env::var_os("MAZEWAVE_DATA").expect("MAZEWAVE_DATA names the data folder").into()
}

fn mazewave() -> Command {
    Command::new(env!("CARGO_BIN_EXE_mazewave")).current_dir(data())
}

/// The length that `solve` prints, or `None` if it refuses the file.
fn solve(file: &str, arguments: &str) -> Option<f64> {
    let output = mazewave()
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
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(!rows.is_empty());
    let mut wrong = Vec::new();
    for row in rows {
        let [file, arguments, length, tolerance] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row:?}");
        };
        let (found, tolerance) = (solve(file, arguments), tolerance.parse::<f64>().unwrap());
        let is_right = match (found, length.parse::<f64>()) {
            (Some(found), Ok(length)) => (found - length).abs() <= tolerance * length,
            _ => found.is_none() && length == "refused",
        };
        if !is_right {
            wrong.push(format!("{row}: found {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs MAZEWAVE_DATA"]
fn every_key_is_collected() {
    assert_eq!(solve("text/keys.txt", "--keys"), Some(2816.0));
}

/// The files of a folder that have an extension: at least one.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(data().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs MAZEWAVE_DATA"]
fn scenarios_give_their_published_lengths() {
    for scenarios in files("maps", "scen") {
        let count = fs::read_to_string(&scenarios).unwrap().trim().lines().count() - 1;
        let batch = mazewave().arg("batch").args([scenarios.with_extension(""), scenarios]);
        let verdict = format!("{count} of {count} lengths match the published ones\n");
        batch.assert().success().stderr_eq(verdict);
    }
}

#[test]
#[ignore = "needs MAZEWAVE_DATA"]
fn pairs_give_their_lengths_singly_and_in_a_batch() {
    for pairs in files("pairs", "csv") {
        let map = format!("maps/{}.map", pairs.file_stem().unwrap().display());
        let output = mazewave().args(["batch", &map]).arg(&pairs).output().unwrap();
        let (table, found) =
            (fs::read_to_string(pairs).unwrap(), String::from_utf8(output.stdout).unwrap());
        assert_eq!(found.lines().count(), table.lines().count());
        for (row, found) in table.lines().zip(found.lines()).skip(1) {
            let fields: Vec<_> = row.split(',').collect();
            assert_eq!(found, fields[..5].join(","), "{map}");
            let ends = format!("--from {} --to {}", fields[..2].join(","), fields[2..4].join(","));
            assert_eq!(solve(&map, &ends), Some(fields[4].parse().unwrap()), "{map} {ends}");
        }
    }
}
