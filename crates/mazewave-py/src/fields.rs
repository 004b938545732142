//! The arrays that distance fields are written into.

use numpy::prelude::*;
use numpy::{Element, PyArrayDescr, PyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{Array, empty, shape_text};
use crate::errors::require;

/// `out` if it is fit to hold a result of this shape and dtype, or without one a new array.
pub fn output<'py>(
    py: Python<'py>,
    shape: &[usize],
    dtype: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Array<'py>> {
    let dtype = dtype.map(|dtype| PyArrayDescr::new(py, dtype)).transpose()?;
    let Some(out) = out else {
        let dtype = dtype.unwrap_or_else(|| numpy::dtype::<f64>(py));
        check_dtype(&dtype)?;
        return empty(py, shape, &dtype);
    };
    require!(
        out.is_instance_of::<PyUntypedArray>(),
        PyTypeError,
        "out must be a NumPy array, not {}",
        out.get_type().name()?
    );
    let out: Array = out.clone().cast_into()?;
    check_dtype(&out.dtype())?;
    if let Some(dtype) = dtype {
        require!(
            dtype.is_equiv_to(&out.dtype()),
            PyTypeError,
            "dtype is {dtype}, but out holds {}",
            out.dtype()
        );
    }
    require!(
        out.shape() == shape,
        PyValueError,
        "out must have shape {}, not {}",
        shape_text(shape),
        shape_text(out.shape())
    );
    require!(
        out.is_c_contiguous() && out.is_aligned(),
        PyValueError,
        "out must be C-contiguous and aligned, but has strides {:?}",
        out.strides()
    );
    Ok(out)
}

fn check_dtype(dtype: &Bound<PyArrayDescr>) -> PyResult<()> {
    let is_known = matches!((dtype.kind(), dtype.itemsize()), (b'u', _) | (b'f', 4 | 8));
    require!(
        is_known && dtype.is_native_byteorder() != Some(false),
        PyTypeError,
        "a field holds float64, float32 or unsigned integers, in native byte order, not {dtype}"
    );
    Ok(())
}

/// Evaluates `$body` with `$values` as the mutable contents of an [`output`], whatever its dtype.
macro_rules! with_values {
    ($out:ident, $values:ident => $body:expr) => {
        $crate::fields::with_values!($out, $values, $body, (b'u', 1) u8, (b'u', 2) u16, (b'u', 4) u32, (b'u', _) u64, (_, 4) f32, _ f64)
    };
    ($out:ident, $values:ident, $body:expr, $($pattern:tt $type:ty),*) => {
        match $crate::fields::kind_and_size(&$out) {
            $($pattern => {
                let mut guard = $crate::fields::lock::<$type>(&$out)?;
                let $values = guard.as_slice_mut()?;
                $body
            })*
        }
    };
}
pub(crate) use with_values;

pub fn kind_and_size(out: &Array) -> (u8, usize) {
    (out.dtype().kind(), out.dtype().itemsize())
}

pub fn lock<'py, T: Element>(out: &Array<'py>) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let guard = out.cast::<PyArrayDyn<T>>()?.try_readwrite();
    guard.map_err(|_| PyValueError::new_err("out is read-only, or another call is writing to it"))
}
