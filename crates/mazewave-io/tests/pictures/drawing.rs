//! Draws a generated maze as a picture, in many styles.

use std::collections::BTreeSet;

use image::{ImageFormat, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use mazewave::{Cell, Generator, Grid, Path};

use crate::encode;

pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];
pub const GREEN: [u8; 3] = [0, 200, 0];
pub const RED: [u8; 3] = [237, 28, 36];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    None,
    /// In the first and the last room.
    Dots,
    /// The same, with the gaps walled up.
    SealedDots,
    /// In the margin, in front of the gaps.
    Outside,
}

/// How to draw a maze. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub wall: f64,
    pub corridor: f64,
    pub margin: f64,
    pub degrees: f64,
    /// How far the paper ripples.
    pub warp: f64,
    pub ink: [u8; 3],
    pub paper: [u8; 3],
    /// The share of the light that is lost by the right edge.
    pub shade: f64,
    pub noise: f64,
    pub has_frame: bool,
    pub has_caption: bool,
    pub marks: Marks,
    pub jpeg: Option<u8>,
}

pub const PLAIN: Style = Style {
    wall: 3.0,
    corridor: 11.0,
    margin: 30.0,
    degrees: 0.0,
    warp: 0.0,
    ink: BLACK,
    paper: WHITE,
    shade: 0.0,
    noise: 0.0,
    has_frame: false,
    has_caption: false,
    marks: Marks::None,
    jpeg: None,
};
pub const PIXELS: Style = Style { wall: 1.0, corridor: 1.0, margin: 0.0, ..PLAIN };

pub struct Drawing {
    maze: Generator,
    grid: Grid,
    style: Style,
}

impl Drawing {
    pub fn new(maze: Generator, style: Style) -> Self {
        Self { maze, grid: maze.grid().unwrap(), style }
    }

    /// Where the middle of a row or column of the maze's cells lies.
    fn middle(&self, index: usize) -> f64 {
        (index as f64 * (self.style.wall + self.style.corridor) + self.style.wall) / 2.0
    }

    fn maze_size(&self) -> [f64; 2] {
        [self.maze.rows, self.maze.cols].map(|cells| self.middle(cells - 1) + self.style.wall / 2.0)
    }

    fn size(&self) -> [f64; 2] {
        let ([high, wide], (sin, cos)) =
            (self.maze_size(), self.style.degrees.to_radians().sin_cos());
        [(high, wide), (wide, high)]
            .map(|(a, b)| (a * cos.abs() + b * sin.abs() + 2.0 * self.style.margin).round())
    }

    /// The place in the upright maze that a place in the picture shows.
    fn upright(&self, y: f64, x: f64) -> [f64; 2] {
        let Style { degrees, warp, .. } = self.style;
        let (size, maze, (sin, cos)) =
            (self.size(), self.maze_size(), degrees.to_radians().sin_cos());
        let (y, x) = (y - size[0] / 2.0, x - size[1] / 2.0);
        let (y, x) = (y + warp * (x / 30.0).sin(), x + warp * (y / 40.0).cos());
        [y * cos - x * sin + maze[0] / 2.0, y * sin + x * cos + maze[1] / 2.0]
    }

    fn cell(&self, place: [f64; 2]) -> Option<Cell> {
        let Style { wall, corridor, .. } = self.style;
        let [row, col] = place.map(|along| {
            2 * (along / (wall + corridor)) as usize
                + usize::from(along % (wall + corridor) >= wall)
        });
        let is_inside = place[0].min(place[1]) >= 0.0 && self.grid.check((row, col)).is_ok();
        is_inside.then_some((row, col))
    }

    fn colour(&self, y: f64, x: f64) -> [u8; 3] {
        let (Style { corridor, marks, .. }, [high, wide]) = (self.style, self.size());
        let (place, (start, goal)) = (self.upright(y, x), self.maze.ends());
        let inward =
            if marks == Marks::Outside { -corridor } else { self.middle(1) - self.middle(0) };
        for ((row, col), inward, colour) in [(start, inward, GREEN), (goal, -inward, RED)] {
            let distance =
                (place[0] - self.middle(row) - inward).hypot(place[1] - self.middle(col));
            if marks != Marks::None && distance <= (0.3 * corridor).max(0.5) {
                return colour;
            }
        }
        let is_wall = self.cell(place).is_some_and(|cell| {
            self.grid.is_wall(cell) || marks == Marks::SealedDots && [start, goal].contains(&cell)
        });
        let is_frame = (2.0..5.0).contains(&y.min(x).min(high - y).min(wide - x));
        let is_rule = (high - 12.0..high - 10.0).contains(&y) && x > 20.0 && x < wide - 20.0;
        let is_letter = (12.0..22.0).contains(&y) && x > 20.0 && x < wide - 20.0 && x % 9.0 < 5.0;
        let is_ink = is_wall
            || is_frame && self.style.has_frame
            || (is_letter || is_rule) && self.style.has_caption;
        if is_ink { self.style.ink } else { self.style.paper }
    }

    pub fn file(&self) -> Vec<u8> {
        let (Style { shade, noise, .. }, [high, wide]) = (self.style, self.size());
        let mut random = self.maze.seed;
        let image = RgbImage::from_fn(wide as u32, high as u32, |x, y| {
            let (y, x) = (f64::from(y), f64::from(x));
            let samples = [(0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75)];
            let samples = samples.map(|(down, right)| self.colour(y + down, x + right));
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let grain = noise * ((random >> 56) as f64 / 128.0 - 1.0);
            Rgb([0, 1, 2].map(|channel| {
                let level = samples.iter().map(|it| f64::from(it[channel])).sum::<f64>() / 4.0;
                (level * (1.0 - shade * x / wide) + grain) as u8
            }))
        });
        let Some(quality) = self.style.jpeg else { return encode(image, ImageFormat::Png) };
        let mut file = Vec::new();
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality)).unwrap();
        file
    }

    /// Whether a path through the picture visits every room of the maze's one solution.
    pub fn is_solved_by(&self, path: &Path) -> bool {
        let is_room = |&(row, col): &Cell| row % 2 == 1 && col % 2 == 1;
        let (start, goal) = self.maze.ends();
        let route = self.grid.path(start, goal).unwrap().unwrap();
        let route = BTreeSet::from_iter(route.cells().filter(is_room));
        let places =
            path.cells().map(|(row, col)| self.upright(row as f64 + 0.5, col as f64 + 0.5));
        // A room reaches to the middle of its walls, since a shortest path cuts corners.
        let pitch = self.style.wall + self.style.corridor;
        let room = |place: [f64; 2]| {
            let [row, col] = place.map(|along| ((along - self.style.wall / 2.0) / pitch).floor());
            (row.min(col) >= 0.0).then_some((2 * row as usize + 1, 2 * col as usize + 1))
        };
        route.is_subset(&places.filter_map(room).collect())
    }
}
