use std::path::PathBuf;

use mazewave::Cell;
use mazewave_io::{Ends, Point, Query, draw};
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::arrays::{as_array, contiguous, filled, shape_text};
use crate::errors::{OrRaise, count, require};
use crate::grid::Grid;
use crate::path::Path;
use crate::pickle;
use crate::picture::Picture;

/// A grid with its ends, from `read`, `parse` or `generate`.
///
/// A maze speaks in its file's terms, as the command does. Those are the grid's own, except that
/// drawn walls count rooms, and a map read with `metres=True` takes `(x, y)` and gives metres.
#[pyclass(frozen, module = "mazewave")]
pub struct Maze {
    /// All but the grid, which the user may edit. A second owner would make that a copy.
    plan: mazewave_io::Maze,
    /// The walls, costs and movement. Edits to it change the maze.
    #[pyo3(get)]
    grid: Py<Grid>,
}

impl Maze {
    pub fn new(py: Python, mut plan: mazewave_io::Maze) -> PyResult<Self> {
        let stand_in = mazewave::Grid::from_fn(1, 1, |_| false).or_raise()?;
        let grid = Grid::from(std::mem::replace(&mut plan.grid, stand_in.into()));
        Ok(Self { grid: Py::new(py, grid)?, plan })
    }

    pub fn current(&self) -> mazewave_io::Maze {
        mazewave_io::Maze { grid: self.grid.get().snapshot(), ..self.plan.clone() }
    }

    fn file_cells(&self, ends: &Ends) -> Vec<Cell> {
        ends.cells.iter().map(|&cell| self.plan.frame.to_file(cell)).collect()
    }
}

/// One pair of numbers, or several.
fn points(name: &str, value: &Bound<PyAny>) -> PyResult<Vec<(f64, f64)>> {
    let array = as_array(value)?;
    require!(
        matches!(array.shape(), [0] | [2] | [_, 2]),
        PyValueError,
        "{name} must be a pair of numbers or several, not of shape {}",
        shape_text(array.shape())
    );
    Ok(contiguous::<f64>(&array)?.to_vec()?.as_chunks().0.iter().map(|&pair| pair.into()).collect())
}

#[pymethods]
impl Maze {
    /// The cells where a path may begin. Empty if the file does not say.
    #[getter]
    fn starts(&self) -> Vec<Cell> {
        self.file_cells(&self.plan.starts)
    }

    /// The cells where a path may end. Empty if the file does not say.
    #[getter]
    fn goals(&self) -> Vec<Cell> {
        self.file_cells(&self.plan.goals)
    }

    /// How the file was read, as `mazewave info` tells it.
    #[getter]
    fn info(&self) -> PyResult<String> {
        text(|out| draw::info(out, &self.current()))
    }

    /// A shortest path between the nearest start and goal, or `None`.
    ///
    /// `start` and `goal` replace the maze's own, and are needed where those are unclear. `radius`
    /// keeps the path clear of walls, as `Grid.inflate` does. For the rest, see `Grid.path`.
    #[pyo3(signature = (start=None, goal=None, *, limit=None, closest=false, radius=None, break_walls=None, turn_cost=None, fewest_turns=false, via=None, max_states=None))]
    fn solve(
        this: &Bound<Self>,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        limit: Option<f64>,
        closest: bool,
        radius: Option<f64>,
        break_walls: Option<i64>,
        turn_cost: Option<f64>,
        fewest_turns: bool,
        via: Option<&Bound<PyAny>>,
        max_states: Option<i64>,
    ) -> PyResult<Option<Path>> {
        let mut maze = this.get().current();
        if let Some(start) = start {
            maze.starts = maze.given(&points("start", start)?).or_raise()?;
        }
        if let Some(goal) = goal {
            maze.goals = maze.given(&points("goal", goal)?).or_raise()?;
        }
        let query = Query {
            limit,
            closest,
            radius,
            break_walls: break_walls.map(|most| count("break_walls", most)).transpose()?,
            turn_cost,
            fewest_turns,
            via: via.map(|via| points("via", via)).transpose()?.unwrap_or_default(),
            max_states: max_states.map(|most| count("max_states", most)).transpose()?,
        };
        let solution = this.py().detach(|| maze.solve(&query)).or_raise()?;
        Ok(solution
            .ok()
            .map(|path| Path::through(maze.frame.path(&path), path, Some(this.clone().unbind()))))
    }

    /// The cell of `grid` for a point in the file's terms.
    fn locate(&self, point: [f64; 2]) -> PyResult<Cell> {
        self.current().locate(point.into()).or_raise()
    }

    /// A path's points in the file's terms, as an `(n, 2)` array: `(x, y)` for a map in metres.
    fn points<'py>(&self, py: Python<'py>, path: &Path) -> PyResult<Bound<'py, PyAny>> {
        let frame = self.plan.frame;
        let path = frame.path(path.on_grid());
        filled(py, &[path.steps() + 1, 2], |numbers: &mut [f64]| {
            for (pair, cell) in numbers.as_chunks_mut().0.iter_mut().zip(path.cells()) {
                *pair = match frame.point(frame.to_grid(cell)) {
                    Point::Cell(row, col) => [row as f64, col as f64],
                    Point::Metres(x, y) => [x, y],
                };
            }
        })
    }

    /// A picture of the maze, with a path or one of its grid's distance fields if given.
    #[pyo3(signature = (overlay=None))]
    pub fn draw(&self, overlay: Option<&Bound<PyAny>>) -> PyResult<Picture> {
        Picture::new(self.current(), overlay)
    }

    /// `draw(overlay).save(file)`.
    #[pyo3(signature = (file, overlay=None))]
    fn save(&self, py: Python, file: PathBuf, overlay: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.draw(overlay)?.save(py, file)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.draw(None)?._repr_png_(py)
    }

    fn __str__(&self) -> PyResult<String> {
        text(|out| draw::maze(out, &self.current(), None))
    }

    fn __repr__(&self) -> String {
        let ends = |cells: Vec<Cell>| match cells[..] {
            [first, _, _, ..] => format!("[{first:?} and {} more]", cells.len() - 1),
            _ => format!("{cells:?}"),
        };
        format!(
            "Maze(shape={:?}, starts={}, goals={})",
            self.current().shape(),
            ends(self.starts()),
            ends(self.goals())
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "maze", pickle::maze::state(py, &self.current())?)
    }
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
}
