//! A GIF of the wave spreading from the start, then of the path traced back from the goal.
//!
//! A frame holds only the pixels that changed, so the file is about the size of two stills.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use mazewave::{Distance, Path};

use super::paint::{self, Canvas, Colour, Layout, Scene, mix};
use super::paint::{BREACH, GOAL, KEYS, OPEN, PATH, START, WALL};
use crate::{Error, Maze};

const SIDE: usize = 900;
/// The wave needs a distance for each cell.
const MOST_CELLS: usize = 1 << 28;
const WAVE_FRAMES: usize = 60;
const PATH_FRAMES: usize = 24;
/// Delays, in hundredths of a second.
const BRIEF: u16 = 5;
const PAUSE: u16 = 50;
const REST: u16 = 300;

// The palette has each tint in a few shades, from wall to open ground; then the pens.
const SHADES: usize = 6;
const HUES: usize = 38;
const DRY: usize = HUES;
const FRONT: usize = HUES + 1;
const FIRST_PEN: usize = (FRONT + 1) * SHADES;
const UNCHANGED: u8 = u8::MAX;
const NEVER: u8 = u8::MAX;

pub fn write(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> Result<(), Error> {
    if maze.grid.rows() * maze.grid.cols() > MOST_CELLS {
        let message = format!("a maze of over {MOST_CELLS} cells is too large to animate");
        return Err(Error::input(message, "save it as .png"));
    }
    let scene = Scene::new(maze, path, SIDE);
    let layout = &scene.layout;
    let (arrivals, frames) = if maze.grid.has_whole_lengths() && !maze.grid.has_costs() {
        arrivals::<u32>(maze, path, layout)?
    } else {
        arrivals::<f64>(maze, path, layout)?
    };
    let ground = Canvas::of_maze(maze, layout, WALL);
    // Walls too fine to see would only muddy the colours and swell the file.
    let gain = if layout.is_shrunk() && paint::is_dense(maze) { 4.0 } else { 1.0 };
    let shades: Vec<_> = ground.pixels.iter().map(|&colour| shade(colour, gain)).collect();
    let flood = |now: usize| -> Vec<u8> {
        let tints: [u8; 256] = std::array::from_fn(|arrival| {
            let tint = match arrival {
                _ if arrival > now => DRY,
                _ if arrival == now => FRONT,
                _ => arrival * HUES / frames,
            };
            (tint * SHADES) as u8
        });
        arrivals.iter().zip(&shades).map(|(&at, shade)| tints[usize::from(at)] + shade).collect()
    };

    let mut film = Film::new(out, layout).map_err(failed)?;
    for now in 0..=frames {
        let delay = match now {
            _ if now == frames && path.is_none() => REST,
            0 => PAUSE,
            _ => BRIEF * (WAVE_FRAMES / frames).min(4) as u16,
        };
        let mut picture = flood(now);
        draw(&mut picture, &scene, 0.0..0.0);
        film.show(picture, delay).map_err(failed)?;
    }
    let steps = path.map_or(0, |path| path.steps().clamp(1, PATH_FRAMES));
    for step in 1..=steps {
        let mut picture = film.shown.clone();
        draw(&mut picture, &scene, (step - 1) as f32 / steps as f32..step as f32 / steps as f32);
        let delay = if step == steps { REST } else { BRIEF };
        film.show(picture, delay).map_err(failed)?;
    }
    film.encoder.into_inner().map_err(failed)?;
    Ok(())
}

/// The frame in which the wave comes to each pixel, and the number of frames. The wave stops at
/// the path's end.
fn arrivals<T: Distance + Into<f64>>(
    maze: &Maze,
    path: Option<&Path>,
    layout: &Layout,
) -> Result<(Vec<u8>, usize), Error> {
    let starts = maze.starts.cells.iter().copied().chain(path.map(Path::start));
    let sources: Vec<_> = starts.filter(|&cell| !maze.grid.is_wall(cell)).collect();
    if sources.is_empty() {
        return Ok((vec![NEVER; layout.width() * layout.height()], 1));
    }
    let field = maze.grid.distance_field::<T>(sources)?;
    let farthest = || {
        let reached = field.values().iter().filter(|&&value| value != T::UNREACHABLE);
        reached.fold(0.0, |far, &value| value.into().max(far))
    };
    let end = path.and_then(|path| field.get(path.goal()));
    let reach = end.map_or_else(farthest, Into::into);
    let last = (reach.ceil() as usize).clamp(1, WAVE_FRAMES - 1);
    let arrivals = layout.render(|cells| {
        let nearest = cells.filter_map(|cell| field.get(cell)).map(Into::into).reduce(f64::min);
        let within = nearest.filter(|&distance| distance <= reach);
        within.map_or(NEVER, |distance| (distance / reach * last as f64).round() as u8)
    });
    Ok((arrivals, last + 1))
}

fn shade([_, green, _]: Colour, gain: f32) -> u8 {
    let light = f32::from(green.saturating_sub(WALL[1])) / f32::from(OPEN[1] - WALL[1]);
    ((gain * light).min(1.0) * (SHADES - 1) as f32).round() as u8
}

/// Draws the ends and a stretch of the path over a frame, with hard edges.
fn draw(picture: &mut [u8], scene: &Scene, shares: Range<f32>) {
    for stroke in scene.traced(shares).iter().filter(|stroke| stroke.opacity == 1.0) {
        let pen = FIRST_PEN + pens().position(|pen| pen == stroke.colour).unwrap_or(0);
        stroke.cover(scene.layout.width(), scene.layout.height(), |pixel, cover| {
            if cover >= 0.5 {
                picture[pixel] = pen as u8;
            }
        });
    }
}

fn pens() -> impl Iterator<Item = Colour> {
    [PATH, START, GOAL, BREACH, OPEN].into_iter().chain(KEYS)
}

fn palette() -> Vec<u8> {
    // Warm and light, so that both the walls and the path stand out.
    let hue = |hue: usize| {
        let colour = colorous::PLASMA.eval_continuous(1.0 - 0.6 * hue as f64 / HUES as f64);
        mix(colour.into_array(), OPEN, 0.35)
    };
    let tints = (0..HUES).map(hue).chain([OPEN, [0, 210, 255]]);
    let shades = |tint| (0..SHADES).map(move |at| mix(WALL, tint, at as f32 / (SHADES - 1) as f32));
    tints.flat_map(shades).chain(pens()).flatten().collect()
}

/// Writes each picture as its difference from the one before.
struct Film<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    width: usize,
    shown: Vec<u8>,
}

impl<'a> Film<'a> {
    fn new(out: &'a mut dyn Write, layout: &Layout) -> Result<Self, EncodingError> {
        let (width, height) = (layout.width(), layout.height());
        let mut encoder = Encoder::new(out, width as u16, height as u16, &palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width, shown: vec![UNCHANGED; width * height] })
    }

    fn show(&mut self, picture: Vec<u8>, delay: u16) -> Result<(), EncodingError> {
        let pairs = picture.iter().zip(&self.shown);
        let changes: Vec<_> =
            pairs.map(|(&new, &old)| if new == old { UNCHANGED } else { new }).collect();
        self.shown = picture;
        let rows = || changes.chunks(self.width);
        let differs =
            |row: &[u8]| row.iter().fold(UNCHANGED, |all, pixel| all & pixel) != UNCHANGED;
        let top = rows().position(differs).unwrap_or(0);
        let bottom = rows().rposition(differs).unwrap_or(0) + 1;
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: self.width as u16,
            height: (bottom - top) as u16,
            buffer: Cow::Borrowed(&changes[top * self.width..bottom * self.width]),
            ..Frame::default()
        })
    }
}

fn failed(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
