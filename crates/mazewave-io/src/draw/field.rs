//! A distance field in the file's terms.

use std::io::{self, Write};

use mazewave::{Distance, Field};

use crate::Maze;

/// The distance of each of the file's cells, in its units, row by row: [`Maze::shape`] of them.
/// Walls and cells out of reach hold infinity.
pub fn values<T: Distance>(maze: &Maze, field: &Field<T>) -> impl Iterator<Item = f64> + Clone {
    let ((rows, cols), frame) = (maze.shape(), maze.frame);
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col))).map(move |cell| {
        let distance = field[frame.to_grid(cell)];
        if distance == T::UNREACHABLE { f64::INFINITY } else { frame.length(distance.to_f64()) }
    })
}

/// Writes each cell's distance in aligned columns: `#` at a wall, `inf` where it has none.
/// Fractions keep seven significant digits or more.
pub fn field<T: Distance>(out: &mut dyn Write, maze: &Maze, field: &Field<T>) -> io::Result<()> {
    let (values, (_, cols)) = (values(maze, field), maze.shape());
    let is_wall = |index| maze.grid.is_wall(maze.frame.to_grid((index / cols, index % cols)));
    let reached = values.clone().filter(|value| value.is_finite());
    let decimals = decimals(reached.clone());
    let mut width = format!("{:.decimals$}", reached.fold(0.0, f64::max)).len();
    let is_unreached = |(index, value): (usize, f64)| value.is_infinite() && !is_wall(index);
    if width < "inf".len() && values.clone().enumerate().any(is_unreached) {
        width = "inf".len();
    }
    let [wall, unreached] = ["#", "inf"].map(|word| format!("{word:>width$} "));
    let mut text = Vec::new();
    for (index, value) in values.enumerate() {
        match (value.is_finite(), decimals) {
            (true, 0) => write!(text, "{:>width$} ", value.round() as u64)?,
            (true, _) => write!(text, "{value:>width$.decimals$} ")?,
            (false, _) => text.extend(if is_wall(index) { &wall } else { &unreached }.as_bytes()),
        }
        if (index + 1).is_multiple_of(cols) {
            text.pop();
            text.push(b'\n');
            out.write_all(&text)?;
            text.clear();
        }
    }
    Ok(())
}

/// The fewest decimals that show every value exactly, or to seven significant digits.
fn decimals(values: impl Iterator<Item = f64>) -> usize {
    values.fold(0, |mut decimals, value| {
        let mut scaled = value * 10f64.powi(decimals as i32);
        while scaled < 1e6 && (scaled - scaled.round()).abs() > 1e-12 * scaled {
            (decimals, scaled) = (decimals + 1, scaled * 10.0);
        }
        decimals
    })
}
