//! Pickles. Each is a call of `mazewave._core._restore(version, kind, state)` on plain values.
//!
//! Every later release must open what an earlier one stored. To change a state, raise `VERSION`,
//! keep reading the old one, and add a fixture beside the others in `python/tests/fixtures`.

pub mod grids;
pub mod maze;
pub mod path;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{OrRaise, require};
use crate::{grid::Grid, maze::Maze, path::Path, stack::Stack};

const VERSION: u32 = 1;

pub type Reduced<'py> = (Bound<'py, PyAny>, (u32, &'static str, Bound<'py, PyAny>));
pub type Bytes<'py> = Bound<'py, PyBytes>;

pub fn reduce<'py>(
    py: Python<'py>,
    kind: &'static str,
    state: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    Ok((
        py.import("mazewave._core")?.getattr("_restore")?,
        (VERSION, kind, state.into_bound_py_any(py)?),
    ))
}

/// Opens a pickle.
#[pyfunction]
pub fn _restore(py: Python, version: u32, kind: &str, state: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
    require!(
        version == VERSION,
        PyValueError,
        "this pickle has format {version}, and this mazewave reads format {VERSION}: upgrade mazewave"
    );
    match kind {
        "path" => match state.extract()? {
            (path, None) => Path::from(path::restore(path)).into_py_any(py),
            (path, Some(on_grid)) => {
                Path::through(path::restore(path), path::restore(on_grid), None).into_py_any(py)
            }
        },
        "maze" => Maze::new(py, maze::restore(state.extract()?)?)?.into_py_any(py),
        "stack" => Stack(mazewave::Stack::new(grids::restore(state.extract()?)?).or_raise()?)
            .into_py_any(py),
        _ => Grid::from(grids::restore(state.extract()?)?.remove(0)).into_py_any(py),
    }
}

fn damaged() -> PyErr {
    pyo3::exceptions::PyValueError::new_err("this pickle is damaged")
}
