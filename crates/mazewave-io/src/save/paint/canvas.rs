//! Pixels, and the one shape that is drawn on them: a line with round ends.

use super::{Colour, Layout, average, ground, mix};
use crate::Maze;

/// `[x, y]`, from the top left corner.
pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The point a share of the way from one to another.
pub fn between(a: Point, b: Point, share: f32) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// A line through some points. With one point, it is a disc.
#[derive(Clone)]
pub struct Stroke {
    pub points: Vec<Point>,
    pub width: f32,
    pub colour: Colour,
    pub opacity: f32,
}

impl Stroke {
    pub fn new(points: Vec<Point>, width: f32, colour: Colour) -> Self {
        Self { points, width, colour, opacity: 1.0 }
    }

    /// Tells `touch` the index of each pixel under the stroke, and what share of it is covered.
    /// Where the line bends, a pixel is told more than once.
    pub fn cover(&self, width: usize, height: usize, mut touch: impl FnMut(usize, f32)) {
        let reach = self.width / 2.0 + 0.5;
        let mut piece = |a: Point, b: Point| {
            let span = |axis: usize, size: usize| {
                let (low, high) = (a[axis].min(b[axis]) - reach, a[axis].max(b[axis]) + reach);
                low as usize..size.min((high + 1.0) as usize)
            };
            let along = [b[0] - a[0], b[1] - a[1]];
            let per_length = distance(a, b).powi(2).max(f32::EPSILON).recip();
            for y in span(1, height) {
                for x in span(0, width) {
                    let pixel = [x as f32 + 0.5, y as f32 + 0.5];
                    let ahead = (pixel[0] - a[0]) * along[0] + (pixel[1] - a[1]) * along[1];
                    let nearest = between(a, b, (ahead * per_length).clamp(0.0, 1.0));
                    let depth = reach - distance(pixel, nearest);
                    if depth > 0.0 {
                        touch(y * width + x, depth.min(1.0));
                    }
                }
            }
        };
        if let [only] = self.points[..] {
            piece(only, only);
        }
        for pair in self.points.windows(2) {
            // In short pieces, or a long diagonal would look at every pixel of its rectangle.
            let count = (distance(pair[0], pair[1]) / 32.0).ceil().max(1.0);
            let at = |index: usize| between(pair[0], pair[1], index as f32 / count);
            (0..count as usize).for_each(|index| piece(at(index), at(index + 1)));
        }
    }
}

/// A picture in memory.
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
    /// How much of each pixel the stroke in hand covers. All zero between strokes.
    cover: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, pixels: Vec<Colour>) -> Self {
        Self { width, height: pixels.len() / width, cover: vec![0; pixels.len()], pixels }
    }

    /// A maze with nothing drawn on it.
    pub fn of_maze(maze: &Maze, layout: &Layout, wall: Colour) -> Self {
        let ground = ground(maze, wall);
        Self::new(layout.width(), layout.render(|cells| average(cells.map(&ground))))
    }

    pub fn draw(&mut self, stroke: &Stroke) {
        self.draw_where(stroke, |_, _| true);
    }

    /// Draws only on the pixels whose row and column `is_free` accepts.
    pub fn draw_where(&mut self, stroke: &Stroke, is_free: impl Fn(usize, usize) -> bool) {
        let mut touched = Vec::new();
        stroke.cover(self.width, self.height, |pixel, share| {
            let cover = &mut self.cover[pixel];
            if *cover == 0 {
                touched.push(pixel);
            }
            *cover = (*cover).max((share * 254.0) as u8 + 1);
        });
        for pixel in touched {
            let share = f32::from(std::mem::take(&mut self.cover[pixel])) / 255.0;
            if is_free(pixel / self.width, pixel % self.width) {
                self.pixels[pixel] = mix(self.pixels[pixel], stroke.colour, share * stroke.opacity);
            }
        }
    }
}
