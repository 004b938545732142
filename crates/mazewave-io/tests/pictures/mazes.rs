//! Draws generated mazes as pictures, and expects the known route back.

use image::{ImageFormat, Rgb, RgbImage};
use mazewave::{Algorithm, Cell, Generator, Grid, Path};
use mazewave_io::{Maze, Options, picture::Margin, read};

use crate::drawing::{BLACK, Drawing, GREEN, Marks, PIXELS, PLAIN, RED, Style, WHITE};
use crate::{encode, open};

fn solve(picture: &Maze) -> Option<Path> {
    let Maze { grid, starts, goals, .. } = picture;
    let has_ends = !starts.cells.is_empty() && !goals.cells.is_empty();
    has_ends.then(|| grid.path(&starts.cells, &goals.cells).unwrap())?
}

fn maze(rows: usize, cols: usize, seed: u64) -> Generator {
    let algorithm =
        [Algorithm::DepthFirst, Algorithm::Kruskal, Algorithm::Eller][seed as usize % 3];
    Generator { algorithm, seed, ..Generator::new(rows, cols) }
}

fn assert_solved(styles: impl IntoIterator<Item = Style>) {
    let mut failures = Vec::new();
    for (index, style) in (0..).zip(styles) {
        for (rows, cols, seed) in [(11, 13, 2 * index), (25, 21, 2 * index + 1)] {
            let drawing = Drawing::new(maze(rows, cols, seed), style);
            let picture = open(&drawing.file());
            let path = solve(&picture);
            if !path.as_ref().is_some_and(|path| drawing.is_solved_by(path)) {
                let (length, Maze { starts, goals, notes, .. }) =
                    (path.map(|it| it.length()), picture);
                let ends = format!("{} to {}", starts.choice, goals.choice);
                failures.push(format!("seed {seed} {style:?}: {length:?} {ends} {notes:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn scales() -> impl Iterator<Item = Style> {
    [(1, 1), (2, 2), (1, 7), (2, 14), (9, 9), (8, 5)]
        .map(|(wall, corridor)| Style { wall: wall.into(), corridor: corridor.into(), ..PLAIN })
        .into_iter()
}

fn negative(style: Style) -> Style {
    Style { ink: style.paper, paper: style.ink, ..style }
}

#[test]
fn any_scale_and_margin() {
    let styles = scales().flat_map(|it| [0.0, 1.0, 25.0].map(|margin| Style { margin, ..it }));
    assert_solved(styles.flat_map(|style| [style, negative(style)]));
}

#[test]
fn brown_walls_hold_no_red_markers() {
    let brown = Style { ink: [139, 69, 19], paper: [245, 222, 179], wall: 8.0, ..PLAIN };
    let styles = [60, 75, 90].map(|quality| Style { jpeg: Some(quality), ..brown });
    assert_solved(styles.into_iter().chain([Style { marks: Marks::SealedDots, ..brown }]));
}

#[test]
fn any_rotation() {
    let styles = [0.2, 1.0, -3.0, 12.0, 30.0, 45.0, 90.0, 160.0].into_iter().flat_map(|degrees| {
        let thin = Style { degrees, wall: 1.5, corridor: 8.0, margin: 0.0, ..PLAIN };
        [thin, Style { degrees, wall: 7.0, corridor: 7.0, ..PLAIN }]
    });
    assert_solved(styles.flat_map(|style| [style, negative(style)]));
}

#[test]
fn any_contrast_colour_and_jpeg_quality() {
    let tones = [
        ([170; 3], [220; 3]),
        ([10; 3], [70; 3]),
        ([0, 0, 200], WHITE),
        ([200, 0, 0], [255, 250, 220]),
        (WHITE, [0, 0, 140]),
        ([0, 255, 0], BLACK),
    ];
    let qualities = [None, Some(90), Some(40)];
    assert_solved(
        tones
            .iter()
            .flat_map(|&(ink, paper)| qualities.map(|jpeg| Style { ink, paper, jpeg, ..PLAIN })),
    );
    assert_solved([15, 30, 75].map(|quality| Style { jpeg: Some(quality), ..PLAIN }));
    assert_solved([Style { jpeg: Some(90), ..PIXELS }]);
}

#[test]
fn scans() {
    let scan = Style { ink: [50; 3], paper: [235, 230, 215], noise: 18.0, margin: 40.0, ..PLAIN };
    assert_solved([(0.0, 0.0), (0.4, 3.0), (0.7, 6.0)].into_iter().flat_map(|(shade, warp)| {
        let style = Style { shade, warp, degrees: 2.0, jpeg: Some(70), ..scan };
        [style, Style { has_caption: true, ..style }, Style { has_frame: true, ..style }]
    }));
}

#[test]
fn frames_and_captions() {
    let styles = [(true, false), (false, true), (true, true)].into_iter().flat_map(
        |(has_frame, has_caption)| {
            [0.0, 20.0].map(|degrees| Style { has_frame, has_caption, degrees, ..PLAIN })
        },
    );
    assert_solved(styles.flat_map(|style| [style, negative(style)]));
}

#[test]
fn markers() {
    for marks in [Marks::Dots, Marks::SealedDots, Marks::Outside] {
        let style = Style { marks, ..PLAIN };
        let styles = [style, Style { degrees: 25.0, ..style }, Style { jpeg: Some(60), ..style }];
        assert_solved(styles.into_iter().flat_map(|style| [style, negative(style)]));
    }
    assert_solved([Marks::Dots, Marks::SealedDots].map(|marks| Style { marks, ..PIXELS }));
}

#[test]
fn small_generated_mazes_have_their_exact_length() {
    for (seed, (rows, cols)) in
        (0..).zip([(3, 3), (3, 9), (9, 3), (5, 5), (5, 7), (7, 65)].repeat(6))
    {
        let maze = Generator { loops: (seed / 6 % 3) as f64 / 2.0, ..maze(rows, cols, seed / 6) };
        let (start, goal) = maze.ends();
        let picture = open(&Drawing::new(maze, PIXELS).file());
        assert_eq!(*picture.grid, maze.grid().unwrap(), "{maze:?}");
        assert_eq!((picture.starts.cells, picture.goals.cells), (vec![start], vec![goal]));
        let scaled = open(&Drawing::new(maze, Style { wall: 4.0, corridor: 4.0, ..PIXELS }).file());
        assert_eq!(scaled.grid.open_cells(), 16 * picture.grid.open_cells(), "{maze:?}");
        assert!(solve(&scaled).is_some(), "{maze:?}");
    }
}

fn obstacles(side: usize, density: f64, scale: u32, is_marked: bool) -> (Grid, Maze) {
    let (algorithm, density) = (Algorithm::Obstacles, Some(density));
    let maze = Generator { algorithm, density, ..maze(side, side + 1, side as u64) };
    let (grid, (start, goal)) = (maze.grid().unwrap(), maze.ends());
    let image = RgbImage::from_fn(maze.cols as u32 * scale, side as u32 * scale, |x, y| {
        Rgb(match ((y / scale) as usize, (x / scale) as usize) {
            cell if is_marked && cell == start => GREEN,
            cell if is_marked && cell == goal => RED,
            cell if grid.is_wall(cell) => BLACK,
            _ => WHITE,
        })
    });
    (grid, open(&encode(image, ImageFormat::Png)))
}

#[test]
fn marked_obstacles_are_a_plain_map() {
    for side in (1..12).chain([40]) {
        for (density, scale) in [0.0, 0.25, 0.5, 0.9].into_iter().flat_map(|it| [(it, 1), (it, 5)])
        {
            let (grid, picture) = obstacles(side, density, scale, true);
            let open = grid.open_cells() * scale.pow(2) as usize;
            assert_eq!(picture.grid.open_cells(), open, "{side} {density} {scale}");
            assert!(solve(&picture).is_some(), "{side} {density} {scale}");
        }
    }
}

#[test]
fn unmarked_obstacles_stay_open_and_have_no_ends() {
    for side in (10..60).step_by(3) {
        for (density, scale) in [0.05, 0.2, 0.3, 0.4].into_iter().flat_map(|it| [(it, 1), (it, 4)])
        {
            let (grid, picture) = obstacles(side, density, scale, false);
            let open = grid.open_cells() * scale.pow(2) as usize;
            assert_eq!(picture.grid.open_cells(), open, "{side} {density} {scale}");
            assert!(picture.starts.cells.is_empty(), "{side} {density} {scale}");
        }
    }
}

/// A maze bent into a ring, with its first row outermost and its last around the centre.
fn round(maze: Generator) -> RgbImage {
    let (grid, hole) = (maze.grid().unwrap(), 30.0);
    let radius = hole + 12.0 * (maze.rows / 2) as f64 + 3.0;
    RgbImage::from_fn(2 * radius as u32 + 9, 2 * radius as u32 + 20, |x, y| {
        let (y, x) = (f64::from(y) - radius - 4.0, f64::from(x) - radius - 4.0);
        let (inward, turn) = (radius - y.hypot(x), y.atan2(x) / std::f64::consts::TAU + 0.5);
        let index = |along: f64| 2 * along as usize + usize::from(along.fract() >= 0.25);
        let cell = (index(inward / 12.0), index(turn * (maze.cols / 2) as f64));
        Rgb(if inward >= 0.0 && cell.0 < maze.rows && grid.is_wall(cell) { BLACK } else { WHITE })
    })
}

#[test]
fn a_round_maze_with_one_gap_ends_at_its_centre() {
    for seed in 0..6 {
        let mut image = round(maze(15, 41, seed));
        if seed % 2 == 1 {
            image::imageops::invert(&mut image);
        }
        let path = solve(&open(&encode(image, ImageFormat::Png))).unwrap();
        let from_centre = |(row, col): Cell| (row as f64 - 121.0).hypot(col as f64 - 121.0);
        assert!(from_centre(path.start()) > 110.0 && from_centre(path.goal()) < 2.0, "{seed}");
    }
}

#[test]
fn given_ends_do_not_go_round_the_outside_unless_asked() {
    let file = Drawing::new(maze(21, 21, 0), Style { margin: 1.0, ..PIXELS }).file();
    let length = |margin| {
        let picture = read(&file[..], &Options { margin, ..Options::default() }).unwrap();
        picture.grid.distance((1, 2), (21, 20)).unwrap()
    };
    assert_eq!(length(None), maze(21, 21, 0).grid().unwrap().distance((0, 1), (20, 19)).unwrap());
    assert_eq!(length(Some(Margin::Open)), Some(46.0));
    assert!(length(None) > Some(46.0));
}

#[test]
fn a_cropped_side_is_no_gap() {
    let image = image::load_from_memory(&Drawing::new(maze(31, 31, 1), PIXELS).file()).unwrap();
    let picture = open(&encode(image.crop_imm(1, 0, 30, 31), ImageFormat::Png));
    assert_eq!((picture.starts.cells, picture.goals.cells), (vec![(0, 0)], vec![(30, 28)]));
}

#[test]
fn unclear_ends_say_what_was_found() {
    let picture = open(b"P1 7 5  1011101 1000001 1011101 1000001 1110111");
    assert_eq!(
        picture.starts.choice.to_string(),
        "the picture has no green, blue or red marker, \
         and 3 gaps in its outer wall, at 0,1 and 0,5 and 4,3"
    );
}

#[test]
fn a_building_keeps_its_grounds() {
    let image = RgbImage::from_fn(120, 100, |x, y| {
        let is_line = (x % 40 < 2 || y % 30 < 2) && (40..82).contains(&x) && (30..92).contains(&y);
        let is_door = (50..60).contains(&x) && y > 40;
        Rgb(if is_line && !is_door { BLACK } else { WHITE })
    });
    let light = image.pixels().filter(|pixel| pixel.0 == WHITE).count();
    let picture = open(&encode(image, ImageFormat::Png));
    assert_eq!(picture.grid.open_cells(), light);
    assert!(picture.goals.cells.is_empty());
}

#[test]
fn a_large_caption_is_not_taken_for_a_tiny_maze() {
    let grid = maze(5, 5, 0).grid().unwrap();
    for (space, radius) in [4.0, 6.0, 8.0].into_iter().flat_map(|it| [(it, 12.0), (it, 15.0)]) {
        // The maze, above the word "Go".
        let image = RgbImage::from_fn(110, 110, |x, y| {
            let cell = (y.wrapping_sub(10) as usize / 4, x.wrapping_sub(44) as usize / 4);
            let (y, x) = (f64::from(y) - 70.0, f64::from(x) - 35.0);
            let ring = |distance: f64, radius: f64| (radius - 4.0..radius).contains(&distance);
            let is_mouth = x > 0.0 && (-8.0..0.0).contains(&y);
            let is_bar = (0.0..20.0).contains(&x) && (0.0..4.0).contains(&y);
            let is_stem = (16.0..20.0).contains(&x) && (0.0..20.0).contains(&y);
            let is_g = ring(y.hypot(x), 20.0) && !is_mouth || is_bar || is_stem;
            let is_o = ring((y - 20.0 + radius).hypot(x - 20.0 - space - radius), radius);
            let is_wall = grid.check(cell).is_ok() && grid.is_wall(cell);
            Rgb(if is_wall || is_g || is_o { BLACK } else { WHITE })
        });
        let starts = open(&encode(image, ImageFormat::Png)).starts.cells;
        assert!(starts.iter().all(|&(row, _)| row < 30), "{space} {radius}: {starts:?}");
    }
}

/// Memory in the square of the longer side would be hundreds of gigabytes.
#[test]
fn a_long_thin_picture_is_a_plain_map() {
    let line = RgbImage::from_fn(2_000_000, 3, |_, y| Rgb(if y == 1 { BLACK } else { WHITE }));
    assert_eq!(open(&encode(line, ImageFormat::Pnm)).grid.open_cells(), 4_000_000);
}
