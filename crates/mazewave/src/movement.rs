use std::fmt;

use crate::Cell;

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

use Direction::*;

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
