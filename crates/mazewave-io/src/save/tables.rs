//! Numbers for other programs: CSV and NumPy's `.npy`.

use std::io::{self, Write};

use mazewave::{Field, Grid, Path};

use crate::{Error, Maze, draw};

/// A header, then a point a line. Without a path there is only the header.
pub fn path(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> Result<(), Error> {
    writeln!(out, "{}", maze.frame.axes().join(","))?;
    Ok(path.map_or(Ok(()), |path| draw::cells(out, maze, path))?)
}

pub fn field_csv(out: &mut dyn Write, maze: &Maze, field: &Field<f64>) -> Result<(), Error> {
    let (_, cols) = maze.shape();
    for (value, col) in draw::values(maze, field).zip((1..=cols).cycle()) {
        write!(out, "{value}{}", if col == cols { '\n' } else { ',' })?;
    }
    Ok(())
}

pub fn field_npy(out: &mut dyn Write, maze: &Maze, field: &Field<f64>) -> Result<(), Error> {
    floats(out, maze.shape(), draw::values(maze, field))
}

/// Each cell's cost, with infinity at walls.
pub fn costs(out: &mut dyn Write, grid: &Grid) -> Result<(), Error> {
    let row = |row| (0..grid.cols()).map(move |col| grid.cost((row, col)));
    floats(out, (grid.rows(), grid.cols()), (0..grid.rows()).flat_map(row))
}

/// The header of format 1.0, padded as NumPy does to a multiple of 64 bytes.
pub fn npy_header(out: &mut dyn Write, dtype: &str, shape: (usize, usize)) -> io::Result<()> {
    let about = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape:?}, }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&118u16.to_le_bytes())?;
    writeln!(out, "{about:117}")
}

fn floats(
    out: &mut dyn Write,
    shape: (usize, usize),
    mut values: impl Iterator<Item = f64>,
) -> Result<(), Error> {
    npy_header(out, "<f8", shape)?;
    let mut out = io::BufWriter::new(out);
    values.try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
    Ok(out.flush()?)
}
