//! Pickles. Each is a call of `mazewave._core._restore(version, kind, state)` on plain values.
//!
//! Every later release must open what an earlier one stored. To change a state, raise `VERSION`,
//! keep reading the old one, and add a fixture beside the others in `python/tests/fixtures`.

use mazewave::{Bitmap, Cell, Direction};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{OrRaise, require};
use crate::{grid::Grid, path::Path, stack::Stack};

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
        "path" => Path(restore_path(state.extract()?)?).into_py_any(py),
        "stack" => Stack(mazewave::Stack::new(restore_grids(state.extract()?)?).or_raise()?)
            .into_py_any(py),
        _ => Grid::from(restore_grids(state.extract()?)?.remove(0)).into_py_any(py),
    }
}

fn damaged() -> PyErr {
    pyo3::exceptions::PyValueError::new_err("this pickle is damaged")
}

/// The shape `(n, rows, cols)`, moves, corners, walls and costs of some grids.
///
/// Walls are one bit a cell, lowest first, with each row padded to whole bytes. Costs are
/// little-endian `u8`, `u16`, `f32` or `f64`, as their size tells, or empty if there are none.
pub type GridsState<'py> = ((usize, usize, usize), String, String, Bytes<'py>, Bytes<'py>);

pub fn grids_state<'py>(py: Python<'py>, grids: &[mazewave::Grid]) -> PyResult<GridsState<'py>> {
    let (rows, cols) = (grids[0].rows(), grids[0].cols());
    let lines = grids.iter().flat_map(|grid| (0..rows).map(|row| grid.wall_words(row)));
    let walls = pack_rows(py, grids.len() * rows, cols, lines)?;

    let mut costs = grids.iter().filter_map(|grid| grid.costs()).flatten();
    let holds = |narrow: fn(f64) -> f64| costs.clone().all(|cost| narrow(cost) == cost);
    let width = match () {
        () if costs.clone().next().is_none() => 0,
        () if holds(|cost| (cost as u8).into()) => 1,
        () if holds(|cost| (cost as u16).into()) => 2,
        () if holds(|cost| (cost as f32).into()) => 4,
        () => 8,
    };
    let costs = PyBytes::new_with(py, grids.len() * rows * cols * width, |bytes| {
        for (grid, bytes) in grids.iter().zip(bytes.chunks_mut((rows * cols * width).max(1))) {
            for bytes in bytes.chunks_mut(width) {
                let cost = grid.costs().and_then(|_| costs.next()).unwrap_or(1.0);
                match width {
                    4 => bytes.copy_from_slice(&(cost as f32).to_le_bytes()),
                    8 => bytes.copy_from_slice(&cost.to_le_bytes()),
                    _ => bytes.copy_from_slice(&(cost as u16).to_le_bytes()[..width]),
                }
            }
        }
        Ok(())
    })?;
    Ok((
        (grids.len(), rows, cols),
        grids[0].moves().to_string(),
        grids[0].corners().to_string(),
        walls,
        costs,
    ))
}

pub fn restore_grids(
    ((count, rows, cols), moves, corners, walls, costs): GridsState,
) -> PyResult<Vec<mazewave::Grid>> {
    let (moves, corners) = crate::arrays::movement(&moves, &corners)?;
    let (walls, costs) = (walls.as_bytes(), costs.as_bytes());
    if walls.is_empty() || count == 0 || walls.len() % count != 0 {
        return Err(damaged());
    }
    let mut grids = Vec::new();
    for (index, walls) in walls.chunks(walls.len() / count).enumerate() {
        let grid = mazewave::Grid::new(&unpack_rows(rows, cols, walls)?)
            .and_then(|grid| grid.with_moves(moves, corners));
        let (mut grid, area) = (grid.or_raise()?, rows * cols);
        if !costs.is_empty() {
            let width = (costs.len() / (count * area)).max(1);
            let own = costs.chunks_exact(width).skip(index * area).take(area);
            let cost = |bytes: &[u8]| match *bytes {
                [a] => f64::from(a),
                [a, b] => u16::from_le_bytes([a, b]).into(),
                [a, b, c, d] => f32::from_le_bytes([a, b, c, d]).into(),
                _ => bytes.try_into().map_or(f64::NAN, f64::from_le_bytes),
            };
            grid = grid.with_costs(own.map(cost)).or_raise()?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

pub fn pack_rows(
    py: Python<'_>,
    rows: usize,
    cols: usize,
    lines: impl Iterator<Item: Iterator<Item = u64>>,
) -> PyResult<Bytes<'_>> {
    PyBytes::new_with(py, rows * cols.div_ceil(8), |bytes| {
        for (bytes, words) in bytes.chunks_mut(cols.div_ceil(8)).zip(lines) {
            bytes
                .iter_mut()
                .zip(words.flat_map(u64::to_le_bytes))
                .for_each(|(to, byte)| *to = byte);
        }
        Ok(())
    })
}

pub fn unpack_rows(rows: usize, cols: usize, bytes: &[u8]) -> PyResult<Bitmap> {
    if bytes.is_empty() || rows.checked_mul(cols.div_ceil(8)) != Some(bytes.len()) {
        return Err(damaged());
    }
    let (mut bitmap, mut words) = (Bitmap::new(0, cols).or_raise()?, Vec::new());
    for line in bytes.chunks(cols.div_ceil(8)) {
        words.clear();
        words.extend(
            line.chunks(8)
                .map(|bytes| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))),
        );
        bitmap.push_row(&words).or_raise()?;
    }
    Ok(bitmap)
}

/// The start, length, whether it reached a goal, and steps of a path.
///
/// Each byte of the steps is a direction's place in `WAYS`, plus 8 for each step after the first.
type PathState<'py> = (Cell, f64, bool, Bytes<'py>);

const WAYS: [Direction; 8] = {
    use Direction::*;
    [Right, Left, Down, Up, DownRight, UpLeft, DownLeft, UpRight]
};

pub fn path_state<'py>(py: Python<'py>, path: &mazewave::Path) -> PathState<'py> {
    let pieces = path.runs().flat_map(|(way, steps)| {
        let code = WAYS.iter().take_while(|&&other| other != way).count();
        (0..steps).step_by(32).map(move |done| (code + 8 * ((steps - done).min(32) - 1)) as u8)
    });
    (path.start(), path.length(), path.reached(), PyBytes::new(py, &Vec::from_iter(pieces)))
}

fn restore_path((start, length, reached, steps): PathState) -> PyResult<mazewave::Path> {
    let runs = steps
        .as_bytes()
        .iter()
        .map(|&piece| (WAYS[usize::from(piece % 8)], usize::from(piece / 8) + 1));
    Ok(mazewave::Path::from_runs(start, runs, length).with_reached(reached))
}
