//! Pictures made of characters.

use std::io::{self, Write};

use mazewave::{Bitmap, Grid, Path};

use crate::{Drawing, Maze};

const PATH_COLOUR: &str = "\x1b[1;32m";
const MARKER_COLOUR: &str = "\x1b[1;33m";
const BREACH_COLOUR: &str = "\x1b[1;31m";
const NO_COLOUR: &str = "\x1b[0m";

/// Writes a maze in its own notation, with the path as `*`, or `!` where it breaks a wall.
/// Markers stay visible.
pub fn maze(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> io::Result<()> {
    write_maze(out, maze, path, false)
}

/// Like [`maze`], with the path in a terminal's colours.
pub fn coloured_maze(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> io::Result<()> {
    write_maze(out, maze, path, true)
}

/// The characters that the cells of a row take in [`maze`].
pub fn width(Maze { grid, notation, .. }: &Maze) -> usize {
    let gap = notation.separator.len();
    match &notation.drawing {
        Some(drawing) => grid.cols() / 2 * drawing.pitch + 1,
        None if notation.costs => grid.cols() * (cost_width(grid) + gap) - gap,
        None => grid.cols() * (1 + gap) - gap,
    }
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
    match &notation.drawing {
        Some(drawing) => write_drawing(out, drawing, &on_path, colour),
        None if notation.costs => write_costs(out, maze, &on_path, colour),
        None => write_cells(out, maze, &on_path, colour),
    }
}

/// What stands for the path on an open cell or a wall, and its colour.
fn step(is_wall: bool) -> (char, &'static str) {
    if is_wall { ('!', BREACH_COLOUR) } else { ('*', PATH_COLOUR) }
}

/// Prints the path into the drawing, from the middle of each room to the middle of the next.
fn write_drawing(
    out: &mut dyn Write,
    &Drawing { ref lines, pitch }: &Drawing,
    on_path: &Bitmap,
    colour: bool,
) -> io::Result<()> {
    let star = Glyph::new('*', colour.then_some(PATH_COLOUR), "")?;
    let mut text = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        let is_on = |col| col < on_path.cols() && on_path.get((row, col));
        let padded = line.chars().chain(std::iter::repeat(' '));
        for (column, symbol) in padded.take(on_path.cols() / 2 * pitch + 1).enumerate() {
            // The grid's column: the wall to the left of a room's middle, the room, or the next wall.
            let side = (column % pitch).cmp(&(pitch / 2)) as isize;
            if symbol == ' ' && is_on((column / pitch * 2 + 1).wrapping_add_signed(side)) {
                text.extend(&star.bytes[..star.len]);
            } else {
                text.extend(symbol.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        out.write_all(text.trim_ascii_end())?;
        out.write_all(b"\n")?;
        text.clear();
    }
    Ok(())
}

fn cost_width(grid: &Grid) -> usize {
    let costs = |row| (0..grid.cols()).map(move |col| grid.cost((row, col)));
    (0..grid.rows()).flat_map(costs).map(|cost| cost.to_string().len()).max().unwrap_or(1)
}

/// Writes each cell's cost in aligned columns.
fn write_costs(out: &mut dyn Write, maze: &Maze, on_path: &Bitmap, colour: bool) -> io::Result<()> {
    let Maze { grid, notation, .. } = maze;
    let width = cost_width(grid);
    for row in 0..grid.rows() {
        out.write_all(notation.row_start(row))?;
        for cell in (0..grid.cols()).map(|col| (row, col)) {
            let separator = if cell.1 + 1 < grid.cols() { &notation.separator[..] } else { "" };
            if on_path.get(cell) {
                let (symbol, tint) = step(grid.is_wall(cell));
                let (on, off) = if colour { (tint, NO_COLOUR) } else { ("", "") };
                write!(out, "{on}{symbol:>width$}{off}{separator}")?;
            } else {
                write!(out, "{:>width$}{separator}", grid.cost(cell))?;
            }
        }
        out.write_all(notation.row_end(row + 1 == grid.rows()))?;
    }
    Ok(())
}

fn write_cells(out: &mut dyn Write, maze: &Maze, on_path: &Bitmap, colour: bool) -> io::Result<()> {
    let Maze { grid, notation, .. } = maze;
    let glyph =
        |symbol, tint: Option<_>| Glyph::new(symbol, tint.filter(|_| colour), &notation.separator);
    let plain = |is_wall| glyph(notation.symbol(is_wall), None);
    let trodden = |is_wall| glyph(step(is_wall).0, Some(step(is_wall).1));
    let glyphs = [plain(false)?, plain(true)?, trodden(false)?, trodden(true)?];
    let is_floor = |symbol| {
        symbol == ' '
            || notation.open.contains(symbol)
            || grid.has_costs() && char::is_ascii_digit(&symbol)
    };

    let mut exceptions = notation.exceptions.iter().peekable();
    let mut text = [0; 65 * Glyph::SIZE];
    for row in 0..grid.rows() {
        out.write_all(notation.row_start(row))?;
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
                    && (star == 0 || wall == 0 && !is_floor(symbol))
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
        out.write_all(notation.row_end(row + 1 == grid.rows()))?;
    }
    Ok(())
}
