//! Large black and white mazes, streamed to a PNG at a pixel a cell in four colours.
//!
//! A path one pixel wide would be lost among millions, so the walls near it glow.

use std::io::Write;

use mazewave::{Bitmap, Cell, Direction, Path};

use super::LONGEST_SIDE;
use super::paint::{self, GLOW, OPEN, PATH, SOFT_WALL, WALL};
use super::png::{self, Pixels};
use crate::{Error, Maze, picture::fill};

/// Whether a maze is better streamed than painted in memory.
pub fn suits(maze: &Maze, path: Option<&Path>) -> bool {
    let (rows, cols) = (maze.grid.rows(), maze.grid.cols());
    let is_wide = || path.is_some_and(|path| paint::is_centred(maze, path));
    paint::two_tone(maze).is_some()
        && (rows.max(cols) > LONGEST_SIDE || rows * cols > 1 << 21 && !is_wide())
}

pub fn write(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> Result<(), Error> {
    let (rows, cols) = (maze.grid.rows(), maze.grid.cols());
    let walls = paint::two_tone(maze).unwrap_or(super::Walls::Grid(&maze.grid));
    let reach = (rows.max(cols) / 300).clamp(2, 128);
    let mut trail = Bitmap::new(rows, cols)?;
    path.inspect(|path| trace(&mut trail, path));
    let [starts, goals] = paint::marked_ends(maze, path);
    starts.iter().for_each(|&cell| ring(&mut trail, cell, 0, 3 * reach));
    goals.iter().for_each(|&cell| ring(&mut trail, cell, 3 * reach, 4 * reach));

    let is_dense = paint::is_dense(maze);
    let wall = if is_dense && path.is_some() { SOFT_WALL } else { WALL };
    // Where walls are few, the open ground glows instead.
    let (tint, flip) = if is_dense { (GLOW, 0) } else { (paint::mix(GLOW, OPEN, 0.5), u64::MAX) };
    // One row of glow serves a band of rows.
    let band = reach / 2;
    let (mut glow, mut bytes) = (vec![0; cols.div_ceil(64)], Vec::new());
    png::stream(out, (rows, cols), Pixels::Pairs([OPEN, wall, PATH, tint]), |png| {
        walls.for_each_row(|row, walls| {
            if row % band == 0 {
                glow.fill(0);
                for near in row.saturating_sub(reach)..rows.min(row + band + reach) {
                    glow.iter_mut().zip(trail.row(near)).for_each(|(glow, word)| *glow |= word);
                }
                widen(&mut glow, reach);
            }
            let words = walls.iter().zip(trail.row(row)).zip(&glow);
            let pairs = words.map(|((wall, path), glow)| {
                let lit = (wall ^ flip) & glow;
                ((wall | lit) & !path, path | lit)
            });
            png::pack_pairs(&mut bytes, cols, pairs);
            png.write_all(&bytes)
        })
    })
}

fn trace(trail: &mut Bitmap, path: &Path) {
    let (mut row, mut col) = path.start();
    trail.set((row, col), true);
    for (direction, steps) in path.runs() {
        let (down, right) = direction.offset();
        if let Direction::Left | Direction::Right = direction {
            let end = col.wrapping_add_signed(right * steps as isize);
            fill(trail.row_mut(row), col.min(end)..col.max(end) + 1, true);
            col = end;
            continue;
        }
        for _ in 0..steps {
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            trail.set((row, col), true);
        }
    }
}

/// Sets the cells that lie from `inner` to `outer` away from a centre.
fn ring(trail: &mut Bitmap, (row, col): Cell, inner: usize, outer: usize) {
    let near = |at: usize, count: usize| at.saturating_sub(outer)..count.min(at + outer + 1);
    for y in near(row, trail.rows()) {
        for x in near(col, trail.cols()) {
            let squared = y.abs_diff(row).pow(2) + x.abs_diff(col).pow(2);
            if (inner * inner..=outer * outer).contains(&squared) {
                trail.set((y, x), true);
            }
        }
    }
}

/// Spreads each set bit `reach` places either way, in steps that double.
fn widen(words: &mut [u64], reach: usize) {
    let mut done = 0;
    while done < reach {
        let shift = (done + 1).min(reach - done).min(32);
        let mut before = 0;
        for at in 0..words.len() {
            let (word, after) = (words[at], words.get(at + 1).copied().unwrap_or(0));
            words[at] |= word << shift | word >> shift;
            words[at] |= before >> (64 - shift) | after << (64 - shift);
            before = word;
        }
        done += shift;
    }
}
