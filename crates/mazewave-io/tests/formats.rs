//! Files as people have them: each is read rightly, or refused with its cause and place.

use mazewave_io::{Choice, Maze, NoPath, Options, Query, draw, parse, read};

fn maze(text: &str) -> Maze {
    parse(text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn length(text: &str) -> Option<f64> {
    maze(text).solve(&Query::default()).unwrap().ok().map(|path| path.length())
}

fn solved(text: &str) -> String {
    let (maze, mut out) = (maze(text), Vec::new());
    draw::maze(&mut out, &maze, maze.solve(&Query::default()).unwrap().ok().as_ref()).unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, options: &Options, expected: &str) {
    let error = parse(text, options)
        .and_then(|maze| maze.solve(&Query::default()))
        .expect_err(text)
        .to_string();
    assert!(error.contains(expected), "{text:?}: {error}");
}

#[test]
fn every_spelling_gives_the_same_grid() {
    for text in [
        "0 0 1\n1 0 0",
        "0\t0\t1\r\n1\t0\t0\r\n\r\n",
        "0,0,1,\r\r\n1,0,0,\r\r\n",
        "0;0;1\r1;0;0\r;;\r",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"",
        "\u{feff}001\n100",
        "0.0 0.0 1.0\n1.000000000000000000e+00 0. -0",
        "[[0, 0, 1], [1, 0, 0]]",
        "[[0 0 1]\n [1 0 0]]",
        "[\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  0,\n  0\n ]\n]",
        "maze = np.array([[0, 0, 1],\n  [1, 0, 0]], dtype=int8)",
        "int maze[2][3] = {{0,0,1},{1,0,0}};",
        "[0, 0, 1],\n[1, 0, 0]",
        "[0 0 1; 1 0 0]",
        "2 3\n0 0 1\n\n1 0 0",
        "2 3\n0 0 1 1 0 0",
        "2 3 0 0 1 1 0 0",
        "2 3 001 100",
        "2\n3\n0\n0\n1\n1\n0\n0",
        "Level 1\n=======\n\n2x3\n  001\n  100",
        "# saved by hand\n0 0 1\n1 0 0",
        "S.#\n#.G",
        "A X\n% B  \n",
        "My maze\n\n\t@.█ \n\t█.E \n \n",
        "2 3\nS . #\n# . G",
        "2 3\nS.##.G",
        "2 3\nS\n.\n#\n#\n.\nG",
        "type octile\nheight 2\nwidth 3\nmap\nS.T\n@.G\n",
    ] {
        let walls = maze(text).grid.walls().unwrap();
        let found = (walls.rows(), walls.cols(), walls.ones().collect::<Vec<_>>());
        assert_eq!(found, (2, 3, vec![(0, 2), (1, 0)]), "{text:?}");
    }
}

#[test]
fn utf16_is_read() {
    let bytes: Vec<_> = "\u{feff}S█\r\n.G\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        read(&bytes[..], &Options::default()).unwrap().distance(&Query::default()).unwrap(),
        Ok(2.0)
    );
}

#[test]
fn a_header_is_one_only_when_its_cells_follow() {
    for (text, size) in [
        ("0", (1, 1)),
        ("1 1\n0", (1, 1)),
        ("1 1 0", (1, 1)),
        ("1 1", (1, 2)),
        ("1 1\n0 0", (2, 2)),
        ("1 1 0\n0 0 0", (2, 3)),
        ("1 0\n0 0", (2, 2)),
        ("10\n10", (2, 2)),
        ("1\n1\n0", (3, 1)),
        (&format!("10 11\n{}", "00000000000\n".repeat(10)), (10, 11)),
    ] {
        let grid = maze(text).grid;
        assert_eq!((grid.rows(), grid.cols()), size, "{text:?}");
    }
}

#[test]
fn lengths_that_other_solvers_get_wrong() {
    assert_eq!(length("0 0 0 1\n0 0 0 0"), Some(4.0));
    assert_eq!(length("0 1 0 0 1\n0 0 0 0 0"), Some(5.0));
    assert_eq!(length("0"), Some(0.0));
    assert_eq!(length("S#G"), None);
    assert_eq!(length("GS..G"), Some(1.0));
    assert_eq!(length(&"0, ".repeat(70_000)), Some(69_999.0));
    assert_eq!(maze("1 0\n0 0").distance(&Query::default()).unwrap(), Err(NoPath::StartOnWall));
    assert_eq!(maze("1 0\n1 1").distance(&Query::default()).unwrap(), Err(NoPath::CornersAreOnes));
}

#[test]
fn gaps_in_the_outer_wall_are_ends() {
    let trimmed = maze("  #####\n      #\n  # #\n  #####");
    assert_eq!((trimmed.starts.cells, trimmed.goals.cells), (vec![(1, 0)], vec![(2, 4)]));
    assert_eq!(trimmed.goals.choice, Choice::Gap);
    assert_eq!(length("#   ##\n#    #\n#    #\n#### #"), Some(4.0), "the nearest cell of a gap");
    assert_eq!(length("#####\n#S..#\n###.#"), Some(3.0));
    assert_eq!(length("#####\n#S.. \n#####"), Some(3.0));
    assert_eq!(length("  ###\n#   #\n###"), Some(4.0), "gaps at the corners");
}

#[test]
fn a_path_never_uses_spaces_outside_the_wall() {
    let bent = "#####\n#   S\n# ###\n# #####G#\n#       #\n#########";
    assert_eq!(length(bent), Some(13.0));
    assert_eq!(length(&bent.replace(' ', ".")), Some(13.0));
    assert_eq!(length("S\n ##\n   G"), Some(5.0), "without an outer wall nothing is outside");
}

#[test]
fn a_notch_is_neither_a_gap_nor_a_shortcut() {
    let cup = "# ###   #####\n#   #   #   #\n#   #####   #\n#           #\n########### #";
    assert_eq!(length(cup), Some(14.0));
    let bay = "#######\n#     #\n# ##S##\n# #\n# #\n# ##G##\n#     #\n#######";
    let mirrored = bay.lines().map(|row| format!("{row:7}\n").chars().rev().collect::<String>());
    assert_eq!((length(bay), length(&mirrored.collect::<String>())), (Some(13.0), Some(13.0)));
    assert_eq!(length("##  ##\n#S  G#\n######"), Some(3.0), "the only room is no notch");
}

#[test]
fn a_maze_is_redrawn_in_its_own_notation() {
    assert_eq!(solved("0,0\n1,0"), "*,*\n1,*\n");
    assert_eq!(solved("00\n10"), "**\n1*\n");
    assert_eq!(solved("[[0, 0], [1, 0]]"), "[[*, *],\n [1, *]]\n");
    assert_eq!(solved("Title\n  A █X\n  % .B"), "A*█X\n%**B\n");
    assert_eq!(solved("S . #\n# . G"), "S * #\n# * G\n");
}

#[test]
fn options_give_characters_a_meaning() {
    let with = |text, options| parse(text, &options).unwrap().distance(&Query::default()).unwrap();
    let usual = Options::default;
    assert_eq!(with("S*G\n...", Options { wall_chars: "*".into(), ..usual() }), Ok(4.0));
    assert_eq!(with("S__G", Options { open_chars: "_".into(), ..usual() }), Ok(3.0));
    assert_eq!(with("☺.SG", Options { start_char: Some('☺'), ..usual() }), Ok(3.0));
    assert_eq!(with("%P  .%", Options { goal_char: Some('.'), ..usual() }), Ok(3.0));
    assert_eq!(with("1 0\n1 1", Options { invert: true, ..usual() }), Ok(2.0));
    assert_eq!(with("S.G\n###", Options { invert: true, ..usual() }), Ok(4.0));
    assert_refused("S.G", &Options { goal_char: Some('x'), ..usual() }, "no 'x'");
    assert_refused("0 1", &Options { wall_chars: "*".into(), ..usual() }, "for letter mazes");
    for text in ["000\n000", "S..\n..G", "2 3\n"] {
        assert_refused(text, &Options { max_cells: 5, ..usual() }, "--max-cells");
    }
}

#[test]
fn bad_input_names_its_cause_and_place() {
    for (text, expected) in [
        ("\n \n", "empty"),
        ("0 0\n0 2", "line 2, column 3: \"2\" is neither 0 nor 1"),
        ("0 0\n10 0", "line 2, column 1: \"10\" is neither"),
        ("nan 0 0\n0 0 0", "line 1, column 1: \"nan\" is neither"),
        ("00x0\n0000", "line 1, column 3: \"x\" is neither"),
        ("0,,1\n0,,0", "line 1, column 4: the cell before this one is empty"),
        ("0,0;1,0\n0,0;0,0", "semicolons are mixed"),
        ("0 0 0\n0 0", "line 2, column 4: this row has 2 cells"),
        ("0 0\n\n0 0", "line 2, column 1: there is a blank line"),
        ("3 2\n0 0 0\n0 0 0", "swapped"),
        ("3 2\nS..\n..G", "swapped"),
        ("2 2\n0 0", "only 2 cells follow"),
        ("2 2\nS.\n.G\n..", "line 4, column 1: the header announces 2 rows of 2, but more"),
        ("65536 65536\n", "only 0 cells follow"),
        ("99999999999999999999 2\n0", "--max-cells"),
        ("[[0, 0], [0, 0]", "never closed"),
        ("[[[0]]]", "too deeply"),
        ("[[0]] [[0]]", "after the end of the list"),
        ("#█?##\n#S.G#", "line 1, column 3: '?' has no meaning"),
        ("~~~~\nS..G", "line 1, column 1: '~' has no meaning"),
        ("#####\n#S.G#\n####", "line 3, column 5: this row has 4 characters"),
        ("%%%%%%\n%P  .%\n%%%% %", "--goal-char"),
        ("#####\n#S..#\n#####", "--to"),
        ("#.#.#\n#...#\n###.#", "3 gaps"),
        ("S.G\0", "not UTF-8 text"),
        ("type octile-corner\nheight 1\nwidth 1\nmap\n.", "octile-corner"),
        ("type octile\nheight 1\nwidth 2\nmap\n.#", "line 5, column 2: '#' has no meaning"),
        ("type octile\nheight 1\nwidth 2\nmap\n..", "--from"),
    ] {
        assert_refused(text, &Options::default(), expected);
    }
}

#[test]
fn a_picture_of_another_kind_is_refused_by_name() {
    for (opening, kind) in [("<svg>\nM0 0H26", "SVG"), ("%PDF-1.7", "PDF"), ("II*\0", "TIFF")] {
        assert_refused(opening, &Options::default(), kind);
    }
}
