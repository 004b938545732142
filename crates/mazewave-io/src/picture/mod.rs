//! Mazes in pictures, which [`read`](crate::read()) takes like any other. Each pixel is a cell.
//!
//! Reading takes three steps: `tones` finds the dark pixels and the coloured markers, `layout`
//! decides which pixels are walls and where the maze stops, and `ends` picks the start and goal.

mod ball;
mod bilevel;
mod clutter;
mod decode;
mod ends;
mod layout;
mod markers;
mod outline;
mod rectangle;
mod regions;
mod threshold;
mod tones;
mod trace;

use std::{io::Read, sync::Arc};

use mazewave::{Bitmap, Grid};

use crate::{Error, Format, Maze, Notation, Options};
pub(crate) use decode::{decode, is_picture, refuse_other_kinds};
use ends::Clues;
use layout::Layout;
pub(crate) use regions::fill;
use tones::Tones;

/// What becomes of the space around a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// A path may use it.
    Open,
    /// It is all wall.
    Closed,
}

/// A picture as it looked, on white, to draw a path over. It has the size of its grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// Black where a bit is set, and white elsewhere.
    Ink(Bitmap),
    /// A grey level for each pixel, row by row.
    Grey(Vec<u8>),
    /// Red, green and blue for each pixel, row by row.
    Colour(Vec<u8>),
}

/// Reads a PNG, JPEG, GIF, BMP, WebP or PNM picture.
pub(crate) fn read(input: impl Read, options: &Options) -> Result<Maze, Error> {
    let Tones { dark, markers, mut backdrop, threshold } = Tones::read(input, options)?;
    let Layout { mut walls, is_inverted, outline } = Layout::of(dark, &markers, options)?;
    let (closes, margin) = match (&outline, options.margin) {
        (None, _) => (false, "none: this is a plain map, with no outer wall"),
        (Some(outline), _) if !outline.has_margin(&walls) => (false, "none"),
        (_, Some(Margin::Open)) => (false, "open, as given"),
        (_, Some(Margin::Closed)) => (true, "closed, as given"),
        (Some(outline), None) if outline.gaps.is_empty() => (false, "open, but no gap leads to it"),
        (Some(outline), None) if outline.is_building(&walls) => (false, "open, around one door"),
        (_, None) => (true, "closed, so that no path goes round the outside"),
    };
    if backdrop.is_none() && (closes || is_inverted) {
        let mut ink = regions::copy(&walls)?;
        if is_inverted {
            ink.invert();
        }
        backdrop = Some(Backdrop::Ink(ink));
    }
    if let Some(outline) = outline.as_ref().filter(|_| closes) {
        outline.close(&mut walls);
    }
    let ends = Clues { walls: &walls, outline: outline.as_ref(), markers: &markers }.ends();
    drop(outline);
    let polarity = if is_inverted { "light walls on dark" } else { "dark walls on light" };
    let notes = [("threshold", &*threshold), ("polarity", polarity), ("margin", margin)];
    let notes = notes.map(|(topic, finding)| (topic.into(), finding.into())).into();
    let maze = Maze::new(Grid::new(&walls)?, ends, Notation::new(Format::Picture, "#", "."));
    Ok(Maze { backdrop: backdrop.map(Arc::new), notes, ..maze })
}
