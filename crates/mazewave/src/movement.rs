use std::fmt;

use crate::Cell;
use crate::names::names;
use Direction::*;

/// Which steps there are, and what a diagonal one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Diagonals too, counting 1.
    Eight,
    /// Diagonals too, counting √2.
    Octile,
}

names!(Moves, "moves", Four: "four", Eight: "eight", Octile: "octile");

impl Moves {
    /// The steps that there are, straight ones first.
    pub fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self == Self::Four { 4 } else { 8 }]
    }

    /// What it counts to get one cell along a diagonal.
    pub(crate) const fn diagonal(self) -> f64 {
        match self {
            Self::Four => 2.0,
            Self::Eight => 1.0,
            Self::Octile => std::f64::consts::SQRT_2,
        }
    }
}

/// What a diagonal step needs of the two cells that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Both are open.
    #[default]
    Block,
    /// At least one is open.
    Cut,
    /// Nothing.
    Squeeze,
}

names!(Corners, "corners", Block: "block", Cut: "cut", Squeeze: "squeeze");

impl Corners {
    /// Bit by bit, whether a diagonal may pass between two cells that are open where set.
    #[inline(always)]
    pub(crate) fn allow(self, one_side: u32, other_side: u32) -> u32 {
        match self {
            Self::Block => one_side & other_side,
            Self::Cut => one_side | other_side,
            Self::Squeeze => u32::MAX,
        }
    }
}

/// The heading of one step. It prints as `U`, `D`, `L`, `R`, or a pair such as `DR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the column before.
    Left,
    /// To the next row.
    Down,
    /// To the row before.
    Up,
    /// Down and right at once.
    DownRight,
    /// Up and left at once.
    UpLeft,
    /// Down and left at once.
    DownLeft,
    /// Up and right at once.
    UpRight,
}

impl Direction {
    /// Every direction, the four straight ones first.
    pub const ALL: [Self; 8] = [Right, Left, Down, Up, DownRight, UpLeft, DownLeft, UpRight];

    /// The change in `(row, col)`.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 8] =
            [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        OFFSETS[self as usize]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_code(self as usize ^ 1)
    }

    /// Whether the step changes both row and column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The first step from one cell toward another, diagonal if they share no row or column.
    #[inline]
    pub(crate) fn toward(from: Cell, to: Cell) -> Self {
        const BY_SIGNS: [[Direction; 3]; 3] =
            [[UpLeft, Up, UpRight], [Left, Right, Right], [DownLeft, Down, DownRight]];
        BY_SIGNS[(to.0.cmp(&from.0) as isize + 1) as usize]
            [(to.1.cmp(&from.1) as isize + 1) as usize]
    }

    /// The direction numbered by the lowest three bits.
    #[inline]
    pub(crate) const fn from_code(code: usize) -> Self {
        Self::ALL[code % 8]
    }

    /// The cell some steps on. Past the top or left edge it wraps, to a cell outside any grid.
    #[inline]
    pub(crate) fn advance(self, (row, col): Cell, steps: usize) -> Cell {
        let (down, right) = self.offset();
        let steps = steps as isize;
        (row.wrapping_add_signed(down * steps), col.wrapping_add_signed(right * steps))
    }

    pub(crate) fn letters(self) -> &'static str {
        ["R", "L", "D", "U", "DR", "UL", "DL", "UR"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letters())
    }
}
