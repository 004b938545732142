use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::arrays::filled;
use crate::maze::Maze;
use crate::pickle;

/// A route through a grid. It is a sequence of `(row, col)` pairs, both ends included.
#[pyclass(frozen, sequence, module = "mazewave")]
pub struct Path {
    path: mazewave::Path,
    /// For a maze's solution: the path in its grid's terms, and the maze to show it in.
    solution: Option<Box<(mazewave::Path, Option<Py<Maze>>)>>,
}

impl From<mazewave::Path> for Path {
    fn from(path: mazewave::Path) -> Self {
        Self { path, solution: None }
    }
}

impl Path {
    pub fn through(path: mazewave::Path, on_grid: mazewave::Path, maze: Option<Py<Maze>>) -> Self {
        Self { path, solution: Some(Box::new((on_grid, maze))) }
    }

    pub fn on_grid(&self) -> &mazewave::Path {
        self.solution.as_ref().map_or(&self.path, |solution| &solution.0)
    }
}

#[pymethods]
impl Path {
    /// The number of steps, or their cost: an `int` if it is a whole number.
    #[getter]
    fn length<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        number(py, self.path.length())
    }

    /// Every cell, both ends included, as a new `(n, 2)` array of rows and columns.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        filled(py, &[self.__len__(), 2], |numbers: &mut [isize]| {
            let mut pairs = numbers.as_chunks_mut().0.iter_mut();
            self.path.cells().for_each(|(row, col)| {
                pairs.next().into_iter().for_each(|pair| *pair = [row as isize, col as isize])
            });
        })
    }

    /// The steps as letters: `"RDDL"`, or `"R DR D"` if any is diagonal.
    #[getter]
    fn directions(&self) -> String {
        self.path.direction_text()
    }

    /// The first cell.
    #[getter]
    fn start(&self) -> mazewave::Cell {
        self.path.start()
    }

    /// The last cell.
    #[getter]
    fn goal(&self) -> mazewave::Cell {
        self.path.goal()
    }

    /// Whether the path ends on a goal. Only one found with `closest=True` may not.
    #[getter]
    fn reached(&self) -> bool {
        self.path.reached()
    }

    fn __len__(&self) -> usize {
        self.path.steps() + 1
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        // A unit asks for its next cell on every tick, which should not take a list of them all.
        match index.extract().ok().and_then(|index| self.path.cells().nth(index)) {
            Some(cell) => cell.into_bound_py_any(index.py()),
            None => Vec::from_iter(self.path.cells()).into_pyobject(index.py())?.get_item(index),
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.path == other.path
    }

    /// The path in its maze, if it came from `Maze.solve`.
    fn _repr_png_(this: &Bound<Self>) -> PyResult<Option<Vec<u8>>> {
        let maze = this.get().solution.as_ref().and_then(|solution| solution.1.as_ref());
        maze.map(|maze| maze.get().draw(Some(this))?._repr_png_(this.py())).transpose()
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Vec::from_iter(self.path.cells()).into_pyobject(py)?.try_iter()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let short = if self.reached() { "" } else { ", reached=False" };
        Ok(format!(
            "Path(start={:?}, goal={:?}, length={}{short})",
            self.start(),
            self.goal(),
            self.length(py)?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let on_grid = Some(self.on_grid()).filter(|&path| *path != self.path);
        let state = |path| pickle::path::state(py, path);
        pickle::reduce(py, "path", (state(&self.path), on_grid.map(state)))
    }
}

/// A length as Python likes it: whole ones can index and count.
pub fn number(py: Python<'_>, length: f64) -> PyResult<Bound<'_, PyAny>> {
    if length as i64 as f64 == length {
        (length as i64).into_bound_py_any(py)
    } else {
        length.into_bound_py_any(py)
    }
}
