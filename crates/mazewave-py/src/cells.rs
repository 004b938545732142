//! Cells, as Python programs spell them.

use mazewave::Cell;
use numpy::PyArrayDyn;
use numpy::prelude::*;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyList, PySet, PyTuple};

use crate::arrays::{as_array, contiguous, numpy, shape_text};
use crate::errors::require;

/// One `(row, col)` pair, or any sequence, array or boolean mask of them.
pub enum Cells {
    One(Cell),
    Many(Vec<Cell>),
}

impl std::ops::Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Many(cells) => cells,
        }
    }
}

impl Cells {
    /// `grid` gives the shape that a mask must have.
    #[inline]
    pub fn new(name: &str, value: &Bound<PyAny>, grid: &mazewave::Grid) -> PyResult<Self> {
        if let Ok(pair) = value.cast::<PyTuple>()
            && pair.len() == 2
            && let Ok(row) = pair.get_borrowed_item(0)?.extract()
            && let Ok(col) = pair.get_borrowed_item(1)?.extract()
        {
            return cell(row, col).map(Self::One);
        }
        Self::from_array(name, value, grid)
    }

    pub fn one(name: &str, value: &Bound<PyAny>, grid: &mazewave::Grid) -> PyResult<Cell> {
        let cells = Self::new(name, value, grid)?;
        require!(
            matches!(cells, Self::One(_)),
            PyValueError,
            "{name} must be one (row, col) pair, not {value}"
        );
        Ok(cells[0])
    }

    fn from_array(name: &str, value: &Bound<PyAny>, grid: &mazewave::Grid) -> PyResult<Self> {
        let py = value.py();
        let is_unordered = value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>();
        let mut array = if is_unordered || value.is_instance_of::<PyIterator>() {
            as_array(&py.get_type::<PyList>().call1((value,))?)?
        } else {
            as_array(value)?
        };
        if array.dtype().kind() == b'b' && array.shape() == [grid.rows(), grid.cols()] {
            array = numpy(py)?.call_method1("argwhere", (array,))?.cast_into()?;
        }
        let (shape, dtype) = (array.shape(), array.dtype());
        if matches!(shape, [0] | [0, 2]) {
            return Ok(Self::Many(Vec::new()));
        }
        require!(
            matches!(shape, [2] | [_, 2]),
            PyValueError,
            "{name} must be a (row, col) pair or an (n, 2) array of them, not of shape {}",
            shape_text(shape)
        );
        require!(
            matches!(dtype.kind(), b'i' | b'u'),
            PyTypeError,
            "{name} must hold integers of up to 64 bits, not {dtype}: {value}"
        );
        if dtype.kind() == b'u' {
            let largest: u64 = array.call_method0("max")?.extract()?;
            require!(
                i64::try_from(largest).is_ok(),
                PyIndexError,
                "{largest} in {name} is outside the grid"
            );
        }
        let numbers: Bound<PyArrayDyn<i64>> = contiguous(&array)?;
        let numbers = numbers.try_readonly()?;
        let pairs = numbers.as_slice()?.as_chunks().0;
        let mut cells = Vec::new();
        require!(
            cells.try_reserve_exact(pairs.len()).is_ok(),
            PyMemoryError,
            "no memory for {} {name}",
            pairs.len()
        );
        for &[row, col] in pairs {
            cells.push(cell(row, col)?);
        }
        Ok(if shape.len() == 1 { Self::One(cells[0]) } else { Self::Many(cells) })
    }
}

#[inline]
fn cell(row: i64, col: i64) -> PyResult<Cell> {
    usize::try_from(row).ok().zip(usize::try_from(col).ok()).ok_or_else(|| {
        PyIndexError::new_err(format!(
            "cell ({row}, {col}) is outside the grid: cells count from 0, and do not wrap"
        ))
    })
}
