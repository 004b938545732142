//! Answers for programs, and a description of the maze for people.

use std::io::{self, Write};

use mazewave::Path;

use crate::{Choice, Ends, Format, Frame, Maze, Point, Solution};

/// A path's points in the file's terms. [`Frame::axes`] names their two numbers.
pub fn points(maze: &Maze, path: &Path) -> impl Iterator<Item = Point> {
    let (frame, stride) = (maze.frame, if maze.frame == Frame::Rooms { 2 } else { 1 });
    path.cells().step_by(stride).map(move |cell| frame.point(cell))
}

/// A path's steps in the file's terms, as letters: `RDDL`, or `R DR D`.
pub fn directions(maze: &Maze, path: &Path) -> String {
    maze.frame.path(path).direction_text()
}

/// Writes a path as one point a line.
pub fn cells(out: &mut dyn Write, maze: &Maze, path: &Path) -> io::Result<()> {
    points(maze, path).try_for_each(|point| writeln!(out, "{point}"))
}

/// Writes one JSON object: `found`, `length`, `start`, `goal`, `directions` and `cells`, then
/// `broken` if the path breaks walls, and `reason` if it is missing or stops short of the goal.
/// An end that no path touches is `null` if there were several to choose from.
pub fn json(out: &mut dyn Write, maze: &Maze, solution: &Solution) -> io::Result<()> {
    let path = solution.as_ref().ok();
    let whole = path.filter(|path| path.reached());
    let end = |on_path: Option<_>, ends: &Ends| {
        let cell = on_path.or_else(|| (ends.cells.len() == 1).then(|| ends.cells[0]));
        cell.map_or("null".into(), |cell| format!("[{}]", maze.frame.point(cell)))
    };
    write!(
        out,
        r#"{{"found":{},"length":{},"start":{},"goal":{},"directions":"{}""#,
        whole.is_some(),
        path.map_or("null".into(), |path| maze.frame.length(path.length()).to_string()),
        end(path.map(Path::start), &maze.starts),
        end(whole.map(Path::goal), &maze.goals),
        path.map(|path| directions(maze, path)).unwrap_or_default(),
    )?;
    list(out, "cells", path.into_iter().flat_map(|path| points(maze, path)))?;
    let cells = path.into_iter().flat_map(Path::cells);
    let mut broken = cells.filter(|&cell| maze.grid.is_wall(cell)).peekable();
    if broken.peek().is_some() {
        list(out, "broken", broken.map(|cell| maze.frame.point(cell)))?;
    }
    let reason = match solution {
        Ok(path) if path.reached() => return writeln!(out, "}}"),
        Ok(_) => "the goal cannot be reached; the path ends as close to it as possible".into(),
        Err(reason) => reason.to_string(),
    };
    writeln!(out, r#","reason":{}}}"#, serde_json::json!(reason))
}

fn list(out: &mut dyn Write, name: &str, points: impl Iterator<Item = Point>) -> io::Result<()> {
    write!(out, r#","{name}":["#)?;
    for (index, point) in points.enumerate() {
        write!(out, "{}[{point}]", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

/// Writes how a maze was read: its format, size, walls, ends and number of regions.
pub fn info(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    let Maze { grid, notation, notes, .. } = maze;
    let (rows, cols) = maze.shape();
    let format = match notation.format {
        Format::Matrix if notation.costs => "matrix of costs",
        Format::Matrix => "0/1 matrix",
        format => format.description(),
    };
    let mut lines =
        vec![("format", format.into()), ("size", format!("{rows} rows, {cols} columns"))];
    let list = |symbols: &str| {
        symbols.chars().map(|symbol| format!("{symbol:?}")).collect::<Vec<_>>().join(" ")
    };
    let [walls, open] = match notation.format {
        _ if notation.costs => ["inf".into(), "any other cost".into()],
        Format::Picture | Format::Ros => Default::default(),
        _ => [list(&notation.walls), list(&notation.open)],
    };
    let counted = |what: String, cells: usize| match what.as_str() {
        "" => format!("{cells} cells"),
        _ => format!("{what} ({cells} cells)"),
    };
    if maze.frame == Frame::Rooms {
        lines.push(("walls", "lines between the cells".into()));
    } else {
        lines.push(("walls", counted(walls, rows * cols - grid.open_cells())));
        lines.push(("open", counted(open, grid.open_cells())));
    }
    lines.extend(notes.iter().map(|(topic, finding)| (topic.as_str(), finding.clone())));
    lines.extend([
        ("start", describe(maze, &maze.starts)),
        ("goal", describe(maze, &maze.goals)),
        ("regions", grid.region_count().map_err(io::Error::other)?.to_string()),
    ]);
    let width = lines.iter().map(|(topic, _)| topic.len() + 1).max().unwrap_or(0);
    lines
        .iter()
        .try_for_each(|(topic, text)| writeln!(out, "{:width$} {text}", format!("{topic}:")))
}

fn describe(maze: &Maze, ends: &Ends) -> String {
    const MOST_LISTED: usize = 6;
    let listed = ends.cells.iter().take(MOST_LISTED);
    let mut words: Vec<_> = listed.map(|&cell| maze.frame.point(cell).to_string()).collect();
    match ends.cells.len() {
        0 if ends.choice == Choice::EveryKey => words.push("none".into()),
        0 => words.push("unclear".into()),
        1..=MOST_LISTED => {}
        count => words.push(format!("and {} more", count - MOST_LISTED)),
    }
    format!("{} ({})", words.join(" "), ends.choice)
}
