//! The map: its walls, and the layouts of them that kernels read.

pub(crate) mod blocks;
pub(crate) mod census;
pub(crate) mod costs;
mod edit;
mod inflate;
pub(crate) mod plane;
mod queries;
mod regions;
pub(crate) mod stops;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::bitmap::low_bits;
use crate::error::ensure;
use crate::prepared::Index;
use crate::{Bitmap, Cell, Corners, Direction, Error, Moves};
use blocks::Blocks;
use census::Census;
use costs::Costs;
use plane::Plane;
use stops::Stops;

/// A rectangle of open cells and walls at one bit a cell, with optional costs and the rule for
/// moving between them.
///
/// A grid holds no search state, so threads can share it. Its query methods are shorthands for
/// those of a [`Solver`](crate::Solver), which also takes options.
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
    pub(crate) costs: Costs,
    moves: Moves,
    corners: Corners,
    pub(crate) layouts: Layouts,
}

/// Other arrangements of the walls, each made when a kernel first asks for it.
#[derive(Clone, Default)]
pub(crate) struct Layouts {
    blocks: OnceLock<Blocks>,
    stops: OnceLock<Box<Stops>>,
    /// Made only when the user asks.
    pub index: OnceLock<Arc<Index>>,
}

impl Grid {
    /// The most rows, and the most columns, that a grid can have.
    pub const MAX_SIDE: usize = u32::MAX as usize;

    /// A grid with a wall at each set bit.
    pub fn new(walls: &Bitmap) -> Result<Self, Error> {
        Self::check_shape(walls.rows(), walls.cols())?;
        let plane = Plane::from_walls(walls)?;
        let (costs, moves, corners, layouts) = Default::default();
        Ok(Self { census: Census::of(&plane), plane, costs, moves, corners, layouts })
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

    /// Which steps there are.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// What a diagonal step needs of the cells beside it.
    #[inline]
    pub fn corners(&self) -> Corners {
        self.corners
    }

    /// Whether any open cell costs other than 1.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.costs.uneven > 0
    }

    /// Whether every length on this grid is a whole number.
    pub fn has_whole_lengths(&self) -> bool {
        self.moves != Moves::Octile && self.costs.fractional == 0
    }

    /// What it costs to enter a cell: infinity for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        if self.is_wall(cell) { f64::INFINITY } else { self.costs.get(self.index(cell)) }
    }

    /// The costs row by row, if any were given. A wall has the cost that it would open at.
    pub fn costs(&self) -> Option<impl Iterator<Item = f64> + Clone> {
        self.costs.are_stored().then(|| (0..self.area()).map(|index| self.costs.get(index)))
    }

    /// What one step from a cell adds to a path's length, if the step is allowed.
    #[inline]
    pub fn step_cost(&self, from: Cell, direction: Direction) -> Option<f64> {
        let to = direction.advance(from, 1);
        let mut cost = self.cost(to);
        if direction.is_diagonal() {
            let sides = [(from.0, to.1), (to.0, from.1)].map(|side| u32::from(!self.is_wall(side)));
            if self.moves == Moves::Four || self.corners.allow(sides[0], sides[1]) == 0 {
                return None;
            }
            cost *= self.moves.diagonal();
        }
        cost.is_finite().then_some(cost)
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

    pub(crate) fn check_shape(rows: usize, cols: usize) -> Result<(), Error> {
        ensure!(
            rows.min(cols) > 0 && rows.max(cols) <= Self::MAX_SIDE,
            "a grid needs from 1 to {} rows and columns, not {rows}×{cols}",
            Self::MAX_SIDE
        );
        Ok(())
    }

    #[inline]
    pub(crate) fn contains(&self, (row, col): Cell) -> bool {
        row < self.rows() && col < self.cols()
    }

    /// A cell's place when counted row by row.
    #[inline(always)]
    pub(crate) fn index(&self, (row, col): Cell) -> usize {
        row * self.cols() + col
    }

    /// Whether some step is diagonal. Corners block them all where no 2×2 square is open.
    #[inline]
    pub(crate) fn has_diagonals(&self) -> bool {
        self.moves != Moves::Four && (self.corners != Corners::Block || self.census.squares > 0)
    }

    /// Whether every step costs 1, or √2 for a diagonal with both its sides open.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        !self.has_costs()
            && (!self.has_diagonals()
                || (self.moves, self.corners) == (Moves::Octile, Corners::Block))
    }

    /// The number of cells, walls included.
    #[inline]
    pub(crate) fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) fn stops(&self) -> Result<&Stops, Error> {
        Ok(on_first_use(&self.layouts.stops, || Stops::of(&self.plane, self.moves).map(Box::new))?)
    }

    pub(crate) fn blocks(&self) -> Result<&Blocks, Error> {
        on_first_use(&self.layouts.blocks, || Blocks::of(&self.plane))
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
        let cells = (0..self.rows()).flat_map(|row| (0..self.cols()).map(move |col| (row, col)));
        let costs = |grid| cells.clone().map(move |cell| Self::cost(grid, cell));
        (self.moves, self.corners, &self.plane) == (other.moves, other.corners, &other.plane)
            && (!self.has_costs() && !other.has_costs() || costs(self).eq(costs(other)))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("open_cells", &self.open_cells())
            .field("moves", &self.moves)
            .field("corners", &self.corners)
            .field("has_costs", &self.has_costs())
            .finish()
    }
}
