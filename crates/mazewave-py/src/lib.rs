//! The native module of the Python package: conversions only, with no search of its own.

// A Python signature's keywords are all arguments here.
#![allow(clippy::too_many_arguments)]

mod arrays;
mod batch;
mod cells;
mod errors;
mod fields;
mod grid;
mod interrupt;
mod maze;
mod path;
mod pickle;
mod picture;
mod rules;
mod search;
mod sources;
mod stack;
mod wording;

use pyo3::prelude::*;

#[pymodule(gil_used = false)]
mod _core {
    #[pymodule_export]
    use super::{
        errors::TooManyStates,
        grid::Grid,
        maze::Maze,
        path::Path,
        pickle::_restore,
        picture::Picture,
        search::search,
        sources::{generate, parse, read},
        stack::Stack,
    };
    use pyo3::prelude::*;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command with these arguments, and returns its exit status.
    #[pyfunction]
    fn _run(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| mazewave_cli::run(arguments))
    }
}
