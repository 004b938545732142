//! Showing and saving a maze, alone or with a path or a field.

use std::path::PathBuf;

use mazewave::Field;
use mazewave_io::{Maze, Solution, save};
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::arrays::{as_array, contiguous, numpy, shape_text};
use crate::errors::{OrRaise, naming_file, require};
use crate::path::Path;

/// A maze, alone or with a path or a distance field. A notebook shows it.
#[pyclass(frozen, module = "mazewave")]
pub struct Picture {
    maze: Maze,
    overlay: Overlay,
}

enum Overlay {
    Solution(Option<Solution>),
    Field(Field<f64>),
}

impl Picture {
    /// The most pixels each way in a notebook.
    const SIDE: usize = 900;

    pub fn new(maze: Maze, overlay: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let overlay = match overlay {
            None => Overlay::Solution(None),
            Some(path) if path.is_instance_of::<Path>() => {
                let path = path.cast::<Path>()?.get().on_grid();
                path.cells().try_for_each(|cell| maze.grid.check(cell)).or_raise()?;
                Overlay::Solution(Some(Ok(path.clone())))
            }
            Some(field) => Overlay::Field(read_field(&maze, field)?),
        };
        Ok(Self { maze, overlay })
    }
}

fn read_field(maze: &Maze, field: &Bound<PyAny>) -> PyResult<Field<f64>> {
    let (array, shape) = (as_array(field)?, [maze.grid.rows(), maze.grid.cols()]);
    require!(
        array.shape() == shape,
        PyValueError,
        "give a Path, or a field of shape {}, not {}",
        shape_text(&shape),
        shape_text(array.shape())
    );
    let mut values = contiguous::<f64>(&array)?.to_vec()?;
    if array.dtype().kind() == b'u' {
        let none: f64 = numpy(field.py())?
            .call_method1("iinfo", (array.dtype(),))?
            .getattr("max")?
            .extract()?;
        values.iter_mut().filter(|value| **value == none).for_each(|value| *value = f64::INFINITY);
    }
    let bad = values.iter().find(|value| value.is_nan() || **value < 0.0);
    require!(
        bad.is_none(),
        PyValueError,
        "a field holds distances of 0 or more, not {}",
        bad.unwrap_or(&0.0)
    );
    Field::from_values(shape[1], values).or_raise()
}

#[pymethods]
impl Picture {
    /// Writes a file, as the command's `-o` does. Its extension picks the format, and it is
    /// replaced only once the new one is whole.
    pub fn save(&self, py: Python, file: PathBuf) -> PyResult<()> {
        let saved = py.detach(|| match &self.overlay {
            Overlay::Solution(solution) => save::maze(&file, &self.maze, solution.as_ref()),
            Overlay::Field(field) => save::field(&file, &self.maze, field),
        });
        naming_file(Some(&file), saved)
    }

    pub fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut png = Vec::new();
        py.detach(|| match &self.overlay {
            Overlay::Solution(solution) => {
                save::preview_maze(&mut png, &self.maze, solution.as_ref(), Self::SIDE)
            }
            Overlay::Field(field) => save::preview_field(&mut png, &self.maze, field, Self::SIDE),
        })
        .or_raise()?;
        Ok(png)
    }

    fn __repr__(&self) -> String {
        format!("Picture(shape={:?})", self.maze.shape())
    }
}
