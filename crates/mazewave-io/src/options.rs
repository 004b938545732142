use std::{fmt, str::FromStr};

use crate::{Error, picture::Margin};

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
    /// In a picture, pixels darker than this grey level are dark; by default the picture decides.
    pub threshold: Option<u8>,
    /// Whether a path may use the space around a picture's maze; by default the picture decides.
    pub margin: Option<Margin>,
    /// What the unknown cells of a ROS map are; by default, walls.
    pub unknown: Option<Unknown>,
    /// Points and lengths on a ROS map are in metres.
    pub metres: bool,
    /// The file's numbers are the costs of entering its cells.
    pub costs: bool,
    /// In a letter maze, a lower-case letter opens the doors marked with its capital.
    pub keys: bool,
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
            threshold: None,
            margin: None,
            unknown: None,
            metres: false,
            costs: false,
            keys: false,
            max_cells: 1 << 32,
            interactive: false,
        }
    }
}

impl Options {
    pub(crate) fn names_ends(&self) -> bool {
        self.start_char.or(self.goal_char).is_some()
    }

    /// Refuses the first option that means nothing for a format.
    pub(crate) fn check_format(&self, format: Format) -> Result<(), Error> {
        use Format::*;
        let names_cells = !(self.wall_chars.is_empty() && self.open_chars.is_empty());
        let options: [(bool, &str, &[Format]); 9] = [
            (names_cells, "--wall-chars and --open-chars are for letter mazes", &[Letters]),
            (
                self.names_ends(),
                "--start-char and --goal-char are for letter mazes",
                &[Letters, Drawn],
            ),
            (self.keys, "--keys is for letter mazes", &[Letters]),
            (self.costs, "--costs is for files of numbers", &[Matrix, Letters, Npy]),
            (self.threshold.is_some(), "--threshold is for pictures", &[Picture]),
            (self.margin.is_some(), "--margin is for pictures", &[Picture]),
            (self.unknown.is_some(), "--unknown is for ROS maps", &[Ros]),
            (self.metres, "--metres is for ROS maps", &[Ros]),
            (
                self.invert,
                "--invert is for files with two kinds of cell",
                &[Matrix, Letters, Map, Npy, Picture],
            ),
        ];
        let message = match options.iter().find(|(set, _, fits)| *set && !fits.contains(&format)) {
            Some((_, rule, _)) => format!("{rule}, but the format is: {}", format.description()),
            None if self.invert && self.costs => "--invert has no meaning with --costs".into(),
            None if self.invert && self.keys => "--invert has no meaning with --keys".into(),
            None => return Ok(()),
        };
        Err(Error::input(message, "leave the option out, or name another format with --format"))
    }

    /// Refuses a size of more than [`Options::max_cells`].
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<(), Error> {
        if rows.checked_mul(cols).is_some_and(|cells| cells as u64 <= self.max_cells) {
            return Ok(());
        }
        Err(Error::input(
            format!("{rows} by {cols} cells are more than the limit of {}", self.max_cells),
            "if the maze is really this large, raise --max-cells",
        ))
    }
}

/// What to make of the cells that a robot's map shows as neither free nor occupied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// No path enters them.
    Wall,
    /// A path may cross them.
    Open,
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
    /// Walls drawn as lines between the cells, such as `+--+`.
    Drawn,
    /// A picture, in which each pixel is a cell.
    Picture,
    /// A ROS occupancy map: a YAML file that names a picture.
    Ros,
    /// A two-dimensional NumPy array.
    Npy,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Matrix, Self::Letters, Self::Map, Self::Drawn, Self::Picture, Self::Ros, Self::Npy];

    /// The name that [`str::parse`] accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Letters => "letters",
            Self::Map => "map",
            Self::Drawn => "drawn",
            Self::Picture => "picture",
            Self::Ros => "ros",
            Self::Npy => "npy",
        }
    }

    /// What people call it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Map => "Moving AI map",
            Self::Drawn => "drawn walls",
            Self::Ros => "ROS occupancy map",
            Self::Npy => "NumPy array",
            Self::Matrix | Self::Letters | Self::Picture => self.name(),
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
