//! Pictures made of characters.

use std::{
    fmt::Display,
    io::{self, Write},
};

use mazewave::{Bitmap, Distance, Field, Grid, Path};

use crate::Maze;

const PATH_COLOUR: &str = "\x1b[1;32m";
const MARKER_COLOUR: &str = "\x1b[1;33m";
const NO_COLOUR: &str = "\x1b[0m";

/// Writes a maze in its own notation, with the path as `*`. Markers stay visible.
pub fn maze(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> io::Result<()> {
    write_maze(out, maze, path, false)
}

/// Like [`maze`], with the path in a terminal's colours.
pub fn coloured_maze(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> io::Result<()> {
    write_maze(out, maze, path, true)
}

/// A cell's text and the separator after it, padded so that it is copied in one move.
#[derive(Clone, Copy)]
struct Glyph {
    bytes: [u8; Self::SIZE],
    len: usize,
}

impl Glyph {
    const SIZE: usize = 32;

    fn new(symbol: char, colour: Option<&str>, separator: &str) -> io::Result<Self> {
        let mut bytes = [0; Self::SIZE];
        let mut free = &mut bytes[..];
        let (on, off) = colour.map_or(("", ""), |colour| (colour, NO_COLOUR));
        write!(free, "{on}{symbol}{off}{separator}")?;
        let len = Self::SIZE - free.len();
        Ok(Self { bytes, len })
    }
}

fn write_maze(
    out: &mut dyn Write,
    maze: &Maze,
    path: Option<&Path>,
    colour: bool,
) -> io::Result<()> {
    let Maze { grid, notation, .. } = maze;
    let mut on_path = Bitmap::new(grid.rows(), grid.cols()).map_err(io::Error::other)?;
    path.iter().flat_map(|path| path.cells()).for_each(|cell| on_path.set(cell, true));
    let glyph =
        |symbol, tint: Option<_>| Glyph::new(symbol, tint.filter(|_| colour), &notation.separator);
    let star = glyph('*', Some(PATH_COLOUR))?;
    let glyphs =
        [glyph(notation.symbol(false), None)?, glyph(notation.symbol(true), None)?, star, star];
    let is_floor = |symbol| symbol == ' ' || notation.open.contains(symbol);

    let mut exceptions = notation.exceptions.iter().peekable();
    let mut text = [0; 65 * Glyph::SIZE];
    for row in 0..grid.rows() {
        if notation.nested {
            out.write_all(if row == 0 { b"[[" } else { b" [" })?;
        }
        for (index, (walls, &stars)) in grid.wall_words(row).zip(on_path.row(row)).enumerate() {
            let cols = 64 * index..grid.cols().min(64 * index + 64);
            let is_plain = exceptions.peek().is_none_or(|(cell, _)| *cell >= (row, cols.end));
            let mut len = 0;
            for col in cols.clone() {
                let (wall, star) = (walls >> (col % 64) & 1, stars >> (col % 64) & 1);
                let own;
                let mut shown = &glyphs[(2 * star + wall) as usize];
                if !is_plain
                    && let Some(&(_, symbol)) = exceptions.next_if(|(at, _)| *at == (row, col))
                    && (star == 0 || !is_floor(symbol))
                {
                    own = glyph(symbol, (star == 1).then_some(MARKER_COLOUR))?;
                    shown = &own;
                }
                text[len..len + Glyph::SIZE].copy_from_slice(&shown.bytes);
                len += shown.len;
            }
            let spare = if cols.end == grid.cols() { notation.separator.len() } else { 0 };
            out.write_all(&text[..len - spare])?;
        }
        out.write_all(match (notation.nested, row + 1 == grid.rows()) {
            (false, _) => b"\n",
            (true, false) => b"],\n",
            (true, true) => b"]]\n",
        })?;
    }
    Ok(())
}

/// Writes each cell's distance in aligned columns: `#` at a wall, `inf` where it has none.
pub fn field<T>(out: &mut dyn Write, grid: &Grid, field: &Field<T>) -> io::Result<()>
where
    T: Distance + Display + PartialOrd,
{
    let reached = || field.values().iter().filter(|&&value| value != T::UNREACHABLE);
    let farthest = reached().reduce(|far, value| if value > far { value } else { far });
    let digits = farthest.map_or(1, |value| value.to_string().len());
    let width =
        if reached().count() < grid.open_cells() { digits.max("inf".len()) } else { digits };
    let [wall, unreached] = ["#", "inf"].map(|word| format!("{word:>width$} "));
    let mut text = Vec::new();
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            match field.get((row, col)) {
                Some(distance) => write!(text, "{distance:>width$} ")?,
                None if grid.is_wall((row, col)) => text.extend(wall.as_bytes()),
                None => text.extend(unreached.as_bytes()),
            }
        }
        text.pop();
        text.push(b'\n');
        out.write_all(&text)?;
        text.clear();
    }
    Ok(())
}
