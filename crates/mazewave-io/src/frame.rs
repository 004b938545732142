//! The coordinates and lengths that users of a file see, and how they map to the grid's.

use std::fmt;

use mazewave::{Cell, Path};

/// Maps the coordinates and lengths that users of a file see to the grid's, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Frame {
    /// The file's cells are the grid's.
    #[default]
    Cells,
    /// Walls are lines between rooms. The grid gives each line cells of its own, so `n` rooms take
    /// `2n + 1` cells, and users count only the rooms.
    Rooms,
    /// The grid's cells, with points and lengths in metres.
    Metres(Placement),
}

/// Where a robot's map lies in its world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The side of a cell, in metres.
    pub resolution: f64,
    /// The `(x, y)` of the bottom-left corner of the bottom-left cell.
    pub origin: (f64, f64),
    /// How far the map is turned anticlockwise, in radians.
    pub yaw: f64,
    /// The map's height in cells, since y runs up and rows run down.
    pub rows: usize,
}

impl Placement {
    /// The `(row, col)` that holds a point, in whole numbers that may lie outside the map.
    pub(crate) fn cell(self, (x, y): (f64, f64)) -> (f64, f64) {
        let (x, y, (sin, cos)) = (x - self.origin.0, y - self.origin.1, self.yaw.sin_cos());
        let index = |metres: f64| tidy(metres / self.resolution).floor();
        (self.rows as f64 - 1.0 - index(y * cos - x * sin), index(x * cos + y * sin))
    }

    /// The `(x, y)` of a position that is measured in cells from the map's top-left corner.
    pub(crate) fn point(self, row: f64, col: f64) -> (f64, f64) {
        let (right, up) = (col * self.resolution, (self.rows as f64 - row) * self.resolution);
        let ((x, y), (sin, cos)) = (self.origin, self.yaw.sin_cos());
        (tidy(x + right * cos - up * sin), tidy(y + right * sin + up * cos))
    }
}

/// Drops the noise of binary arithmetic, so that 3 cells of 0.1 m are 0.3 m. Zero loses its sign.
fn tidy(value: f64) -> f64 {
    if value.abs() < 1e6 { (value * 1e9).round() / 1e9 + 0.0 } else { value }
}

/// A place as the users of a file name it. It prints as two numbers and a comma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    /// A row and a column.
    Cell(usize, usize),
    /// The x and y of a cell's centre.
    Metres(f64, f64),
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(row, col) => write!(f, "{row},{col}"),
            Self::Metres(x, y) => write!(f, "{x},{y}"),
        }
    }
}

impl Frame {
    /// The grid's cell for a cell of the file.
    pub fn to_grid(self, (row, col): Cell) -> Cell {
        if self == Self::Rooms { (2 * row + 1, 2 * col + 1) } else { (row, col) }
    }

    /// The file's cell for a cell of the grid.
    pub fn to_file(self, (row, col): Cell) -> Cell {
        if self == Self::Rooms { (row / 2, col / 2) } else { (row, col) }
    }

    /// What users call a cell of the grid.
    pub fn point(self, cell: Cell) -> Point {
        let (row, col) = self.to_file(cell);
        let Self::Metres(placement) = self else { return Point::Cell(row, col) };
        let (x, y) = placement.point(row as f64 + 0.5, col as f64 + 0.5);
        Point::Metres(x, y)
    }

    /// The names of a point's two numbers.
    pub fn axes(self) -> [&'static str; 2] {
        if matches!(self, Self::Metres(_)) { ["x", "y"] } else { ["row", "col"] }
    }

    /// A length on the grid, in the file's units.
    pub fn length(self, length: f64) -> f64 {
        match self {
            Self::Cells => length,
            Self::Rooms => length / 2.0,
            Self::Metres(placement) => tidy(length * placement.resolution),
        }
    }

    /// A length in the file's units, on the grid.
    pub(crate) fn grid_length(self, length: f64) -> f64 {
        match self {
            Self::Cells => length,
            Self::Rooms => length * 2.0,
            Self::Metres(placement) => tidy(length / placement.resolution),
        }
    }

    /// A path on the grid, in the file's own cells and length.
    pub fn path(self, path: &Path) -> Path {
        let stride = if self == Self::Rooms { 2 } else { 1 };
        let runs = path.runs().map(|(direction, steps)| (direction, steps / stride));
        Path::from_runs(self.to_file(path.start()), runs, self.length(path.length()))
            .with_reached(path.reached())
    }
}
