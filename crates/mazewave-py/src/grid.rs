use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazewave::Error;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{self, Array, Keywords, filled};
use crate::batch::Batch;
use crate::cells::Cells;
use crate::errors::OrRaise;
use crate::fields::{output, with_values};
use crate::interrupt::watched;
use crate::path::{Path, number};
use crate::pickle;
use crate::picture::Picture;
use crate::rules::Rules;

/// A rectangle of open cells and walls, with optional costs and a rule for moving.
///
/// Give `walls` or `passable` (any 2-D array; nonzero is true), `costs`, or costs with either. A
/// step pays the cost of the cell it enters, and an infinite cost is a wall. `moves` is "four",
/// "eight" (a diagonal counts 1) or "octile" (it counts the square root of 2). A diagonal needs
/// both cells beside it open under `corners="block"`, one under "cut", and none under "squeeze".
///
/// The input is copied. Threads can share a grid, and searches release the GIL.
#[pyclass(frozen, module = "mazewave")]
pub struct Grid(Mutex<Arc<mazewave::Grid>>);

impl<G: Into<Arc<mazewave::Grid>>> From<G> for Grid {
    fn from(grid: G) -> Self {
        Self(Mutex::new(grid.into()))
    }
}

impl Grid {
    /// The grid as it is now. A search keeps this, so an edit meanwhile goes to a copy.
    pub fn snapshot(&self) -> Arc<mazewave::Grid> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Arc<mazewave::Grid>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn edit(
        &self,
        cell: &Bound<PyAny>,
        change: impl FnOnce(&mut mazewave::Grid, mazewave::Cell) -> Result<(), Error>,
    ) -> PyResult<()> {
        let cell = Cells::one("cell", cell, &self.snapshot())?;
        change(Arc::make_mut(&mut self.lock()), cell).or_raise()
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*, walls=None, passable=None, costs=None, moves="four", corners="block"))]
    fn new<'py>(
        walls: Option<&Bound<'py, PyAny>>,
        passable: Option<&Bound<'py, PyAny>>,
        costs: Option<&Bound<'py, PyAny>>,
        moves: &str,
        corners: &str,
    ) -> PyResult<Self> {
        Ok(Keywords { walls, passable, costs, moves, corners }.grids(2)?.remove(0).into())
    }

    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let grid = self.lock();
        (grid.rows(), grid.cols())
    }

    /// A new boolean array, true at walls.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.snapshot();
        arrays::walls(py, (*grid).as_ref(), &[grid.rows(), grid.cols()])
    }

    /// A new array of what it costs to enter each cell: `inf` at walls.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.snapshot();
        let cols = grid.cols();
        filled(py, &[grid.rows(), cols], |costs: &mut [f64]| {
            costs
                .iter_mut()
                .enumerate()
                .for_each(|(i, cost)| *cost = grid.cost((i / cols, i % cols)));
        })
    }

    /// "four", "eight" or "octile".
    #[getter]
    fn moves(&self) -> &'static str {
        self.lock().moves().name()
    }

    /// "block", "cut" or "squeeze".
    #[getter]
    fn corners(&self) -> &'static str {
        self.lock().corners().name()
    }

    /// A shortest path, or `None`. Several starts or goals mean the nearest pair.
    ///
    /// Nothing longer than `limit` is found. With `closest`, a goal that cannot be reached gives
    /// the path to the reachable cell nearest to it in a straight line, with `reached` false.
    ///
    /// Rules combine freely: `break_walls`, how many wall cells the path may pass through;
    /// `turn_cost`, added for each change of direction; `fewest_turns`, among the shortest paths;
    /// `via`, cells to visit in order; `keys` and `doors`, dicts from a cell to a letter, with
    /// `goal=[]` to collect every key; and `max_states`, past which `TooManyStates` is raised.
    #[pyo3(signature = (start, goal, *, limit=None, closest=false, **rules))]
    fn path(
        &self,
        py: Python,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        limit: Option<f64>,
        closest: bool,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Path>> {
        let grid = self.snapshot();
        let (starts, goals) =
            (Cells::new("start", start, &grid)?, Cells::new("goal", goal, &grid)?);
        let rules = Rules::new(rules, &grid)?;
        let solver = rules.apply(limited(&grid, limit)).closest(closest);
        Ok(py.detach(|| solver.path(&*starts, &*goals)).or_raise()?.map(Path::from))
    }

    /// The length of a shortest path, or `math.inf` if there is none within `limit`.
    #[pyo3(signature = (start, goal, *, limit=None, **rules))]
    fn distance<'py>(
        &self,
        start: &Bound<'py, PyAny>,
        goal: &Bound<PyAny>,
        limit: Option<f64>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, grid) = (start.py(), self.snapshot());
        let (starts, goals) =
            (Cells::new("start", start, &grid)?, Cells::new("goal", goal, &grid)?);
        let rules = Rules::new(rules, &grid)?;
        let length = py
            .detach(|| rules.apply(limited(&grid, limit)).distance(&*starts, &*goals))
            .or_raise()?;
        number(py, length.unwrap_or(f64::INFINITY))
    }

    /// The distance from the nearest source to every cell, as a `(rows, cols)` array.
    ///
    /// Walls, and cells cut off or beyond `limit`, hold `inf`, or an unsigned dtype's largest
    /// value. A distance that would reach that raises `OverflowError`. `dtype` is `float64`
    /// unless `out`, an array to write into, has another.
    #[pyo3(signature = (sources, limit=None, dtype=None, out=None))]
    fn distance_field<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        limit: Option<f64>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Array<'py>> {
        let (py, grid) = (sources.py(), self.snapshot());
        let (sources, solver) = (Cells::new("sources", sources, &grid)?, limited(&grid, limit));
        let out = output(py, &[grid.rows(), grid.cols()], dtype, out)?;
        with_values!(out, values => py.detach(|| solver.distance_field_into(&*sources, values)))
            .or_raise()?;
        Ok(out)
    }

    /// Each cell's next step toward the nearest source, as a `(rows, cols, 2)` `int8` array of
    /// changes in row and column: `(0, 0)` at sources, and where none is within `limit`.
    #[pyo3(signature = (sources, limit=None))]
    fn flow_field<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        limit: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, grid) = (sources.py(), self.snapshot());
        let sources = Cells::new("sources", sources, &grid)?;
        let flow = py.detach(|| limited(&grid, limit).flow_field(&*sources)).or_raise()?;
        filled(py, &[grid.rows(), grid.cols(), 2], |steps| {
            steps.copy_from_slice(flow.offsets().as_flattened())
        })
    }

    /// A `(rows, cols)` array of labels: 0 at walls, then 1, 2, ... for each separate open area.
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.snapshot();
        let labels = py.detach(|| grid.regions()).or_raise()?;
        Ok(labels.into_pyarray(py).reshape([grid.rows(), grid.cols()])?.into_any())
    }

    /// Whether there is a path between two cells.
    fn connected(&self, py: Python, a: &Bound<PyAny>, b: &Bound<PyAny>) -> PyResult<bool> {
        let grid = self.snapshot();
        let (a, b) = (Cells::one("a", a, &grid)?, Cells::one("b", b, &grid)?);
        py.detach(|| grid.connected(a, b)).or_raise()
    }

    /// A new grid, with a wall at every cell whose centre is within `radius` of a wall's centre.
    fn inflate(&self, py: Python, radius: f64) -> PyResult<Self> {
        let grid = self.snapshot();
        Ok(py.detach(|| grid.inflate(radius)).or_raise()?.into())
    }

    /// Walls a cell, or opens it at the cost it last had.
    #[pyo3(signature = (cell, wall=None), text_signature = "($self, cell, wall=True)")]
    fn set_wall(&self, cell: &Bound<PyAny>, wall: Option<&Bound<PyAny>>) -> PyResult<()> {
        let wall = wall.map_or(Ok(true), |wall| wall.is_truthy())?;
        self.edit(cell, |grid, cell| grid.set_wall(cell, wall))
    }

    /// Sets what it costs to enter a cell. `inf` walls it, and any other cost opens it.
    fn set_cost(&self, cell: &Bound<PyAny>, cost: f64) -> PyResult<()> {
        self.edit(cell, |grid, cell| grid.set_cost(cell, cost))
    }

    /// Builds an index that speeds up later queries. Lengths stay the same. An edit drops it, and
    /// so does pickling.
    ///
    /// Every grid learns its regions, so that "no path" is known at once. One without costs, and
    /// four-way or octile with the default corners, also gets shortcuts for paths.
    fn prepare(&self, py: Python) -> PyResult<()> {
        let grid = self.snapshot();
        watched(py, |watcher| grid.prepare_watched(Some(watcher)))
    }

    /// A picture of the grid, with a path or a distance field if given.
    #[pyo3(signature = (overlay=None))]
    fn draw(&self, overlay: Option<&Bound<PyAny>>) -> PyResult<Picture> {
        Picture::new(self.snapshot().into(), overlay)
    }

    /// `draw(overlay).save(file)`.
    #[pyo3(signature = (file, overlay=None))]
    fn save(
        &self,
        py: Python,
        file: std::path::PathBuf,
        overlay: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        self.draw(overlay)?.save(py, file)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.draw(None)?._repr_png_(py)
    }

    /// The distance for each start and goal, as an `(n,)` array: `inf` where there is no path.
    ///
    /// Batches run on every core, or on `threads`. A single start or goal serves every query.
    #[pyo3(signature = (starts, goals, *, limit=None, threads=None, **rules))]
    fn distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<PyAny>,
        limit: Option<f64>,
        threads: Option<i64>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grid = &*self.snapshot();
        Batch::new(grid, grid.solver(), limit, threads)?.distances(starts, goals, rules)
    }

    /// A list with a `Path`, or `None`, for each start and goal. See `distances` and `path`.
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
        let grid = &*self.snapshot();
        Batch::new(grid, grid.solver(), limit, threads)?.paths(starts, goals, closest, rules)
    }

    /// A field for each source, as an `(n, rows, cols)` array. See `distance_field`.
    #[pyo3(signature = (sources, limit=None, dtype=None, out=None, *, threads=None))]
    fn distance_fields<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
        limit: Option<f64>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
        threads: Option<i64>,
    ) -> PyResult<Array<'py>> {
        let grid = &*self.snapshot();
        Batch::new(grid, grid.solver(), limit, threads)?.distance_fields(sources, dtype, out)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.snapshot() == other.snapshot()
    }

    fn __repr__(&self) -> String {
        let grid = self.snapshot();
        format!("Grid(shape={:?}, open={}{})", self.shape(), grid.open_cells(), rules_text(&grid))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "grid", pickle::grids::state(py, (*self.snapshot()).as_ref())?)
    }
}

fn limited(grid: &mazewave::Grid, limit: Option<f64>) -> mazewave::Solver<'_> {
    grid.solver().limit(limit.unwrap_or(f64::INFINITY))
}

/// The end of a repr: the movement, and whether there are costs.
pub fn rules_text(grid: &mazewave::Grid) -> String {
    let mut text = format!(", moves='{}'", grid.moves());
    if grid.moves() != mazewave::Moves::Four {
        text += &format!(", corners='{}'", grid.corners());
    }
    text + if grid.has_costs() { ", costs=..." } else { "" }
}
