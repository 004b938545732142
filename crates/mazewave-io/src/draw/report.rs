//! Answers for programs, and a description of the maze for people.

use std::io::{self, Write};

use mazewave::Path;

use crate::{Ends, Format, Maze, Solution};

/// Writes a path as one `row,col` a line.
pub fn cells(out: &mut dyn Write, maze: &Maze, path: &Path) -> io::Result<()> {
    let mut cells = path.cells().map(|cell| maze.frame.to_file(cell));
    cells.try_for_each(|(row, col)| writeln!(out, "{row},{col}"))
}

/// Writes one JSON object: `found`, `length`, `start`, `goal`, `directions`, `cells` and, without
/// a path, `reason`. An end is then `null` if there were several to choose from.
pub fn json(out: &mut dyn Write, maze: &Maze, solution: &Solution) -> io::Result<()> {
    let to_file = |cell| maze.frame.to_file(cell);
    let only = |ends: &Ends| (ends.cells.len() == 1).then(|| ends.cells[0]);
    let (length, start, goal) = match solution {
        Ok(path) => {
            (maze.frame.length(path.length()).to_string(), Some(path.start()), Some(path.goal()))
        }
        Err(_) => ("null".into(), only(&maze.starts), only(&maze.goals)),
    };
    let [start, goal] = [start, goal].map(|cell| serde_json::json!(cell.map(to_file)));
    let directions = solution.as_ref().map(Path::direction_text).unwrap_or_default();
    write!(
        out,
        r#"{{"found":{},"length":{length},"start":{start},"goal":{goal},"#,
        solution.is_ok()
    )?;
    write!(out, r#""directions":"{directions}","cells":["#)?;
    for (index, (row, col)) in solution.iter().flat_map(Path::cells).map(to_file).enumerate() {
        write!(out, "{}[{row},{col}]", if index == 0 { "" } else { "," })?;
    }
    match solution {
        Ok(_) => writeln!(out, "]}}"),
        Err(reason) => writeln!(out, r#"],"reason":{}}}"#, serde_json::json!(reason.to_string())),
    }
}

/// Writes how a maze was read: its format, size, walls, ends and number of regions.
pub fn info(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    let Maze { grid, notation, .. } = maze;
    let regions = grid.region_count().map_err(io::Error::other)?;
    let format = match notation.format {
        Format::Matrix => "0/1 matrix",
        Format::Letters => "letters",
        Format::Map => "Moving AI map",
    };
    let list = |symbols: &str| {
        symbols.chars().map(|symbol| format!("{symbol:?}")).collect::<Vec<_>>().join(" ")
    };
    let (rows, cols, open) = (grid.rows(), grid.cols(), grid.open_cells());
    writeln!(out, "format:  {format}")?;
    writeln!(out, "size:    {rows} rows, {cols} columns")?;
    writeln!(out, "walls:   {} ({} cells)", list(&notation.walls), rows * cols - open)?;
    writeln!(out, "open:    {} ({open} cells)", list(&notation.open))?;
    writeln!(out, "start:   {}", describe(maze, &maze.starts))?;
    writeln!(out, "goal:    {}", describe(maze, &maze.goals))?;
    writeln!(out, "regions: {regions}")
}

fn describe(maze: &Maze, ends: &Ends) -> String {
    const MOST_LISTED: usize = 6;
    let listed = ends.cells.iter().take(MOST_LISTED).map(|&cell| maze.frame.to_file(cell));
    let mut words: Vec<_> = listed.map(|(row, col)| format!("{row},{col}")).collect();
    match ends.cells.len() {
        0 => words.push("unclear".into()),
        1..=MOST_LISTED => {}
        count => words.push(format!("and {} more", count - MOST_LISTED)),
    }
    format!("{} ({})", words.join(" "), ends.choice)
}
