//! Saved numbers and walls, read back.

use mazewave::{Algorithm, Generator};
use mazewave_io::save::{self, Kind};
use mazewave_io::{Error, Frame, Maze, Options, Placement, Query, parse};

fn maze(text: &str) -> Maze {
    parse(text, &Options::default()).unwrap()
}

fn bytes(write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Vec<u8> {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    out
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> String {
    String::from_utf8(bytes(write)).unwrap()
}

fn field(maze: &Maze, kind: Kind) -> Vec<u8> {
    let field = maze.grid.distance_field(&maze.starts.cells).unwrap();
    bytes(|out| save::write_field(out, kind, maze, &field))
}

/// An array's header and its data.
fn split_npy(file: &[u8]) -> (&str, &[u8]) {
    assert!(file.starts_with(b"\x93NUMPY\x01\x00"));
    let end = 10 + usize::from(u16::from_le_bytes([file[8], file[9]]));
    assert_eq!((end % 64, file[end - 1]), (0, b'\n'));
    (str::from_utf8(&file[10..end]).unwrap().trim_end(), &file[end..])
}

fn floats(data: &[u8]) -> Vec<f64> {
    data.as_chunks().0.iter().map(|&value| f64::from_le_bytes(value)).collect()
}

#[test]
fn a_solution_saves_as_text_csv_and_json() {
    let saved = |maze: &Maze, kind| {
        text(|out| save::write_maze(out, kind, maze, Some(&maze.solve(&Query::default()).unwrap())))
    };
    let (open, shut) = (maze("S#G\n..."), maze("S#G"));
    assert_eq!(saved(&open, Kind::Text), "S#G\n***\n");
    assert_eq!(saved(&open, Kind::Csv), "row,col\n0,0\n1,0\n1,1\n1,2\n0,2\n");
    assert_eq!(saved(&shut, Kind::Csv), "row,col\n");
    let json: serde_json::Value = serde_json::from_str(&saved(&open, Kind::Json)).unwrap();
    assert_eq!(json["length"], 4);
}

#[test]
fn a_field_holds_infinity_at_walls_and_where_unreached() {
    const INF: f64 = f64::INFINITY;
    let maze = maze("S.#.\n#G#.");
    assert_eq!(field(&maze, Kind::Csv), b"0,1,inf,inf\ninf,2,inf,inf\n");
    let file = field(&maze, Kind::Npy);
    let (header, data) = split_npy(&file);
    assert_eq!(header, "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }");
    assert_eq!(floats(data), [0.0, 1.0, INF, INF, INF, 2.0, INF, INF]);
}

#[test]
fn points_and_distances_are_in_the_terms_of_the_file() {
    let csv = |maze: &Maze| {
        text(|out| save::write_maze(out, Kind::Csv, maze, Some(&maze.solve(&Query::default())?)))
    };
    let rooms = maze("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+");
    assert_eq!(csv(&rooms), "row,col\n0,0\n1,0\n1,1\n0,1\n");
    assert_eq!(field(&rooms, Kind::Csv), b"0,3\n1,2\n");

    let mut map = maze("S.G");
    map.frame =
        Frame::Metres(Placement { resolution: 0.5, origin: (-1.0, 0.0), yaw: 0.0, rows: 1 });
    assert_eq!(csv(&map), "x,y\n-0.75,0.25\n-0.25,0.25\n0.25,0.25\n");
    assert_eq!(floats(split_npy(&field(&map, Kind::Npy)).1), [0.0, 0.5, 1.0]);
}

#[test]
fn a_field_from_another_grid_is_refused() {
    let field = maze("S.G").grid.distance_field((0, 0)).unwrap();
    assert!(save::write_field(Vec::new(), Kind::Png, &maze("S#G\n..."), &field).is_err());
}

#[test]
fn a_maze_alone_saves_its_walls_or_its_costs() {
    let mut maze = maze("S#G\n..#");
    let saved = |maze: &Maze, kind| bytes(|out| save::write_maze(out, kind, maze, None));
    assert_eq!(saved(&maze, Kind::Pbm), b"P4\n3 2\n\x40\x20");
    assert_eq!(split_npy(&saved(&maze, Kind::Npy)).1, [0, 1, 0, 0, 0, 1]);
    std::sync::Arc::make_mut(&mut maze.grid).set_cost((1, 0), 2.5).unwrap();
    let costs = floats(split_npy(&saved(&maze, Kind::Npy)).1);
    assert_eq!(costs, [1.0, f64::INFINITY, 1.0, 2.5, 1.0, f64::INFINITY]);
    assert!(save::write_maze(Vec::new(), Kind::Json, &maze, None).is_err());
}

#[test]
fn generated_mazes_read_back_with_no_options() {
    for algorithm in [Algorithm::Wilson, Algorithm::Eller, Algorithm::Obstacles] {
        for (rows, cols) in [(5, 5), (21, 63), (15, 65), (31, 131)] {
            let generator = Generator { algorithm, seed: 5, ..Generator::new(rows, cols) };
            let (grid, (start, goal)) = (generator.grid().unwrap(), generator.ends());
            let is_marked = algorithm == Algorithm::Obstacles;
            let kinds = [Kind::Text, Kind::Png, Kind::Npy];
            for kind in kinds.into_iter().chain((!is_marked).then_some(Kind::Pbm)) {
                let file = bytes(|out| save::write_generated(out, kind, &generator));
                let maze = mazewave_io::read(&file[..], &Options::default()).unwrap();
                assert_eq!(*maze.grid, grid, "{generator:?} as {kind:?}");
                let path = maze.solve(&Query::default()).unwrap().unwrap();
                assert_eq!((path.start(), path.goal()), (start, goal), "{generator:?} as {kind:?}");
            }
        }
    }
}

#[test]
fn a_generated_array_has_the_true_walls() {
    let file = bytes(|out| save::write_generated(out, Kind::Npy, &Generator::new(3, 5)));
    let (header, data) = split_npy(&file);
    assert_eq!(header, "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 5), }");
    assert_eq!(data.as_chunks().0, [[1, 0, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1]]);
    let maze = mazewave_io::read(&file[..], &Options::default()).unwrap();
    assert_eq!(maze.distance(&Query::default()).unwrap(), Ok(4.0));
    let text = self::maze("1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1");
    assert!(text.distance(&Query::default()).unwrap().is_err(), "text keeps to its corners");
}

#[test]
fn a_terminal_gets_numbers_if_they_fit_and_blocks_if_not() {
    let shown = |maze: &Maze, columns, lines| {
        let field = maze.grid.distance_field(&maze.starts.cells).unwrap();
        let coloured = text(|out| save::terminal_field(out, maze, &field, columns, lines));
        let pieces = coloured.split('\x1b').skip(1);
        let rest = pieces.map(|piece| piece.split_once('m').unwrap().1);
        rest.collect::<String>()
    };
    assert_eq!(shown(&maze("S#G\n..."), 80, 24), "0 # 4 \n1 2 3 \n");
    let large = Maze::generated(&Generator::new(101, 301)).unwrap();
    for (columns, lines) in [(80, 24), (20, 50), (400, 60)] {
        let picture = shown(&large, columns, lines);
        assert!(picture.contains('▀') && picture.lines().count() < lines);
        assert!(picture.lines().all(|line| line.chars().count() <= columns));
    }
}
