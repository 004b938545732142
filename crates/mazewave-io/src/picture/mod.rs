//! Reads a maze from a picture. Each pixel is a cell.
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

use std::io::Read;

use mazewave::{Bitmap, Grid};

use crate::{Ends, Error, Options};
pub use decode::is_picture;
pub(crate) use decode::{decode, refuse_other_kinds};
use ends::Clues;
use layout::Layout;
use tones::Tones;

/// How to read a picture. By default the picture decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Pixels darker than this grey level are dark.
    pub threshold: Option<u8>,
    /// Light pixels are the walls.
    pub invert: bool,
    /// Whether a path may use the space around the maze.
    pub margin: Option<Margin>,
    /// The most pixels a picture may have.
    pub max_cells: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let max_cells = Options::default().max_cells;
        Self { threshold: None, invert: false, margin: None, max_cells }
    }
}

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

/// A maze read from a picture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The walls, a closed margin among them.
    pub grid: Grid,
    /// Where a path may begin.
    pub starts: Ends,
    /// Where a path may end.
    pub goals: Ends,
    /// How the picture looked, or `None` if the grid's walls are the picture itself.
    pub backdrop: Option<Backdrop>,
    /// What was decided about the picture, as pairs of a topic and a finding.
    pub notes: Vec<(String, String)>,
}

/// Reads a PNG, JPEG, GIF, BMP, WebP or PNM picture.
///
/// ```
/// use mazewave_io::picture::{Settings, read};
///
/// let pbm = "P1 5 3  10111 10001 11101";
/// let picture = read(pbm.as_bytes(), &Settings::default())?;
/// assert_eq!(picture.starts.cells, [(0, 1)]);
/// assert_eq!(picture.grid.distance(&picture.starts.cells, &picture.goals.cells)?, Some(4.0));
/// # Ok::<(), mazewave_io::Error>(())
/// ```
pub fn read(input: impl Read, settings: &Settings) -> Result<Picture, Error> {
    interpret(Tones::read(input, settings)?, settings)
}

fn interpret(tones: Tones, settings: &Settings) -> Result<Picture, Error> {
    let Tones { dark, markers, mut backdrop, threshold } = tones;
    let Layout { mut walls, is_inverted, outline } = Layout::of(dark, &markers, settings)?;
    let (closes, margin) = match (&outline, settings.margin) {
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
    let (starts, goals) =
        Clues { walls: &walls, outline: outline.as_ref(), markers: &markers }.ends();
    drop(outline);
    let polarity = if is_inverted { "light walls on dark" } else { "dark walls on light" };
    let notes = [("threshold", &*threshold), ("polarity", polarity), ("margin", margin)];
    let notes = notes.map(|(topic, finding)| (topic.into(), finding.into())).into();
    Ok(Picture { grid: Grid::new(&walls)?, starts, goals, backdrop, notes })
}
