use mazewave::Bitmap;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::{Bytes, damaged};
use crate::errors::OrRaise;

/// The shape `(n, rows, cols)`, moves, corners, walls and costs of some grids.
///
/// Walls are one bit a cell, lowest first, with each row padded to whole bytes. Costs are
/// little-endian `u8`, `u16`, `f32` or `f64`, as their size tells, or empty if there are none.
pub type State<'py> = ((usize, usize, usize), String, String, Bytes<'py>, Bytes<'py>);

pub fn state<'py>(py: Python<'py>, grids: &[mazewave::Grid]) -> PyResult<State<'py>> {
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

pub fn restore(
    ((count, rows, cols), moves, corners, walls, costs): State,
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
