//! The three batches, which `Grid` and `Stack` share.

use mazewave::{Grid, Solver};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::Array;
use crate::cells::Cells;
use crate::errors::{OrRaise, count};
use crate::fields::{output, with_values};
use crate::interrupt::watched;
use crate::path::Path;
use crate::rules::Rules;

pub struct Batch<'a, Map> {
    solver: Solver<'a, Map>,
    /// Any of the grids, for their shape.
    grid: &'a Grid,
}

impl<'a, Map: AsRef<[Grid]> + Sync> Batch<'a, Map> {
    pub fn new(
        map: &'a Map,
        solver: Solver<'a, Map>,
        limit: Option<f64>,
        threads: Option<i64>,
    ) -> PyResult<Self> {
        let mut solver = solver.limit(limit.unwrap_or(f64::INFINITY));
        if let Some(threads) = threads {
            solver = solver.threads(count("threads", threads)?);
        }
        Ok(Self { solver, grid: &map.as_ref()[0] })
    }

    pub fn distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<PyAny>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let rules = Rules::new(rules, self.grid)?;
        let (py, solver) = (starts.py(), rules.apply(self.solver));
        let (starts, goals) =
            (Cells::new("starts", starts, self.grid)?, Cells::new("goals", goals, self.grid)?);
        Ok(watched(py, |watcher| solver.watch(watcher).distances(&starts, &goals))?
            .into_pyarray(py)
            .into_any())
    }

    pub fn paths(
        &self,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        closest: bool,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Option<Path>>> {
        let rules = Rules::new(rules, self.grid)?;
        let (py, solver) = (starts.py(), rules.apply(self.solver).closest(closest));
        let (starts, goals) =
            (Cells::new("starts", starts, self.grid)?, Cells::new("goals", goals, self.grid)?);
        let paths = watched(py, |watcher| solver.watch(watcher).paths(&starts, &goals))?;
        Ok(paths.into_iter().map(|path| path.map(Path::from)).collect())
    }

    pub fn distance_fields<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Array<'py>> {
        let (py, solver, sources) =
            (sources.py(), self.solver, Cells::new("sources", sources, self.grid)?);
        let shape = [solver.field_count(&sources).or_raise()?, self.grid.rows(), self.grid.cols()];
        let out = output(py, &shape, dtype, out)?;
        with_values!(out, values => watched(py, |watcher| solver.watch(watcher).distance_fields_into(&sources, values)))?;
        Ok(out)
    }
}
