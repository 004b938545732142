//! Heat maps: distances on the viridis scale, whose lightness rises evenly, above a legend.

use std::iter;

use mazewave::{Cell, Field};

use super::paint::{self, Canvas, Colour, Layout, OPEN, Stroke, WALL, average, mix};
use crate::Maze;

const UNREACHED: Colour = [222, 224, 228];
/// Darker than any distance.
const HEAT_WALL: Colour = [8, 8, 12];
const NARROWEST: usize = 360;

/// Colours for the distances of one field.
pub struct Scale {
    pub farthest: f64,
    colours: [Colour; 256],
}

impl Scale {
    pub fn of(field: &Field<f64>) -> Self {
        let reached = field.values().iter().copied().filter(|value| value.is_finite());
        let colours =
            std::array::from_fn(|at| colorous::VIRIDIS.eval_rational(at, 256).into_array());
        Self { farthest: reached.fold(0.0, f64::max), colours }
    }

    /// The colour for a share of the farthest distance.
    pub fn at(&self, share: f64) -> Colour {
        self.colours[usize::from((share * 255.0).round() as u8)]
    }

    /// The field as pixels. Fine walls must not darken the scale, so they take on the colour beside
    /// them, or are left out of a pixel that stands for many cells.
    pub fn paint(&self, maze: &Maze, field: &Field<f64>, layout: &Layout) -> Canvas {
        let ground = paint::ground(maze, HEAT_WALL);
        let is_fine = layout.cell_size() < 4.0 && paint::is_dense(maze);
        let beside = |(row, col): Cell| {
            [(0, 1), (1, 0), (1, 1)].iter().find_map(|step| field.get((row + step.0, col + step.1)))
        };
        let pixels = layout.render(|cells| {
            let reached = cells.clone().filter_map(|cell| field.get(cell));
            let (sum, count) = reached.fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
            if count > 0.0 {
                return self.at(sum / count / self.farthest);
            }
            average(cells.map(|cell| match is_fine.then(|| beside(cell)).flatten() {
                _ if !maze.grid.is_wall(cell) => UNREACHED,
                Some(distance) => mix(self.at(distance / self.farthest), HEAT_WALL, 0.4),
                None => ground(cell),
            }))
        });
        Canvas::new(layout.width(), pixels)
    }
}

pub fn picture(maze: &Maze, field: &Field<f64>, side: usize) -> Canvas {
    let scale = Scale::of(field);
    let map = scale.paint(maze, field, &Layout::of(maze, side));
    let width = map.width.max(NARROWEST);
    let unit = (width / 56).max(11);
    let mut canvas = Canvas::new(width, vec![OPEN; width * (map.height + 5 * unit)]);
    for (to, from) in iter::zip(canvas.pixels.chunks_mut(width), map.pixels.chunks(map.width)) {
        to[(width - map.width) / 2..][..map.width].copy_from_slice(from);
    }
    legend(&mut canvas, &scale, maze.frame.length(scale.farthest), map.height + unit, unit);
    canvas
}

/// A bar of the scale's colours from row `top` down, with numbers `unit` pixels high below it.
fn legend(canvas: &mut Canvas, scale: &Scale, farthest: f64, top: usize, unit: usize) {
    let (left, length) = (unit, canvas.width - 2 * unit);
    for row in canvas.pixels.chunks_mut(canvas.width).skip(top).take(unit * 3 / 2) {
        for (at, pixel) in row[left..left + length].iter_mut().enumerate() {
            *pixel = scale.at(at as f64 / (length - 1) as f64);
        }
    }
    let (left, length, unit) = (left as f32, length as f32, unit as f32);
    let top = top as f32 + 1.5 * unit;
    let mut free = f32::INFINITY;
    for value in ticks(farthest).into_iter().rev() {
        let text = label(value);
        let share = if value > 0.0 { (value / farthest) as f32 } else { 0.0 };
        let (x, span) = (left + share * length, paint::text_width(&text, unit));
        let begin = (x - span / 2.0).min(left + length - span).max(left);
        if begin + span + unit < free {
            let x = x.clamp(left + 0.5, left + length - 0.5);
            canvas.draw(&Stroke::new(vec![[x, top], [x, top + 0.4 * unit]], unit / 9.0, WALL));
            let corner = [begin, top + 0.8 * unit];
            paint::text(&text, corner, unit, WALL).for_each(|stroke| canvas.draw(&stroke));
            free = begin;
        }
    }
}

/// Round numbers from 0 up, and then `farthest` itself.
fn ticks(farthest: f64) -> Vec<f64> {
    let power = 10f64.powf((farthest / 6.0).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    let step = steps.find(|step| farthest / step <= 6.0).unwrap_or(10.0 * power);
    let step = if farthest.fract() == 0.0 { step.max(1.0) } else { step };
    let round = (0..7).map(|count| f64::from(count) * step).filter(|&value| value < farthest);
    round.chain([farthest]).collect()
}

/// A number with its whole part, and decimals up to four digits in all.
pub fn label(value: f64) -> String {
    let decimals = (3.0 - value.log10().floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
