//! What is drawn over a maze: its path, the walls that it breaks, its keys and its ends.

use std::collections::BTreeSet;
use std::ops::Range;

use mazewave::{Cell, Path};

use super::canvas::{between, distance};
use super::{BREACH, GOAL, OPEN, PATH, SOFT_WALL, START, WALL};
use super::{Canvas, Colour, Layout, Point, Stroke, is_dense, keys, route};
use crate::{Ends, Format, Maze};

/// A picture's corridors are wide from this many pixels.
const WIDE: f32 = 3.0;
/// Centring a path takes two bytes a cell.
const MOST_CENTRED_CELLS: usize = 1 << 27;
const MOST_MARKS: usize = 1000;

/// A maze's layout, with what goes on top. Lengths count pixels.
pub struct Scene {
    pub layout: Layout,
    pub wall: Colour,
    line: Vec<Point>,
    corridor: f32,
    starts: Vec<Point>,
    goals: Vec<Point>,
    breaches: Vec<Point>,
    keys: Vec<Stroke>,
    stops_short: bool,
}

impl Scene {
    /// A scene of at most `side` pixels each way.
    pub fn new(maze: &Maze, path: Option<&Path>, side: usize) -> Self {
        let layout = Layout::of(maze, side);
        let (size, [mut starts, mut goals]) = (layout.cell_size(), marked_ends(maze, path));
        let (mut line, mut corridor) = (Vec::new(), size);
        if let Some(path) = path.filter(|path| is_centred(maze, path)) {
            let width = route::corridor_width(&maze.grid, path);
            let [first, last] = [(&maze.starts, path.start()), (&maze.goals, path.goal())]
                .map(|(ends, end)| middle(&take_group(&mut cells_of(ends), end)));
            line = route::centred(&maze.grid, path, width, [first, last]);
            line.as_flattened_mut().iter_mut().for_each(|length| *length *= size);
            corridor = width * size;
        } else if let Some(path) = path {
            line = corners(path, &layout);
        }
        if let Some(path) = path {
            // The line's own ends stand for these.
            starts.remove(0);
            goals.drain(..usize::from(path.reached()));
        }
        let centres =
            |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|c| layout.centre(c)));
        let (mut starts, mut goals) = (centres(starts), centres(goals));
        let stops_short = path.is_some_and(|path| !path.reached());
        starts.extend(line.first());
        goals.extend(line.last().filter(|_| !stops_short));
        let broken = path.into_iter().flat_map(Path::cells).filter(|&cell| maze.grid.is_wall(cell));
        let breaches = centres(broken.take(MOST_MARKS).collect());
        let is_busy = path.is_some() && corridor < 10.0 && is_dense(maze);
        let wall = if is_busy { SOFT_WALL } else { WALL };
        let keys = maze.keys.as_ref().map_or(Vec::new(), |found| keys::strokes(found, &layout));
        Self { layout, wall, line, corridor, starts, goals, breaches, keys, stops_short }
    }

    /// The maze with everything drawn on it.
    pub fn paint(&self, maze: &Maze) -> Canvas {
        let mut canvas = Canvas::of_maze(maze, &self.layout, self.wall);
        let size = self.layout.cell_size() as usize;
        for stroke in self.strokes() {
            // Where a wide corridor narrows, the line must not hide its walls.
            if stroke.colour == PATH && size > 0 && self.corridor > self.layout.cell_size() {
                canvas.draw_where(&stroke, |y, x| !maze.grid.is_wall((y / size, x / size)));
            } else {
                canvas.draw(&stroke);
            }
        }
        canvas
    }

    /// The strokes to draw, in order.
    pub fn strokes(&self) -> Vec<Stroke> {
        self.traced(0.0..1.0)
    }

    /// The strokes with only a stretch of the path, given as shares counted back from its end.
    pub fn traced(&self, shares: Range<f32>) -> Vec<Stroke> {
        let side = self.layout.width().max(self.layout.height()) as f32;
        // A small cell is filled; a large one, or a wide corridor, has room left on both sides.
        let cell = self.layout.cell_size();
        let width = (0.42 * self.corridor).min(side / 64.0).max(0.42 * cell);
        // On open ground a line may be wider than its cells, with no other corridor to spill into.
        let thinnest = if self.wall == WALL { side / 400.0 } else { 0.0 };
        let width = width.max(cell.clamp(2.0, 5.0)).max(thinnest);
        let radius = (0.95 * width).max(side / 100.0).max(4.0);
        let mut strokes = Vec::new();
        if !shares.is_empty() && !self.line.is_empty() {
            let line = stretch(&self.line, shares);
            if width < side / 250.0 {
                strokes
                    .push(Stroke { opacity: 0.3, ..Stroke::new(line.clone(), side / 110.0, PATH) });
            }
            if self.stops_short {
                strokes.push(Stroke::new(
                    self.line[self.line.len() - 1..].to_vec(),
                    1.6 * radius,
                    PATH,
                ));
            }
            strokes.push(Stroke::new(line, width, PATH));
            let cross = |&[x, y]: &Point| {
                let arms = [0.8 * radius, -0.8 * radius];
                arms.map(|arm| vec![[x - arms[0], y - arm], [x + arms[0], y + arm]])
            };
            let arms = self.breaches.iter().flat_map(cross);
            strokes.extend(arms.map(|arm| Stroke::new(arm, 0.45 * radius, BREACH)));
        }
        strokes.extend_from_slice(&self.keys);
        strokes.extend(marks(&self.layout, radius, &self.starts, &self.goals));
        strokes
    }
}

/// Whether a path is drawn along the middle of its corridors, rather than cell by cell.
pub fn is_centred(maze: &Maze, path: &Path) -> bool {
    let grid = &maze.grid;
    maze.notation.format == Format::Picture
        && !grid.has_costs()
        && grid.rows() * grid.cols() <= MOST_CENTRED_CELLS
        && route::corridor_width(grid, path) >= WIDE
}

/// A green disc at each start and a red ring at each goal: they differ in more than colour.
pub fn marks(layout: &Layout, radius: f32, starts: &[Point], goals: &[Point]) -> Vec<Stroke> {
    let disc = |[x, y]: Point, (size, colour): (f32, _)| {
        // A mark on the edge moves in as far as it can while still covering its cell.
        let inside = |at: f32, side: usize| at.min(side as f32 - 0.7 * radius).max(0.7 * radius);
        let centre = [inside(x, layout.width()), inside(y, layout.height())];
        Stroke::new(vec![centre], 2.0 * radius * size, colour)
    };
    let starts = starts.iter().flat_map(|&at| [(1.2, OPEN), (1.0, START)].map(|it| disc(at, it)));
    let rings = [(1.2, OPEN), (1.0, GOAL), (0.4, OPEN)];
    starts.chain(goals.iter().flat_map(|&at| rings.map(|it| disc(at, it)))).collect()
}

/// The starts and the goals to mark: the path's own first, then one for each other gap or spot.
pub fn marked_ends(maze: &Maze, path: Option<&Path>) -> [Vec<Cell>; 2] {
    let goal = path.filter(|path| path.reached()).map(Path::goal);
    [(&maze.starts, path.map(Path::start)), (&maze.goals, goal)].map(|(ends, used)| {
        let (mut left, mut marked) = (cells_of(ends), Vec::from_iter(used));
        used.map(|cell| take_group(&mut left, cell));
        while let Some(&cell) = left.first().filter(|_| marked.len() < MOST_MARKS) {
            marked.push(middle(&take_group(&mut left, cell)));
        }
        marked
    })
}

fn cells_of(ends: &Ends) -> BTreeSet<Cell> {
    ends.cells.iter().copied().collect()
}

/// Removes a cell and all that touch it, directly or not, and returns them.
fn take_group(cells: &mut BTreeSet<Cell>, first: Cell) -> Vec<Cell> {
    cells.remove(&first);
    let (mut group, mut done) = (vec![first], 0);
    while let Some(&(row, col)) = group.get(done) {
        for row in row.saturating_sub(1)..=row + 1 {
            let beside = (col.saturating_sub(1)..=col + 1).map(|col| (row, col));
            group.extend(beside.filter(|cell| cells.remove(cell)));
        }
        done += 1;
    }
    group
}

/// The cell of a group that is nearest to its centre.
fn middle(group: &[Cell]) -> Cell {
    let (rows, cols) = group.iter().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    let (row, col) = (rows / group.len(), cols / group.len());
    let nearest = group.iter().min_by_key(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col));
    *nearest.unwrap_or(&(row, col))
}

/// Where a path turns, leaving out turns too small to see.
fn corners(path: &Path, layout: &Layout) -> Vec<Point> {
    let mut cell = path.start();
    let mut line = vec![layout.centre(cell)];
    let mut runs = path.runs().peekable();
    while let Some((direction, steps)) = runs.next() {
        let (down, right) = direction.offset();
        let along = |at: usize, by: isize| at.wrapping_add_signed(by * steps as isize);
        cell = (along(cell.0, down), along(cell.1, right));
        let point = layout.centre(cell);
        if runs.peek().is_none() || distance(point, line[line.len() - 1]) > 0.9 {
            line.push(point);
        }
    }
    line
}

/// A line backwards, from its last corner before one share of its length as far as another share.
fn stretch(line: &[Point], shares: Range<f32>) -> Vec<Point> {
    let length = |pair: &[Point]| f64::from(distance(pair[0], pair[1]));
    let whole: f64 = line.windows(2).map(length).sum();
    let [from, to] = [shares.start, shares.end].map(|share| f64::from(share) * whole);
    let (mut stretch, mut done) = (vec![line[line.len() - 1]], 0.0);
    for pair in line.windows(2).rev() {
        if shares.end < 1.0 && done + length(pair) > to {
            stretch.push(between(pair[1], pair[0], ((to - done) / length(pair)) as f32));
            break;
        }
        done += length(pair);
        if done < from {
            stretch.clear();
        }
        stretch.push(pair[0]);
    }
    stretch
}
