//! The map: its walls, and the layouts of them that kernels read.

pub(crate) mod blocks;
pub(crate) mod census;
pub(crate) mod plane;
mod regions;

use std::fmt;
use std::sync::OnceLock;

use crate::bitmap::low_bits;
use crate::error::ensure;
use crate::{Bitmap, Cell, Cells, Distance, Error, Field, Path, Solver};
use blocks::Blocks;
use census::Census;
use plane::Plane;

/// A rectangle of open cells and walls, at one bit a cell.
///
/// A grid holds no search state, so threads can share it. Its query methods are shorthands for
/// those of a [`Solver`], which also takes options.
///
/// ```
/// use mazewave::Grid;
///
/// let grid = Grid::from_fn(3, 3, |cell| cell == (1, 1))?;
/// assert_eq!(grid.distance((1, 0), (1, 2))?, Some(4.0));
/// // Several starts or goals mean the nearest pair.
/// assert_eq!(grid.distance((1, 0), [(1, 2), (0, 0)])?, Some(1.0));
/// // A wall cannot be reached.
/// assert_eq!(grid.distance((1, 0), (1, 1))?, None);
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) plane: Plane,
    pub(crate) census: Census,
    blocks: OnceLock<Blocks>,
}

impl Grid {
    /// The most rows, and the most columns, that a grid can have.
    pub const MAX_SIDE: usize = u32::MAX as usize;

    /// A grid with a wall at each set bit.
    pub fn new(walls: &Bitmap) -> Result<Self, Error> {
        let (rows, cols) = (walls.rows(), walls.cols());
        ensure!(
            rows.min(cols) > 0 && rows.max(cols) <= Self::MAX_SIDE,
            "a grid needs from 1 to {} rows and columns, not {rows}×{cols}",
            Self::MAX_SIDE
        );
        let plane = Plane::from_walls(walls)?;
        Ok(Self { census: Census::of(&plane), plane, blocks: OnceLock::new() })
    }

    /// A grid with a wall wherever `is_wall` says so.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        is_wall: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        Self::new(&Bitmap::from_fn(rows, cols, is_wall)?)
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.plane.rows
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> usize {
        self.plane.cols
    }

    /// The number of cells that are not walls.
    pub fn open_cells(&self) -> usize {
        self.census.open
    }

    /// Whether a cell is a wall. Everything outside the grid is.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !(self.contains(cell) && self.plane.get(self.plane.spot(cell)))
    }

    /// A copy of the walls.
    pub fn walls(&self) -> Result<Bitmap, Error> {
        let mut walls = Bitmap::new(self.rows(), self.cols())?;
        for row in 0..self.rows() {
            walls
                .row_mut(row)
                .iter_mut()
                .zip(self.wall_words(row))
                .for_each(|(to, word)| *to = word);
        }
        Ok(walls)
    }

    /// The walls of one row, packed as in a [`Bitmap`]. Panics if there is no such row.
    pub fn wall_words(&self, row: usize) -> impl Iterator<Item = u64> {
        assert!(row < self.rows(), "row {row} is outside the grid");
        self.plane
            .row(row)
            .enumerate()
            .map(|(index, open)| !open & low_bits(self.cols() - index * 64))
    }

    /// Refuses a cell outside the grid, with [`Error::Outside`].
    #[inline]
    pub fn check(&self, cell: Cell) -> Result<(), Error> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(Error::Outside { cell, rows: self.rows(), cols: self.cols() })
        }
    }

    /// A solver for this grid, to set options on or to ask many questions.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self)
    }

    /// A shortest path between the nearest pair of a start and a goal; see [`Solver::path`].
    pub fn path(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<Path>, Error> {
        self.solver().path(starts, goals)
    }

    /// The length of a shortest path; see [`Solver::distance`].
    pub fn distance(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<f64>, Error> {
        self.solver().distance(starts, goals)
    }

    /// The distance from the nearest source to every cell; see [`Solver::distance_field`].
    pub fn distance_field<T: Distance>(&self, sources: impl Cells) -> Result<Field<T>, Error> {
        self.solver().distance_field(sources)
    }

    #[inline]
    pub(crate) fn contains(&self, (row, col): Cell) -> bool {
        row < self.rows() && col < self.cols()
    }

    /// The number of cells, walls included.
    #[inline]
    pub(crate) fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) fn blocks(&self) -> Result<&Blocks, Error> {
        on_first_use(&self.blocks, || Blocks::of(&self.plane))
    }
}

fn on_first_use<T>(
    layout: &OnceLock<T>,
    build: impl FnOnce() -> Result<T, Error>,
) -> Result<&T, Error> {
    match layout.get() {
        Some(built) => Ok(built),
        None => build().map(|built| layout.get_or_init(|| built)),
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.plane == other.plane
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("open_cells", &self.open_cells())
            .finish()
    }
}
