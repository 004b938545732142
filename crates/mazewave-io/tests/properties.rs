//! Random mazes in every notation, and random text that is no maze.

use std::io::{self, Read};

use mazewave_io::{Maze, Options, draw, parse, read};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

/// Hands out a few bytes at a time, as a pipe or a terminal may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

fn drawn(maze: &Maze) -> String {
    let mut text = Vec::new();
    draw::maze(&mut text, maze, None).unwrap();
    String::from_utf8(text).unwrap()
}

/// An open cell, a wall, and what separates cells.
const SPELLINGS: &[[&str; 3]] = &[
    ["0", "1", ""],
    ["0", "1", " "],
    ["0", "1", ","],
    ["0", "1", ", "],
    ["0", "1", "\t"],
    [".", "#", ""],
    [".", "█", ""],
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_maze_reads_and_redraws_as_written(
        walls in (2..200usize).prop_flat_map(|cols| vec(vec(any::<bool>(), cols), 1..5)),
        [open, wall, separator] in select(SPELLINGS),
        line_end in select(&["\n", "\r\n", "\r\r\n", "\r", " \n"][..]),
        has_header: bool,
        step in 1..300usize,
    ) {
        let (rows, cols) = (walls.len(), walls[0].len());
        // `1 1 0` alone is a header and one cell.
        prop_assume!((rows, cols) != (1, 3));
        let spell = |row: &Vec<bool>| {
            row.iter().map(|&cell| if cell { wall } else { open }).collect::<Vec<_>>().join(separator)
        };
        let clean: String = walls.iter().map(|row| spell(row) + "\n").collect();
        let header = if has_header { format!("{rows} {cols}\n") } else { String::new() };
        let text = (header + &clean).replace('\n', line_end);

        let maze = read(Trickle(text.as_bytes(), step), &Options::default())?;
        let found: Vec<Vec<_>> = (0..maze.grid.rows())
            .map(|row| (0..maze.grid.cols()).map(|col| maze.grid.is_wall((row, col))).collect())
            .collect();
        prop_assert_eq!(found, walls);
        prop_assert_eq!(drawn(&maze), clean);
    }

    #[test]
    fn any_text_is_solved_or_refused(
        texts in vec(
            r"([0-4] [0-4][ \n])?([#.SG █\n]{0,30}|([#.SG]\n){0,9}|([# ]{0,6}\n){0,6}|[012 ,;\[\]\r\n.xé]{0,20})",
            100,
        ),
        invert: bool,
        interactive: bool,
    ) {
        for text in texts {
            let Ok(maze) = parse(&text, &Options { invert, interactive, ..Options::default() }) else {
                continue;
            };
            prop_assert_eq!(drawn(&maze).lines().count(), maze.grid.rows(), "{:?}", text);
            for &cell in maze.starts.cells.iter().chain(&maze.goals.cells) {
                maze.grid.check(cell)?;
            }
        }
    }
}

#[test]
fn a_long_line_is_read_in_pieces() {
    let is_wall = |row: usize, col: usize| (row * 31 + col * col).is_multiple_of(7);
    let row = |row| (0..700).map(|col| u8::from(is_wall(row, col))).collect::<Vec<_>>();
    let text = format!("{:?}", (0..300).map(row).collect::<Vec<_>>());
    let grid = parse(&text, &Options::default()).unwrap().grid;
    assert_eq!((grid.rows(), grid.cols()), (300, 700));
    assert!((0..300).all(|row| (0..700).all(|col| grid.is_wall((row, col)) == is_wall(row, col))));
}
