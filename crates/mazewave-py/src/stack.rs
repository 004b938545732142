use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{self, Array, Keywords};
use crate::batch::Batch;
use crate::errors::{self, OrRaise, require};
use crate::grid::{Grid, rules_text};
use crate::interrupt::watched;
use crate::path::Path;
use crate::pickle;
use crate::sources::generator;

/// Many mazes of one shape, from `(n, rows, cols)` arrays, with the keywords of `Grid`.
///
/// Its batches ask one question of each maze. A single start, goal or source serves them all.
#[pyclass(frozen, eq, module = "mazewave")]
#[derive(PartialEq)]
pub struct Stack(pub mazewave::Stack);

#[pymethods]
impl Stack {
    #[new]
    #[pyo3(signature = (*, walls=None, passable=None, costs=None, moves="four", corners="block"))]
    fn new<'py>(
        walls: Option<&Bound<'py, PyAny>>,
        passable: Option<&Bound<'py, PyAny>>,
        costs: Option<&Bound<'py, PyAny>>,
        moves: &str,
        corners: &str,
    ) -> PyResult<Self> {
        mazewave::Stack::new(Keywords { walls, passable, costs, moves, corners }.grids(3)?)
            .or_raise()
            .map(Self)
    }

    /// `count` random mazes, made on every core. The first is the one that `generate` makes.
    ///
    /// Corridor mazes run from `(0, 1)` to `(rows - 1, cols - 2)`, obstacles from corner to corner.
    #[staticmethod]
    #[pyo3(signature = (count, rows, cols, algorithm="depth-first", seed=None, *, loops=0.0, density=None))]
    fn generate(
        py: Python,
        count: i64,
        rows: i64,
        cols: i64,
        algorithm: &str,
        seed: Option<u64>,
        loops: f64,
        density: Option<f64>,
    ) -> PyResult<Self> {
        let (count, generator) = (
            errors::count("count", count)?,
            generator(rows, cols, algorithm, seed, loops, density)?,
        );
        watched(py, |watcher| generator.stack(count, Some(watcher))).map(Self)
    }

    /// `(n, rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        let grids = self.0.grids();
        (grids.len(), grids[0].rows(), grids[0].cols())
    }

    /// A new boolean array, true at walls.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::walls(py, self.0.grids(), &<[usize; 3]>::from(self.shape()))
    }

    /// The distance in each maze, as an `(n,)` array. See `Grid.distances`.
    #[pyo3(signature = (starts, goals, *, limit=None, threads=None, **rules))]
    fn distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<PyAny>,
        limit: Option<f64>,
        threads: Option<i64>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Batch::new(&self.0, self.0.solver(), limit, threads)?.distances(starts, goals, rules)
    }

    /// A list with a `Path`, or `None`, for each maze. See `Grid.paths`.
    #[pyo3(signature = (starts, goals, *, limit=None, closest=false, threads=None, **rules))]
    fn paths(
        &self,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        limit: Option<f64>,
        closest: bool,
        threads: Option<i64>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Option<Path>>> {
        Batch::new(&self.0, self.0.solver(), limit, threads)?.paths(starts, goals, closest, rules)
    }

    /// A field in each maze, as an `(n, rows, cols)` array. See `Grid.distance_field`.
    #[pyo3(signature = (sources, limit=None, dtype=None, out=None, *, threads=None))]
    fn distance_fields<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        limit: Option<f64>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
        threads: Option<i64>,
    ) -> PyResult<Array<'py>> {
        Batch::new(&self.0, self.0.solver(), limit, threads)?.distance_fields(sources, dtype, out)
    }

    fn __len__(&self) -> usize {
        self.0.grids().len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Grid> {
        let len = self.__len__() as isize;
        require!(
            (-len..len).contains(&index),
            PyIndexError,
            "there is no maze {index} in a stack of {len}"
        );
        Ok(self.0.grids()[index.rem_euclid(len) as usize].clone().into())
    }

    fn __repr__(&self) -> String {
        format!("Stack(shape={:?}{})", self.shape(), rules_text(&self.0.grids()[0]))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "stack", pickle::grids::state(py, self.0.grids())?)
    }
}
