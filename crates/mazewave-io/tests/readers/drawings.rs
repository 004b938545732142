use mazewave::{Corners, Generator, Moves};

use super::*;

const PLUS: &str = "\
+  +--+--+
|     |  |
+--+  +  +
|
+--+--+--+
";

fn drawing(text: &str) -> Maze {
    maze(text, &Options::default())
}

#[test]
fn the_path_is_printed_into_the_drawing() {
    let text = "+--+--+--+\n      |  |\n+--+  +  +\n|\n+--+--+--+";
    assert_eq!(
        solved(&drawing(text)),
        "+--+--+--+\n **** |  |\n+--+* +  +\n|   ****\n+--+--+--+\n"
    );
    let mouse = "o---o---o\n| G     |\no---o   o\n| S     |\no---o---o\n";
    assert_eq!(solved(&drawing(mouse)), "o---o---o\n| G**** |\no---o * o\n| S**** |\no---o---o\n");
}

#[test]
fn lengths_points_and_fields_count_rooms() {
    let mut maze = drawing(PLUS);
    let path = maze.solve(&Query::default()).unwrap().unwrap();
    assert_eq!(written(|out| draw::cells(out, &maze, &path)), "0,0\n0,1\n1,1\n1,2\n");
    let path = maze.frame.path(&path);
    assert_eq!((path.direction_text().as_str(), path.length(), path.goal()), ("RDR", 3.0, (1, 2)));
    let field = maze.field::<u32>(&Query { limit: Some(3.5), ..Query::default() }).unwrap();
    assert_eq!(written(|out| draw::field(out, &maze, &field)), "  0   1 inf\n  3   2   3\n");
    maze.goals = maze.given(&[(0.0, 2.0)]).unwrap();
    assert_eq!(length(&maze), Some(4.0));
    assert_refused(maze.given(&[(2.0, 1.0)]), "2 rows and 3 columns; cells are (row, col)");
}

#[test]
fn arrows_say_which_gap_is_the_start() {
    let maze = drawing("┌───┬─┐\n⇦   │ │\n├─╴ ╵ │\n│     ⇦\n└─────┘");
    assert_eq!(draw::directions(&maze, &maze.solve(&Query::default()).unwrap().unwrap()), "LUL");
}

#[test]
fn titles_indents_and_line_ends_change_nothing() {
    let indented: String = PLUS.lines().map(|line| format!("\t {line}  \r\r\n")).collect();
    let text = format!("\u{feff}=== Room ===\n----------\n\n{indented}\n");
    assert_eq!(solved(&drawing(&text)), solved(&drawing(PLUS)));
}

#[test]
fn a_path_stays_inside_a_drawing_that_is_no_rectangle() {
    let bent = "+--+\n|S\n+  +\n|  |\n+  +--+  +\n|       G|\n+--+--+--+";
    assert!(drawing(bent).grid.is_wall((1, 3)));
    assert_eq!(length(&drawing(bent)), Some(4.0));
}

#[test]
fn generated_mazes_keep_their_lengths_in_every_style() {
    for seed in 0..30 {
        let generator = Generator { seed, loops: 0.1, ..Generator::new(11, 15) };
        let blocks = Maze::generated(&generator).unwrap();
        for (post, across, upright) in [('+', "-", '|'), ('o', "-", '|'), ('┼', "─", '│')] {
            for pitch in 2..=4 {
                let stroke = |(row, col)| match (row % 2, col % 2, blocks.grid.is_wall((row, col)))
                {
                    (0, 0, _) => post.to_string(),
                    (_, 0, wall) => if wall { upright } else { ' ' }.to_string(),
                    (_, _, wall) => if wall { across } else { " " }.repeat(pitch - 1),
                };
                let line = |row| (0..15).map(|col| stroke((row, col))).collect::<String>() + "\n";
                let text: String = (0..11).map(line).collect();
                let rooms = length(&blocks).map(|cells| (cells - 2.0) / 2.0);
                assert_eq!(length(&drawing(&text)), rooms, "{text}");
            }
        }
    }
}

#[test]
fn slips_and_meaningless_options_are_refused() {
    for (text, expected) in [
        ("+--+--+\n|   |  |\n+--+--+", "line 2, column 5: '|' is out of line"),
        ("+--+--+\n|S  G |\n+- +--+", "line 3, column 3: this wall is only partly drawn"),
        ("+--+--+\n|S ?G |\n+--+--+", "line 2, column 4: '?' has no meaning"),
        ("+--+--+\n|  S G|\n+--+--+", "'S' is neither in a cell nor in the outer wall"),
        ("+--+--+\n|S  G | x\n+--+--+", "'x' is outside the outer wall"),
        ("+--+--+\n|S  G |", "ends before its bottom wall"),
        (&("+-".repeat(9000) + "+\n" + &"|\n+\n".repeat(9000)), "far shorter"),
    ] {
        assert_refused(parse(text, &Options::default()), expected);
    }
    assert_refused(parse(PLUS, &Options { max_cells: 5, ..Options::default() }), "--max-cells");
    let maze = drawing(PLUS);
    assert_refused(maze.solve(&Query { radius: Some(1.0), ..Query::default() }), "--radius");
    assert_refused(
        maze.solve(&Query { break_walls: Some(1), ..Query::default() }),
        "--break-walls",
    );
    assert_refused(maze.with_moves(Moves::Eight, Corners::Block), "--moves eight");
}

#[test]
fn naming_the_strokes_as_walls_counts_characters() {
    let options = Options { wall_chars: "+-|".into(), ..Options::default() };
    assert_eq!(length(&maze("+----+\n|S  G|\n+----+", &options)), Some(3.0));
}
