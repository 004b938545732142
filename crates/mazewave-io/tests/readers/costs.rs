use super::*;

fn options() -> Options {
    Options { costs: true, ..Options::default() }
}

fn costs(text: &str) -> Vec<Vec<f64>> {
    let grid = maze(text, &options()).grid;
    (0..grid.rows())
        .map(|row| (0..grid.cols()).map(|col| grid.cost((row, col))).collect())
        .collect()
}

#[test]
fn every_spelling_gives_the_same_costs() {
    for text in [
        "2 3 1\n1 inf 9",
        "2,3,1\r\n1,Infinity,9\r\n",
        "\"2\",\"3\",\"1\"\n\"1\",\"inf\",\"9\"",
        "Terrain 1\n\n2.0e0;3;1\n1;#;9",
        "np.array([[2, 3, 1], [1, np.inf, 9]])",
        "2 3\n2 3 1\n1 inf 9",
        "2x3\n2 3 1 1 inf 9",
        "# Saved: 2020-07-11\n2 3 1\n1 # 9",
        "231\n1#9",
        "2 3\n231\n1#9",
    ] {
        assert_eq!(costs(text), [[2.0, 3.0, 1.0], [1.0, f64::INFINITY, 9.0]], "{text:?}");
    }
}

#[test]
fn a_first_row_of_costs_is_no_header() {
    assert_eq!(costs("1 2\n3 4"), [[1.0, 2.0], [3.0, 4.0]]);
    assert_eq!(costs("# # 12\n1 1 1")[0][2], 12.0);
    assert_eq!(costs("1 1 1"), [[1.0; 3]]);
    assert_eq!(costs("2x2\n1 2\n3 4"), costs("1 2\n3 4"));
    assert_eq!(costs("2.0 2.0\n1 2\n3 4").len(), 3);
    assert_refused(parse("2 2\n1 2\n3 4", &options()), "may be a header or a row");
}

#[test]
fn a_step_pays_for_the_cell_that_it_enters() {
    for (text, expected) in [
        ("1 16777216 1 1 1", 16_777_219.0),
        ("9 0.5 9\n9 0.25 0.5", 1.25),
        ("S5G\n...", 4.0),
        ("19\n12", 3.0),
    ] {
        assert_eq!(length(&maze(text, &options())), Some(expected), "{text:?}");
    }
}

#[test]
fn a_path_is_drawn_among_the_costs() {
    assert_eq!(solved(&maze("1 10 inf\n1 1 1", &options())), "  *  10 inf\n  *   *   *\n");
    assert_eq!(solved(&maze("S9G\n222", &options())), "S9G\n***\n");
}

#[test]
fn bad_costs_name_their_cell() {
    for (text, expected) in [
        ("1 1 1\n1 0 1", "(1, 1)"),
        ("1 1 -2\n1 1 1", "(0, 2)"),
        ("1 1 1\nnan 1 1", "(1, 0)"),
        ("1 1 1\n1 1e999 1", "line 2, column 3: this is not a cost"),
        ("1,5 2,5\n1,5 2,5", "a comma stands inside a number"),
        ("\"1,5\",\"2,5\"", "a comma stands inside a number"),
    ] {
        assert_refused(parse(text, &options()), expected);
    }
    assert_refused(parse("1 1 1\n1 5 1", &Options::default()), "--costs");
}
