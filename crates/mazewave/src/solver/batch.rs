//! Many questions at once, on every core.

use super::Solver;
use crate::error::ensure;
use crate::{Cell, Distance, Error, Grid, Path, memory, parallel};

/// In a batch, query `i` takes item `i` of each list, and of the stack's grids. A list of one item
/// serves every query. Answers come in order, and do not depend on the number of threads.
impl<Map: AsRef<[Grid]> + Sync> Solver<'_, Map> {
    /// A shortest path, or `None`, for each start and goal.
    pub fn paths(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<Option<Path>>, Error> {
        let (count, mut paths) = (self.count(&[("starts", starts), ("goals", goals)])?, Vec::new());
        memory::reserve(&mut paths, count)?;
        paths.resize(count, None);
        self.for_each(&mut paths, 1, |solver, i, out| {
            out[0] = solver.path(nth(starts, i), nth(goals, i))?;
            Ok(())
        })?;
        Ok(paths)
    }

    /// The distance for each start and goal: infinity where there is no path.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(1, 4, |cell| cell == (0, 2))?;
    /// let lengths = grid.solver().threads(2).distances(&[(0, 0)], &[(0, 1), (0, 3)])?;
    /// assert_eq!(lengths, [1.0, f64::INFINITY]);
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn distances(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>, Error> {
        let mut lengths = memory::zeroed(1, self.count(&[("starts", starts), ("goals", goals)])?)?;
        self.for_each(&mut lengths, 1, |solver, i, out| {
            out[0] = solver.distance(nth(starts, i), nth(goals, i))?.unwrap_or(f64::INFINITY);
            Ok(())
        })?;
        Ok(lengths)
    }

    /// The distance field of each source, one after another, each row by row.
    pub fn distance_fields<T: Distance>(&self, sources: &[Cell]) -> Result<Vec<T>, Error> {
        let mut fields = memory::zeroed(self.field_count(sources)?, self.map.as_ref()[0].area())?;
        self.distance_fields_into(sources, &mut fields)?;
        Ok(fields)
    }

    /// Writes [`Solver::distance_fields`] into `out`, which saves allocating it.
    pub fn distance_fields_into<T: Distance>(
        &self,
        sources: &[Cell],
        out: &mut [T],
    ) -> Result<(), Error> {
        let (count, area, len) =
            (self.field_count(sources)?, self.map.as_ref()[0].area(), out.len());
        ensure!(
            count.checked_mul(area) == Some(len),
            "the buffer holds {len} values for {count} fields of {area} cells"
        );
        self.for_each(out, area, |solver, i, out| solver.distance_field_into(nth(sources, i), out))
    }

    /// How many fields [`Solver::distance_fields`] makes of these sources.
    pub fn field_count(&self, sources: &[Cell]) -> Result<usize, Error> {
        self.count(&[("sources", sources)])
    }

    fn count(&self, lists: &[(&str, &[Cell])]) -> Result<usize, Error> {
        let (mut known, mut count) = ("grids", self.map.as_ref().len());
        for (name, len) in
            lists.iter().map(|(name, cells)| (*name, cells.len())).filter(|list| list.1 != 1)
        {
            ensure!(count == 1 || count == len, "there are {count} {known} but {len} {name}");
            (known, count) = (name, len);
        }
        Ok(count)
    }

    fn for_each<T: Send>(
        &self,
        out: &mut [T],
        width: usize,
        work: impl Fn(Solver, usize, &mut [T]) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let (grids, options) = (self.map.as_ref(), self.options);
        let work =
            |i, out: &mut [T]| work(Solver { map: nth(grids, i), options, watcher: None }, i, out);
        parallel::for_each(out, width, options.threads, self.watcher, &work)
    }
}

fn nth<T>(items: &[T], index: usize) -> &T {
    &items[if items.len() == 1 { 0 } else { index }]
}
