use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::arrays::filled;
use crate::pickle;

/// A route through a grid. `len(path)` counts its cells, and iterating gives `(row, col)` pairs.
#[pyclass(frozen, eq, module = "mazewave")]
#[derive(PartialEq)]
pub struct Path(pub mazewave::Path);

#[pymethods]
impl Path {
    /// The number of steps, or their cost: an `int` if it is a whole number.
    #[getter]
    fn length<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        number(py, self.0.length())
    }

    /// Every cell, both ends included, as a new `(n, 2)` array of rows and columns.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        filled(py, &[self.__len__(), 2], |numbers: &mut [isize]| {
            let mut pairs = numbers.as_chunks_mut().0.iter_mut();
            self.0.cells().for_each(|(row, col)| {
                pairs.next().into_iter().for_each(|pair| *pair = [row as isize, col as isize])
            });
        })
    }

    /// The steps as letters: `"RDDL"`, or `"R DR D"` if any is diagonal.
    #[getter]
    fn directions(&self) -> String {
        self.0.direction_text()
    }

    /// The first cell.
    #[getter]
    fn start(&self) -> mazewave::Cell {
        self.0.start()
    }

    /// The last cell.
    #[getter]
    fn goal(&self) -> mazewave::Cell {
        self.0.goal()
    }

    /// Whether the path ends on a goal. Only one found with `closest=True` may not.
    #[getter]
    fn reached(&self) -> bool {
        self.0.reached()
    }

    fn __len__(&self) -> usize {
        self.0.steps() + 1
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Vec::from_iter(self.0.cells()).into_pyobject(py)?.try_iter()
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
        pickle::reduce(py, "path", pickle::path_state(py, &self.0))
    }
}

/// A length as Python likes it: whole ones can index and count.
pub fn number(py: Python<'_>, length: f64) -> PyResult<Bound<'_, PyAny>> {
    use pyo3::IntoPyObjectExt;
    if length as i64 as f64 == length {
        (length as i64).into_bound_py_any(py)
    } else {
        length.into_bound_py_any(py)
    }
}
