//! A field in a terminal's colours.

use std::io::{self, Write};

use mazewave::Field;

use super::check_shape;
use super::heat::{Scale, label};
use super::paint::{Colour, Layout};
use crate::{Error, Maze, draw};

const RESET: &str = "\x1b[0m";

/// Writes a coloured field that fits a terminal of `columns` by `lines`: as numbers if there is
/// room for them, or else as a heat map of half blocks with a legend.
pub fn terminal_field(
    mut out: impl Write,
    maze: &Maze,
    field: &Field<f64>,
    columns: usize,
    lines: usize,
) -> Result<(), Error> {
    check_shape(maze, field)?;
    let scale = Scale::of(field);
    // One line is kept for the prompt.
    let lines = lines.saturating_sub(1);
    if !numbers(&mut out, maze, field, &scale, (lines, columns))? {
        blocks(&mut out, maze, field, &scale, (lines, columns))?;
    }
    Ok(())
}

/// Writes the numbers on their colours, if they fit.
fn numbers(
    out: &mut dyn Write,
    maze: &Maze,
    field: &Field<f64>,
    scale: &Scale,
    (lines, columns): (usize, usize),
) -> io::Result<bool> {
    let (rows, cols) = maze.shape();
    if rows > lines || 2 * cols > columns {
        return Ok(false);
    }
    let farthest = maze.frame.length(scale.farthest);
    let word = |(at, value): (usize, f64)| match value {
        _ if value.is_finite() => (label(value), Some(value / farthest)),
        _ if maze.grid.is_wall(maze.frame.to_grid((at / cols, at % cols))) => ("#".into(), None),
        _ => ("inf".into(), None),
    };
    let words: Vec<_> = draw::values(maze, field).enumerate().map(word).collect();
    let width = words.iter().map(|(text, _)| text.len()).max().unwrap_or(1);
    if (width + 1) * cols > columns {
        return Ok(false);
    }
    for row in words.chunks(cols) {
        for (text, share) in row {
            match *share {
                Some(share) => {
                    let ink = if share > 0.55 { [0; 3] } else { [255; 3] };
                    write!(out, "{}{text:>width$} ", colours(ink, scale.at(share)))?;
                }
                None => write!(out, "{RESET}{text:>width$} ")?,
            }
        }
        writeln!(out, "{RESET}")?;
    }
    Ok(true)
}

/// Writes two pixels a character, one above the other.
fn blocks(
    out: &mut dyn Write,
    maze: &Maze,
    field: &Field<f64>,
    scale: &Scale,
    (lines, columns): (usize, usize),
) -> io::Result<()> {
    let room = (2 * lines.saturating_sub(1), columns);
    let map = scale.paint(maze, field, &Layout::within((field.rows(), field.cols()), room));
    for pair in map.pixels.chunks(2 * map.width) {
        let (upper, lower) = pair.split_at(map.width);
        for (col, &[red, green, blue]) in upper.iter().enumerate() {
            match lower.get(col) {
                Some(&below) => write!(out, "{}▀", colours([red, green, blue], below))?,
                None => write!(out, "\x1b[38;2;{red};{green};{blue}m▀")?,
            }
        }
        writeln!(out, "{RESET}")?;
    }
    let farthest = label(maze.frame.length(scale.farthest));
    let length = columns.saturating_sub(farthest.len() + 3).min(32);
    write!(out, "0 ")?;
    for at in 0..length {
        let colour = scale.at(at as f64 / (length - 1) as f64);
        write!(out, "{} ", colours(colour, colour))?;
    }
    writeln!(out, "{RESET} {farthest}")
}

fn colours([red, green, blue]: Colour, [r, g, b]: Colour) -> String {
    format!("\x1b[38;2;{red};{green};{blue};48;2;{r};{g};{b}m")
}
