//! SVG: the walls as one shape, or as an embedded picture, under the same strokes as in a PNG.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use mazewave::{Generator, Path};

use super::paint::{self, Canvas, Colour, Layout, OPEN, Scene, Stroke, WALL};
use super::{LONGEST_SIDE, Walls, png};
use crate::{Error, Maze};

/// Past this many cells, a shape is too much for a viewer, and a picture is embedded instead.
const MOST_CELLS: usize = 1 << 18;

pub fn write(out: &mut dyn Write, maze: &Maze, path: Option<&Path>) -> Result<(), Error> {
    let scene = Scene::new(maze, path, LONGEST_SIDE / 2);
    let layout = &scene.layout;
    let is_small = maze.grid.rows() * maze.grid.cols() <= MOST_CELLS && !layout.is_shrunk();
    let walls = paint::two_tone(maze).filter(|_| is_small);
    document(out, layout, &scene.strokes(), |out| match walls {
        Some(walls) => shape(out, walls, layout, scene.wall),
        None => {
            let mut picture = Vec::new();
            png::write(&mut picture, &Canvas::of_maze(maze, layout, scene.wall))?;
            let data = BASE64_STANDARD.encode(picture);
            let size = r#"width="100%" height="100%""#;
            Ok(writeln!(out, r#"<image {size} href="data:image/png;base64,{data}"/>"#)?)
        }
    })
}

pub fn write_generated(out: &mut dyn Write, generator: &Generator) -> Result<(), Error> {
    let walls = Walls::Generated(generator);
    let layout = Layout::new(walls.shape(), false, usize::MAX);
    let marks = walls.markers().map_or(Vec::new(), |(start, goal)| {
        let radius = 0.45 * layout.cell_size();
        paint::marks(&layout, radius, &[layout.centre(start)], &[layout.centre(goal)])
    });
    document(out, &layout, &marks, |out| shape(out, walls, &layout, WALL))
}

fn document(
    out: &mut dyn Write,
    layout: &Layout,
    strokes: &[Stroke],
    ground: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let (width, height) = (layout.width(), layout.height());
    let size = format!(r#"width="{width}" height="{height}""#);
    let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
    writeln!(out, r#"<svg {namespace} {size} viewBox="0 0 {width} {height}">"#)?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, hex(OPEN))?;
    ground(out)?;
    writeln!(out, r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
    strokes.iter().try_for_each(|stroke| line(out, stroke))?;
    Ok(writeln!(out, "</g>\n</svg>")?)
}

/// A rectangle for each run of walls in a row.
fn shape(out: &mut dyn Write, walls: Walls, layout: &Layout, colour: Colour) -> Result<(), Error> {
    let cols = walls.shape().1;
    writeln!(out, r#"<path fill="{}" shape-rendering="crispEdges" d=""#, hex(colour))?;
    walls.for_each_row(|row, words| {
        let (top, bottom) = (layout.edge(row), layout.edge(row + 1));
        let mut run = None;
        for col in 0..=cols {
            if col < cols && words[col / 64] >> (col % 64) & 1 == 1 {
                run.get_or_insert(col);
            } else if let Some(first) = run.take() {
                let (left, right) = (layout.edge(first), layout.edge(col));
                write!(out, "M{left} {top}H{right}V{bottom}H{left}z")?;
            }
        }
        writeln!(out)
    })?;
    Ok(writeln!(out, r#""/>"#)?)
}

fn line(out: &mut dyn Write, stroke: &Stroke) -> io::Result<()> {
    let Stroke { points, width, colour, opacity } = stroke;
    let colour = hex(*colour);
    if let [[x, y]] = points[..] {
        let radius = width / 2.0;
        return writeln!(
            out,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#
        );
    }
    let pen = format!(r#"stroke="{colour}" stroke-width="{width:.1}" opacity="{opacity}""#);
    write!(out, r#"<polyline {pen} points=""#)?;
    points.iter().try_for_each(|[x, y]| write!(out, "{x:.1},{y:.1} "))?;
    writeln!(out, r#""/>"#)
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
