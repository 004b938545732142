//! Where mazes come from: files, strings and generators.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use mazewave::{Algorithm, Generator};
use mazewave_io::picture::Margin;
use mazewave_io::{Error, Format, Options, Unknown};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::movement;
use crate::errors::{OrRaise, count, naming_file, require};
use crate::maze::Maze;

/// Reads the maze or map in a file, whose content decides the format.
///
/// The options are the command's, with underscores: `moves`, `corners`, `format`, `wall_chars`,
/// `open_chars`, `start_char`, `goal_char`, `invert`, `threshold`, `margin`, `unknown`, `metres`,
/// `costs`, `keys` and `max_cells`.
#[pyfunction]
#[pyo3(signature = (file, **options))]
pub fn read(py: Python, file: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Maze> {
    load(py, options, Some(&file), |options| mazewave_io::read_path(&file, options))
}

/// Reads the maze in a string, with the options of `read`.
#[pyfunction]
#[pyo3(signature = (text, **options))]
pub fn parse(py: Python, text: &str, options: Option<&Bound<PyDict>>) -> PyResult<Maze> {
    load(py, options, None, |options| mazewave_io::parse(text, options))
}

fn load(
    py: Python,
    keywords: Option<&Bound<PyDict>>,
    file: Option<&std::path::Path>,
    read: impl FnOnce(&Options) -> Result<mazewave_io::Maze, Error> + Send,
) -> PyResult<Maze> {
    let (mut options, mut moves, mut corners) =
        (Options::default(), "four".to_owned(), "block".to_owned());
    for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let text = || value.extract::<String>();
        match name.extract()? {
            "moves" => moves = text()?,
            "corners" => corners = text()?,
            "format" => options.format = Some(text()?.parse::<Format>().or_raise()?),
            "wall_chars" => options.wall_chars = text()?,
            "open_chars" => options.open_chars = text()?,
            "start_char" => options.start_char = Some(value.extract()?),
            "goal_char" => options.goal_char = Some(value.extract()?),
            "invert" => options.invert = value.is_truthy()?,
            "threshold" => options.threshold = Some(value.extract()?),
            "margin" => {
                options.margin = Some(choose(
                    "margin",
                    &text()?,
                    [("open", Margin::Open), ("closed", Margin::Closed)],
                )?)
            }
            "unknown" => {
                options.unknown = Some(choose(
                    "unknown",
                    &text()?,
                    [("wall", Unknown::Wall), ("open", Unknown::Open)],
                )?)
            }
            "metres" => options.metres = value.is_truthy()?,
            "costs" => options.costs = value.is_truthy()?,
            "keys" => options.keys = value.is_truthy()?,
            "max_cells" => options.max_cells = value.extract()?,
            other => {
                require!(false, PyTypeError, "unexpected keyword argument '{other}'");
            }
        }
    }
    let (moves, corners) = movement(&moves, &corners)?;
    let maze = py.detach(|| read(&options)?.with_moves(moves, corners));
    Maze::new(py, naming_file(file, maze)?)
}

fn choose<T>(option: &str, given: &str, [first, second]: [(&str, T); 2]) -> PyResult<T> {
    require!(
        given == first.0 || given == second.0,
        PyValueError,
        "{option} must be '{}' or '{}', not '{given}'",
        first.0,
        second.0
    );
    Ok(if given == first.0 { first.1 } else { second.1 })
}

/// A random maze. A seed gives the same one on every platform and release.
///
/// The size counts cells, walls included. `algorithm` is "depth-first", "kruskal", "wilson" or
/// "eller", which need odd sides and can open a share of their doors as `loops`; or "obstacles",
/// which walls a `density` of the cells, a quarter by default.
#[pyfunction]
#[pyo3(signature = (rows, cols, algorithm="depth-first", seed=None, *, loops=0.0, density=None))]
pub fn generate(
    py: Python,
    rows: i64,
    cols: i64,
    algorithm: &str,
    seed: Option<u64>,
    loops: f64,
    density: Option<f64>,
) -> PyResult<Maze> {
    let generator = generator(rows, cols, algorithm, seed, loops, density)?;
    Maze::new(py, py.detach(|| mazewave_io::Maze::generated(&generator)).or_raise()?)
}

pub fn generator(
    rows: i64,
    cols: i64,
    algorithm: &str,
    seed: Option<u64>,
    loops: f64,
    density: Option<f64>,
) -> PyResult<Generator> {
    let algorithm = algorithm.parse::<Algorithm>().or_raise()?;
    // The process's number keeps forked workers from making the same mazes.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
    Ok(Generator {
        algorithm,
        seed,
        loops,
        density,
        ..Generator::new(count("rows", rows)?, count("cols", cols)?)
    })
}
