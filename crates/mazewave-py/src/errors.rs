//! The library's errors as Python's built-in exceptions.

use mazewave::Error;
use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError,
    PyValueError,
};
use pyo3::prelude::*;

use crate::wording::in_python;

pyo3::create_exception!(
    mazewave,
    TooManyStates,
    PyRuntimeError,
    "A search over states used up its budget. There may still be a path."
);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error, error.to_string()))
    }
}

impl<T> OrRaise<T> for Result<T, mazewave_io::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            mazewave_io::Error::Io(error) => error.into(),
            mazewave_io::Error::Grid(error) => exception(&error, error.to_string()),
            mazewave_io::Error::Input(problem) => PyValueError::new_err(in_python(*problem)),
            error => PyValueError::new_err(error.to_string()),
        })
    }
}

/// Like [`OrRaise::or_raise`], for what went wrong with a file.
pub fn naming_file<T>(
    file: Option<&std::path::Path>,
    result: Result<T, mazewave_io::Error>,
) -> PyResult<T> {
    match (file.map(|file| file.display().to_string()), result) {
        (Some(file), Err(mazewave_io::Error::Io(error))) if error.raw_os_error().is_some() => {
            let reason = error.to_string().split(" (os error").take(1).collect::<String>();
            Err(PyOSError::new_err((error.raw_os_error(), reason, file)))
        }
        (Some(file), Err(mazewave_io::Error::Input(problem)))
            if !problem.message.contains(&file) =>
        {
            Err(PyValueError::new_err(format!("{file}: {}", in_python(*problem))))
        }
        (_, result) => result.or_raise(),
    }
}

pub fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::InBatch { cause, .. } => exception(cause, message),
        Error::Outside { .. } => PyIndexError::new_err(message),
        Error::Overflow { .. } => PyOverflowError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::TooManyStates { .. } => TooManyStates::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PyValueError::new_err(message),
    }
}

/// Returns an exception with a formatted message unless the condition holds.
macro_rules! require {
    ($holds:expr, $exception:ident, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(pyo3::exceptions::$exception::new_err(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// A count that must not be negative, with a message that names it.
pub fn count(name: &str, value: i64) -> PyResult<usize> {
    usize::try_from(value)
        .map_err(|_| PyValueError::new_err(format!("{name} must not be negative, but is {value}")))
}
