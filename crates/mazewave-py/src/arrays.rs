//! NumPy arrays of any dtype and layout to grids, and back. NumPy itself does the casting.

use mazewave::{Bitmap, Corners, Error, Grid, Moves};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::{OrRaise, exception, require};

pub type Array<'py> = Bound<'py, PyUntypedArray>;

pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

pub fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    Ok(numpy(value.py())?.call_method1(intern!(value.py(), "asarray"), (value,))?.cast_into()?)
}

/// The array as aligned `T`s, row by row: itself if it is so already.
pub fn contiguous<'py, T: Element>(
    array: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let py = array.py();
    let mut array: Array = numpy(py)?
        .call_method1(intern!(py, "ascontiguousarray"), (array, numpy::dtype::<T>(py)))?
        .cast_into()?;
    if !array.is_aligned() {
        array = array.call_method0("copy")?.cast_into()?;
    }
    Ok(array.into_any().cast_into()?)
}

/// A new array that `fill` writes whole. NumPy allocates it, and raises if it cannot.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyAny>> {
    let array = empty(py, shape, numpy::dtype::<T>(py).as_any())?.into_any();
    fill(array.cast::<PyArrayDyn<T>>()?.try_readwrite()?.as_slice_mut()?);
    Ok(array)
}

pub fn empty<'py>(
    py: Python<'py>,
    shape: &[usize],
    dtype: &Bound<'py, PyAny>,
) -> PyResult<Array<'py>> {
    let fits = shape
        .iter()
        .try_fold(16isize, |bytes, &side| bytes.checked_mul(side.try_into().ok()?))
        .is_some();
    require!(
        fits,
        PyMemoryError,
        "a result of shape {} is too large for memory",
        shape_text(shape)
    );
    Ok(numpy(py)?
        .call_method1(intern!(py, "empty"), (PyTuple::new(py, shape)?, dtype))?
        .cast_into()?)
}

pub fn shape_text(shape: &[usize]) -> String {
    let sides = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    format!("({sides}{})", if shape.len() == 1 { "," } else { "" })
}

/// The keywords that `Grid` and `Stack` share.
pub struct Keywords<'a, 'py> {
    pub walls: Option<&'a Bound<'py, PyAny>>,
    pub passable: Option<&'a Bound<'py, PyAny>>,
    pub costs: Option<&'a Bound<'py, PyAny>>,
    pub moves: &'a str,
    pub corners: &'a str,
}

impl Keywords<'_, '_> {
    /// A grid for each of the arrays' last two axes. They must have `dimensions` axes.
    pub fn grids(self, dimensions: usize) -> PyResult<Vec<Grid>> {
        let (moves, corners) = movement(self.moves, self.corners)?;
        require!(
            self.walls.is_none() || self.passable.is_none(),
            PyTypeError,
            "give walls= or passable=, not both"
        );
        let name = if self.walls.is_some() { "walls" } else { "passable" };
        let mask =
            self.walls.or(self.passable).map(|mask| numeric(name, mask, dimensions)).transpose()?;
        let costs = self.costs.map(|costs| numeric("costs", costs, dimensions)).transpose()?;
        let Some(shape) = mask.as_ref().or(costs.as_ref()).map(|array| array.shape()) else {
            return Err(pyo3::exceptions::PyTypeError::new_err("give walls=, passable= or costs="));
        };
        if let Some(other) = costs.as_ref().map(|costs| costs.shape()) {
            require!(
                other == shape,
                PyValueError,
                "costs has shape {}, but {name} has {}",
                shape_text(other),
                shape_text(shape)
            );
        }
        let (rows, cols) = (shape[dimensions - 2], shape[dimensions - 1]);

        let mask = mask
            .as_ref()
            .map(|mask| PyResult::Ok(bytes(name, mask)?.try_readonly()?))
            .transpose()?;
        let costs = costs
            .as_ref()
            .map(|costs| PyResult::Ok(contiguous::<f64>(costs)?.try_readonly()?))
            .transpose()?;
        let mask = mask.as_ref().map(|mask| mask.as_slice()).transpose()?;
        let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?;
        let grid = |index: usize| {
            let cells = index * rows * cols..(index + 1) * rows * cols;
            let mut walls = match mask {
                Some(mask) => Bitmap::from_bytes(rows, cols, &mask[cells.clone()])?,
                None => Bitmap::new(rows, cols)?,
            };
            if self.passable.is_some() {
                walls.invert();
            }
            let grid = Grid::new(&walls)?.with_moves(moves, corners)?;
            match costs {
                Some(costs) => grid.with_costs(costs[cells].iter().copied()),
                None => Ok(grid),
            }
        };
        if dimensions == 2 {
            return Ok(vec![grid(0).or_raise()?]);
        }
        let mut grids = Vec::new();
        require!(
            grids.try_reserve_exact(shape[0]).is_ok(),
            PyMemoryError,
            "no memory for {} mazes",
            shape[0]
        );
        for index in 0..shape[0] {
            grids.push(
                grid(index)
                    .map_err(|error: Error| exception(&error, format!("maze {index}: {error}")))?,
            );
        }
        Ok(grids)
    }
}

pub fn movement(moves: &str, corners: &str) -> PyResult<(Moves, Corners)> {
    Ok((moves.parse::<Moves>().or_raise()?, corners.parse::<Corners>().or_raise()?))
}

fn numeric<'py>(name: &str, value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Array<'py>> {
    let array = as_array(value)?;
    // NumPy drops a mask without a word, and what lies under one is arbitrary.
    if !array.is(value) && value.hasattr(intern!(value.py(), "fill_value"))? {
        let is_masked = numpy(value.py())?.getattr("ma")?.call_method1("is_masked", (value,))?;
        require!(
            !is_masked.is_truthy()?,
            PyValueError,
            "{name} has masked cells: say what they are with .filled(...)"
        );
    }
    let (dtype, shape) = (array.dtype(), array.shape());
    require!(
        b"biuf".contains(&dtype.kind()),
        PyTypeError,
        "{name} must hold booleans or numbers, not {dtype}"
    );
    require!(
        shape.len() == dimensions && !shape.contains(&0),
        PyValueError,
        "{name} must have shape {}, with no side 0, not {}",
        if dimensions == 2 { "(rows, cols)" } else { "(n, rows, cols)" },
        shape_text(shape)
    );
    Ok(array)
}

/// A byte for each value, zero exactly where the value is.
fn bytes<'py>(name: &str, array: &Array<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let (py, mut array) = (array.py(), array.clone().into_any());
    let dtype = array.cast::<PyUntypedArray>()?.dtype();
    if dtype.kind() == b'f' {
        let is_nan = numpy(py)?.call_method1("isnan", (&array,))?;
        if is_nan.call_method0("any")?.is_truthy()? {
            let place: Vec<usize> =
                numpy(py)?.call_method1("argwhere", (is_nan,))?.get_item(0)?.extract()?;
            require!(false, PyValueError, "{name} holds NaN at {}", shape_text(&place));
        }
    }
    if dtype.itemsize() > 1 {
        array = array.rich_compare(0, pyo3::basic::CompareOp::Ne)?;
    }
    contiguous(&array.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?)
}

/// The walls of some grids as booleans, in an array of `shape`.
pub fn walls<'py>(py: Python<'py>, grids: &[Grid], shape: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    filled(py, shape, |cells: &mut [bool]| {
        let rows = grids.iter().flat_map(|grid| (0..grid.rows()).map(|row| grid.wall_words(row)));
        for (cells, words) in cells.chunks_mut(grids[0].cols()).zip(rows) {
            for (cells, word) in cells.chunks_mut(64).zip(words) {
                cells.iter_mut().enumerate().for_each(|(bit, cell)| *cell = word >> bit & 1 == 1);
            }
        }
    })
}
