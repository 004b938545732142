//! Saved pictures, decoded and looked at.

use std::collections::HashSet;

use image::{AnimationDecoder, Rgb, RgbImage, codecs::gif::GifDecoder};
use mazewave::{Algorithm, Cell, Direction, Generator, Grid, Path};
use mazewave_io::picture::Backdrop;
use mazewave_io::save::{self, Kind};
use mazewave_io::{Format, Maze, Options, Query, Solution, parse};

fn maze(text: &str) -> Maze {
    parse(text, &Options::default()).unwrap()
}

fn generated(rows: usize, cols: usize) -> Maze {
    let generator = Generator { algorithm: Algorithm::Eller, ..Generator::new(rows, cols) };
    Maze::generated(&generator).unwrap()
}

fn saved(maze: &Maze, solution: &Solution, kind: Kind) -> Vec<u8> {
    let mut file = Vec::new();
    save::write_maze(&mut file, kind, maze, Some(solution)).unwrap();
    file
}

fn decode(file: &[u8]) -> RgbImage {
    image::load_from_memory(file).unwrap().to_rgb8()
}

fn solved(maze: &Maze) -> (RgbImage, Path) {
    let solution = maze.solve(&Query::default()).unwrap();
    (decode(&saved(maze, &solution, Kind::Png)), solution.unwrap())
}

fn name(&Rgb([red, green, blue]): &Rgb<u8>) -> &'static str {
    match (red, green, blue) {
        (..40, ..110, 220..) => "blue",
        (..60, 150.., ..80) => "green",
        (200.., ..60, ..60) => "red",
        (240.., 130..170, ..30) => "orange",
        (250.., 250.., 250..) => "white",
        (..130, ..130, ..130) => "dark",
        _ => "other",
    }
}

/// The colour in the middle of a cell.
fn colour(picture: &RgbImage, maze: &Maze, (row, col): Cell) -> &'static str {
    let size = picture.width() as usize / maze.grid.cols();
    name(picture.get_pixel((col * size + size / 2) as u32, (row * size + size / 2) as u32))
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    (0..maze.grid.rows()).flat_map(|row| (0..maze.grid.cols()).map(move |col| (row, col)))
}

fn count(picture: &RgbImage, colour: &str) -> usize {
    picture.pixels().filter(|pixel| name(pixel) == colour).count()
}

#[test]
fn a_small_maze_is_enlarged_and_shows_the_exact_cells() {
    let maze = generated(15, 21);
    let (picture, path) = solved(&maze);
    assert_eq!(picture.dimensions(), (21 * 40, 15 * 40));
    for cell in cells(&maze).filter(|&cell| cell != path.goal()) {
        let expected = match cell {
            _ if cell == path.start() => "green",
            _ if path.cells().any(|on| on == cell) => "blue",
            _ if maze.grid.is_wall(cell) => "dark",
            _ => "white",
        };
        assert_eq!(colour(&picture, &maze, cell), expected, "{cell:?}");
    }
    assert!(count(&picture, "red") > 400);
}

#[test]
fn a_large_maze_keeps_a_pixel_a_cell_and_glows_along_its_path() {
    let maze = generated(1301, 1701);
    let (picture, path) = solved(&maze);
    assert_eq!(picture.dimensions(), (1701, 1301));
    let on_path: HashSet<_> = path.cells().collect();
    let is_far = |a: Cell, b: Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > 30;
    for cell in cells(&maze).filter(|&cell| is_far(cell, path.start()) && is_far(cell, path.goal()))
    {
        let expected: &[_] = match cell {
            _ if maze.grid.is_wall(cell) => &["dark", "red"],
            _ if on_path.contains(&cell) => &["blue"],
            _ => &["white"],
        };
        assert!(expected.contains(&colour(&picture, &maze, cell)), "{cell:?}");
    }
    assert!((3 * on_path.len()..12 * on_path.len()).contains(&count(&picture, "red")));
}

#[test]
fn a_preview_keeps_to_its_size_and_shows_the_path() {
    for maze in [generated(5, 5), generated(901, 301), generated(3, 2001)] {
        let mut file = Vec::new();
        save::preview_maze(&mut file, &maze, Some(&maze.solve(&Query::default()).unwrap()), 200)
            .unwrap();
        let picture = decode(&file);
        assert!((100..=200).contains(&picture.width().max(picture.height())));
        assert!(count(&picture, "blue") > 100);
    }
}

#[test]
fn broken_walls_costs_and_a_short_path_are_shown() {
    let mut maze = maze("S#..G\n.....");
    std::sync::Arc::make_mut(&mut maze.grid).set_cost((1, 1), 9.0).unwrap();
    let path = Path::from_runs((0, 0), [(Direction::Right, 2)], 2.0).with_reached(false);
    let picture = decode(&saved(&maze, &Ok(path), Kind::Png));
    let colours = [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1)].map(|at| colour(&picture, &maze, at));
    assert_eq!(colours, ["orange", "blue", "white", "white", "other"]);
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| name(pixel) != "red" || x >= 160));
}

#[test]
fn every_picture_copes_with_no_path_and_no_steps() {
    for text in ["S#G", "1 0\n0 1", "0"] {
        let maze = maze(text);
        for kind in [Kind::Png, Kind::Gif] {
            assert!(
                count(&decode(&saved(&maze, &maze.solve(&Query::default()).unwrap(), kind)), "red")
                    > 100
            );
        }
    }
}

#[test]
fn an_svg_has_the_walls_the_path_and_the_ends() {
    let maze = maze("S#G\n...");
    let file = String::from_utf8(saved(&maze, &maze.solve(&Query::default()).unwrap(), Kind::Svg))
        .unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let all = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let first = |tag, attribute| all(tag).next().unwrap().attribute(attribute).unwrap().trim();
    assert_eq!(first("svg", "viewBox"), "0 0 120 80");
    assert_eq!(first("path", "d"), "M40 0H80V40H40z");
    assert_eq!(first("polyline", "points"), "100.0,20.0 100.0,60.0 20.0,60.0 20.0,20.0");
    assert_eq!(all("circle").count(), 5);
}

#[test]
fn an_animation_floods_and_then_traces_back() {
    let maze = generated(7, 9);
    let solution = maze.solve(&Query::default()).unwrap();
    let decoder =
        GifDecoder::new(std::io::Cursor::new(saved(&maze, &solution, Kind::Gif))).unwrap();
    let flat = |frame: image::Frame| image::DynamicImage::from(frame.into_buffer()).to_rgb8();
    let frames: Vec<_> = decoder.into_frames().map(|frame| flat(frame.unwrap())).collect();
    let path: Vec<_> = solution.unwrap().cells().collect();
    let when = |test: fn(&str) -> bool| -> Vec<_> {
        let first = |&cell| frames.iter().position(|frame| test(colour(frame, &maze, cell)));
        path[1..path.len() - 1].iter().map(|cell| first(cell).unwrap()).collect()
    };
    let (wet, traced) = (when(|colour| colour != "white"), when(|colour| colour == "blue"));
    assert!(wet.is_sorted_by(|a, b| a < b), "{wet:?}");
    assert!(traced.is_sorted_by(|a, b| a >= b) && traced.first() > traced.last(), "{traced:?}");
    assert!(wet.last() < traced.last());
}

#[test]
fn a_heat_map_grows_lighter_with_distance_above_a_legend() {
    let maze = maze("S........G#.");
    let mut file = Vec::new();
    let field = maze.grid.distance_field((0, 0)).unwrap();
    save::write_field(&mut file, Kind::Png, &maze, &field).unwrap();
    let picture = image::imageops::grayscale(&decode(&file));
    let light: Vec<_> = (0..12).map(|col| picture.get_pixel(40 * col + 20, 20).0[0]).collect();
    assert!(light[..10].is_sorted_by(|a, b| a < b) && light[10] < light[0], "{light:?}");
    let bar: Vec<_> = (11..469).map(|x| picture.get_pixel(x, 58).0[0]).collect();
    assert_eq!((bar[0], bar[457]), (light[0], light[9]));
    let numbers = picture.enumerate_pixels().filter(|(_, y, pixel)| *y > 74 && pixel.0[0] < 128);
    assert!(numbers.count() > 80);
}

#[test]
fn in_a_picture_the_path_keeps_to_the_middle_of_wide_corridors() {
    const WIDTH: usize = 20;
    let mut maze = generated(31, 31);
    let route: HashSet<_> = solved(&maze).1.cells().collect();
    let small = |(row, col): Cell| (row / WIDTH, col / WIDTH);
    let grid = Grid::from_fn(31 * WIDTH, 31 * WIDTH, |cell| maze.grid.is_wall(small(cell)));
    maze.grid = grid.unwrap().into();
    maze.starts.cells = (WIDTH..2 * WIDTH).map(|col| (0, col)).collect();
    maze.goals.cells = (29 * WIDTH..30 * WIDTH).map(|col| (31 * WIDTH - 1, col)).collect();
    maze.notation.format = Format::Picture;
    let levels = cells(&maze).map(|cell| if maze.grid.is_wall(cell) { 70 } else { 200 });
    maze.backdrop = Some(Backdrop::Grey(levels.collect()).into());

    let (picture, _) = solved(&maze);
    assert_eq!((picture[(300, 5)], picture.width()), (Rgb([70; 3]), 620));
    let blue = || cells(&maze).filter(|&cell| colour(&picture, &maze, cell) == "blue");
    assert_eq!(blue().map(small).collect::<HashSet<_>>(), route);
    for (row, col) in blue().filter(|cell| (3..617).contains(&cell.0)) {
        let around = [(row - 3, col), (row + 3, col), (row, col - 3), (row, col + 3)];
        assert!(around.iter().all(|&cell| !maze.grid.is_wall(cell)), "{row},{col}");
    }
}

#[test]
fn a_key_has_the_colour_of_its_door() {
    let maze = parse("b.a.S.A.B.G", &Options { keys: true, ..Options::default() }).unwrap();
    let solution = maze.solve(&Query::default()).unwrap();
    for kind in [Kind::Png, Kind::Gif] {
        let picture = decode(&saved(&maze, &solution, kind));
        let (key, door) =
            (|col: u32| picture[(40 * col + 28, 20)], |col: u32| picture[(40 * col + 20, 4)]);
        assert_eq!((key(2), key(0)), (door(6), door(8)));
        assert_ne!(key(2), key(0));
    }
}

#[test]
fn a_wave_keeps_to_the_radius_and_the_limit() {
    let maze = maze("#########\n.........\nS.......G");
    let query = Query { radius: Some(1.0), limit: Some(4.0), closest: true, ..Query::default() };
    let file = saved(&maze.inflated(&query).unwrap(), &maze.solve(&query).unwrap(), Kind::Gif);
    let last = GifDecoder::new(std::io::Cursor::new(file)).unwrap().into_frames().last().unwrap();
    let picture = image::DynamicImage::from(last.unwrap().into_buffer()).to_rgb8();
    let colours = [(0, 1), (1, 1), (2, 6)].map(|cell| colour(&picture, &maze, cell));
    assert_eq!(colours, ["dark", "white", "white"]);
}
