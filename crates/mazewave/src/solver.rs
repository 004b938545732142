use std::borrow::Cow;

use fearless_simd::Level;

use crate::error::ensure;
use crate::kernel::{self, Query};
use crate::{Cell, Cells, Distance, Error, Field, Grid, Kernel, Path, memory};

/// Answers questions about one [`Grid`], with options.
///
/// A solver is cheap to make and can be reused. Its buffers belong to the calling thread, which
/// keeps them between queries and clears only what the last one touched.
///
/// ```
/// let grid = mazewave::Grid::from_fn(1, 5, |_| false)?;
/// let nearby = grid.solver().limit(2.0);
/// assert_eq!(nearby.distance((0, 0), (0, 2))?, Some(2.0));
/// assert_eq!(nearby.distance((0, 0), (0, 3))?, None);
///
/// let mut field = [0u8; 5];
/// nearby.distance_field_into((0, 0), &mut field)?;
/// assert_eq!(field, [0, 1, 2, u8::MAX, u8::MAX]);
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    grid: &'a Grid,
    limit: f64,
    forced: Option<Kernel>,
    pub(crate) level: Level,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        Self { grid, limit: f64::INFINITY, forced: None, level: Level::new() }
    }

    /// Searches no farther than `limit`: whatever lies beyond it counts as unreachable.
    #[must_use]
    pub fn limit(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    /// Uses one kernel wherever it can answer, for tests and benchmarks.
    #[doc(hidden)]
    #[must_use]
    pub fn force(self, kernel: Kernel) -> Self {
        Self { forced: Some(kernel), ..self }
    }

    /// A shortest path between the nearest pair of a start and a goal, or `None` if there is none.
    ///
    /// Ends on walls cannot be reached. Ends outside the grid are an error. The same question gets
    /// the same path on every run and CPU.
    pub fn path(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<Path>, Error> {
        self.search(starts.as_cells(), goals.as_cells(), true)
    }

    /// The length of [`Solver::path`], found without tracing it.
    pub fn distance(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<f64>, Error> {
        let found = self.search(starts.as_cells(), goals.as_cells(), false)?;
        Ok(found.map(|path| path.length()))
    }

    /// The distance from the nearest source to every cell.
    ///
    /// A source on a wall is an error, and so is a distance that does not fit `T`.
    pub fn distance_field<T: Distance>(&self, sources: impl Cells) -> Result<Field<T>, Error> {
        let mut values = memory::zeroed(self.grid.rows(), self.grid.cols())?;
        self.distance_field_into(sources, &mut values)?;
        Ok(Field { cols: self.grid.cols(), values })
    }

    /// Writes [`Solver::distance_field`] row by row into `out`, which saves allocating it.
    pub fn distance_field_into<T: Distance>(
        &self,
        sources: impl Cells,
        out: &mut [T],
    ) -> Result<(), Error> {
        let (sources, area) = (sources.as_cells(), self.grid.area());
        ensure!(out.len() == area, "the buffer holds {} values for {area} cells", out.len());
        ensure!(!sources.is_empty(), "a field needs at least one source");
        for &source in sources {
            self.grid.check(source)?;
            if self.grid.is_wall(source) {
                return Err(Error::SourceOnWall(source));
            }
        }
        kernel::field(&self.query(sources, &[], false)?, out)
    }

    fn search(&self, starts: &[Cell], goals: &[Cell], trace: bool) -> Result<Option<Path>, Error> {
        ensure!(!starts.is_empty(), "a path needs at least one start");
        ensure!(!goals.is_empty(), "a path needs at least one goal");
        let (starts, goals) = (self.open_ends(starts)?, self.open_ends(goals)?);
        let query = self.query(&starts, &goals, trace)?;
        if starts.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        kernel::path(&query)
    }

    fn open_ends<'c>(&self, cells: &'c [Cell]) -> Result<Cow<'c, [Cell]>, Error> {
        if !cells.iter().any(|&cell| self.grid.is_wall(cell)) {
            return Ok(cells.into());
        }
        cells.iter().try_for_each(|&cell| self.grid.check(cell))?;
        Ok(cells.iter().copied().filter(|&cell| !self.grid.is_wall(cell)).collect())
    }

    fn query<'q>(
        &'q self,
        starts: &'q [Cell],
        goals: &'q [Cell],
        trace: bool,
    ) -> Result<Query<'q>, Error> {
        let Self { grid, limit, forced, level } = *self;
        ensure!(limit >= 0.0, "the limit must be 0 or more, not {limit}");
        Ok(Query { grid, starts, goals, limit, trace, forced, level })
    }
}
