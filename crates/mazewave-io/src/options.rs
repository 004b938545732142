use std::{fmt, str::FromStr};

use crate::Error;

/// How to read a maze. The defaults suit most files.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The format; by default the content decides.
    pub format: Option<Format>,
    /// More characters that are walls in a letter maze.
    pub wall_chars: String,
    /// More characters that are open in a letter maze.
    pub open_chars: String,
    /// The only character that marks a start; the usual ones are then plain open cells.
    pub start_char: Option<char>,
    /// The only character that marks a goal; the usual ones are then plain open cells.
    pub goal_char: Option<char>,
    /// Swaps walls and open cells. Markers stay open.
    pub invert: bool,
    /// The most cells a maze may have.
    pub max_cells: u64,
    /// Someone is typing: stop at the last announced cell, without waiting for end of input.
    pub interactive: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            wall_chars: String::new(),
            open_chars: String::new(),
            start_char: None,
            goal_char: None,
            invert: false,
            max_cells: 1 << 32,
            interactive: false,
        }
    }
}

impl Options {
    pub(crate) fn names_characters(&self) -> bool {
        !(self.wall_chars.is_empty() && self.open_chars.is_empty())
            || self.start_char.or(self.goal_char).is_some()
    }

    pub(crate) fn check_size(&self, rows: usize, cols: usize) -> Result<(), Error> {
        if rows.checked_mul(cols).is_some_and(|cells| cells as u64 <= self.max_cells) {
            return Ok(());
        }
        Err(Error::input(
            format!("{rows} by {cols} cells are more than the limit of {}", self.max_cells),
            "if the maze is really this large, raise --max-cells",
        ))
    }
}

/// A kind of maze file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Numbers: 1 is a wall and 0 is open.
    Matrix,
    /// A character a cell, such as `#`, `.`, `S` and `G`.
    Letters,
    /// A Moving AI benchmark map.
    Map,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Matrix, Self::Letters, Self::Map];

    /// The name that [`str::parse`] accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Letters => "letters",
            Self::Map => "map",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::input(format!("unknown format {name:?}"), format!("use {}", names.join(", ")))
        })
    }
}
