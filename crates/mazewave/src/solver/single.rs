//! One question at a time.

use std::borrow::Cow;

use super::{Options, Solver, closest};
use crate::error::ensure;
use crate::kernel::{self, Query};
use crate::{Cell, Cells, Distance, Error, Field, FlowField, Path, memory};

impl Solver<'_> {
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
        let mut values = memory::zeroed(self.map.rows(), self.map.cols())?;
        self.distance_field_into(sources, &mut values)?;
        Ok(Field { cols: self.map.cols(), values })
    }

    /// Writes [`Solver::distance_field`] row by row into `out`, which saves allocating it.
    ///
    /// After an overflow, `out` may be partly written.
    pub fn distance_field_into<T: Distance>(
        &self,
        sources: impl Cells,
        out: &mut [T],
    ) -> Result<(), Error> {
        let area = self.map.area();
        ensure!(out.len() == area, "the buffer holds {} values for {area} cells", out.len());
        ensure!(
            !T::WHOLE || self.map.has_whole_lengths(),
            "{} cannot hold this grid's distances, which are not whole numbers",
            T::NAME
        );
        kernel::field(&self.field_query(sources.as_cells())?, out)
    }

    /// Each cell's next step on a shortest path to the nearest source.
    pub fn flow_field(&self, sources: impl Cells) -> Result<FlowField, Error> {
        let query = self.field_query(sources.as_cells())?;
        let mut distances = memory::zeroed(self.map.rows(), self.map.cols())?;
        kernel::field(&Query { inward: self.map.has_costs(), ..query }, &mut distances)?;
        FlowField::down(self.map, &distances, query.level)
    }

    fn search(&self, starts: &[Cell], goals: &[Cell], trace: bool) -> Result<Option<Path>, Error> {
        ensure!(!starts.is_empty(), "a path needs at least one start");
        let Options { rules, closest, .. } = &self.options;
        ensure!(!goals.is_empty() || rules.keys.is_some(), "a path needs at least one goal");
        let (open_starts, open_goals) = (self.open_ends(starts)?, self.open_ends(goals)?);
        let query = self.query(&open_starts, &open_goals, trace)?;
        if let Some(rule) = rules.any() {
            ensure!(!closest, "closest cannot be combined with {rule}");
            rules.check(&query)?;
            let is_sealed = open_starts.is_empty() || open_goals.is_empty() && !goals.is_empty();
            return if is_sealed { Ok(None) } else { rules.path(&query) };
        }
        if open_starts.is_empty() {
            return Ok(None);
        }
        let found = if open_goals.is_empty() { None } else { kernel::path(&query)? };
        match found {
            None if *closest => closest::path(query, goals),
            found => Ok(found),
        }
    }

    fn open_ends<'c>(&self, cells: &'c [Cell]) -> Result<Cow<'c, [Cell]>, Error> {
        if !cells.iter().any(|&cell| self.map.is_wall(cell)) {
            return Ok(cells.into());
        }
        cells.iter().try_for_each(|&cell| self.map.check(cell))?;
        Ok(cells.iter().copied().filter(|&cell| !self.map.is_wall(cell)).collect())
    }

    fn field_query<'q>(&'q self, sources: &'q [Cell]) -> Result<Query<'q>, Error> {
        ensure!(!sources.is_empty(), "a field needs at least one source");
        ensure!(
            !self.options.closest,
            "closest is for paths: a field has no goal to come close to"
        );
        if let Some(rule) = self.options.rules.any() {
            return Err(Error::Invalid(format!("a field cannot be combined with {rule}")));
        }
        for &source in sources {
            self.map.check(source)?;
            if self.map.is_wall(source) {
                return Err(Error::SourceOnWall(source));
            }
        }
        self.query(sources, &[], false)
    }

    fn query<'q>(
        &'q self,
        starts: &'q [Cell],
        goals: &'q [Cell],
        trace: bool,
    ) -> Result<Query<'q>, Error> {
        let (grid, Options { limit, forced, level, .. }) = (self.map, self.options);
        ensure!(limit >= 0.0, "the limit must be 0 or more, not {limit}");
        // A length that was summed in another order may differ from the limit in its last bits.
        let limit = if grid.has_whole_lengths() { limit } else { limit * (1.0 + 1e-11) };
        Ok(Query { grid, starts, goals, limit, trace, inward: false, forced, level })
    }
}
