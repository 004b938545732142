//! Reads a maze from a picture. Each pixel is a cell.

mod decode;

use std::io::Read;

use mazewave::{Bitmap, Grid};

use crate::{Ends, Error, Options};
pub(crate) use decode::decode;
pub use decode::is_picture;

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
pub fn read(input: impl Read, settings: &Settings) -> Result<Picture, Error> {
    let grey = decode(input, settings.max_cells)?.into_luma8();
    let threshold = settings.threshold.unwrap_or(128);
    let grid = Grid::from_fn(grey.height() as usize, grey.width() as usize, |(row, col)| {
        (grey[(col as u32, row as u32)][0] < threshold) != settings.invert
    })?;
    let ends = Ends::unclear("the picture was not searched for ends");
    let backdrop = Some(Backdrop::Grey(grey.into_raw()));
    let notes = vec![("threshold".into(), threshold.to_string())];
    Ok(Picture { grid, starts: ends.clone(), goals: ends, backdrop, notes })
}
