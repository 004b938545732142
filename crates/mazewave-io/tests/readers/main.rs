//! Drawn walls, costs, keys, arrays, robot maps and batches, each on inputs typed here.

mod arrays;
mod batches;
mod costs;
mod drawings;
mod robots;

use mazewave_io::{Error, Maze, Options, Query, draw, parse};

fn maze(text: &str, options: &Options) -> Maze {
    parse(text, options).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn length(maze: &Maze) -> Option<f64> {
    maze.distance(&Query::default()).unwrap().ok()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn solved(maze: &Maze) -> String {
    let path = maze.solve(&Query::default()).unwrap().unwrap();
    written(|out| draw::maze(out, maze, Some(&path)))
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, expected: &str) {
    let error = result.err().unwrap_or_else(|| panic!("accepted: {expected}")).to_string();
    assert!(error.contains(expected), "{expected:?} is not in: {error}");
}

#[test]
fn an_option_for_another_format_is_refused_by_name() {
    let usual = Options::default;
    for (options, name) in [
        (Options { threshold: Some(9), ..usual() }, "--threshold"),
        (Options { margin: Some(mazewave_io::picture::Margin::Open), ..usual() }, "--margin"),
        (Options { unknown: Some(mazewave_io::Unknown::Wall), ..usual() }, "--unknown"),
        (Options { metres: true, ..usual() }, "--metres"),
        (Options { keys: true, ..usual() }, "--keys"),
        (Options { costs: true, invert: true, ..usual() }, "--invert"),
    ] {
        assert_refused(parse("1 1 1\n1 1 1", &options), name);
    }
}

#[test]
fn letters_are_keys_and_doors_unless_they_mark_an_end() {
    let options = Options { keys: true, ..Options::default() };
    let marked = maze("S.aXG", &options);
    let keys = marked.keys.unwrap();
    assert_eq!((keys.keys, keys.doors), (vec![((0, 2), 'a')], vec![((0, 3), 'x')]));
    assert_eq!((marked.starts.cells, marked.goals.cells), (vec![(0, 0)], vec![(0, 4)]));

    let unmarked = maze("g.@Gs", &options);
    assert_eq!(unmarked.goals.choice, mazewave_io::Choice::EveryKey);
    assert_eq!((solved(&unmarked).as_str(), length(&unmarked)), ("g*@Gs\n", Some(6.0)));
    assert_refused(parse("a.S.A.G", &Options::default()), "--keys");
}
