//! The colours of pictures, and of a maze's cells.

use mazewave::Cell;

use crate::Maze;
use crate::picture::Backdrop;
use crate::save::Walls;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const OPEN: Colour = [255, 255, 255];
pub const WALL: Colour = [32, 36, 46];
/// Walls so close together that darker ones would drown the path.
pub const SOFT_WALL: Colour = [104, 110, 124];
pub const PATH: Colour = [0, 80, 250];
/// Walls near the path, in a maze too large for the path to show by itself.
pub const GLOW: Colour = [255, 48, 24];
pub const START: Colour = [20, 170, 50];
pub const GOAL: Colour = [228, 30, 40];
/// A wall that the path breaks.
pub const BREACH: Colour = [255, 150, 0];
/// Keys and their doors, from `a` on and then round again.
pub const KEYS: [Colour; 8] = [
    [214, 160, 0],
    [150, 60, 200],
    [0, 150, 150],
    [235, 90, 170],
    [140, 80, 30],
    [130, 160, 20],
    [90, 170, 240],
    [150, 20, 70],
];
const COSTLIEST: Colour = [176, 128, 72];

/// The colour that lies a share of the way from one to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let channel = |at: usize| f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share;
    std::array::from_fn(|at| (channel(at) + 0.5) as u8)
}

pub fn average(colours: impl Iterator<Item = Colour>) -> Colour {
    let (mut sums, mut count) = ([0; 3], 0);
    for colour in colours {
        sums = std::array::from_fn(|at| sums[at] + u32::from(colour[at]));
        count += 1;
    }
    sums.map(|sum| if count > 1 { sum / count } else { sum } as u8)
}

/// Whether about half of a maze is wall, so that from afar it is all one grey.
pub fn is_dense(maze: &Maze) -> bool {
    (maze.grid.open_cells() as f64) < 0.6 * (maze.grid.rows() * maze.grid.cols()) as f64
}

/// The dark cells of a maze that has no other colour than dark and light.
pub fn two_tone(maze: &Maze) -> Option<Walls<'_>> {
    match maze.backdrop.as_deref() {
        Some(Backdrop::Ink(ink)) => Some(Walls::Ink(ink)),
        None if !maze.grid.has_costs() => Some(Walls::Grid(&maze.grid)),
        _ => None,
    }
}

/// The colour of each cell: the original picture's, or else darker the more that it costs.
pub fn ground(maze: &Maze, wall: Colour) -> impl Fn(Cell) -> Colour {
    let Maze { grid, backdrop, .. } = maze;
    let costed = if grid.has_costs() { grid.rows() } else { 0 };
    let costs = (0..costed).flat_map(|row| (0..grid.cols()).map(move |col| grid.cost((row, col))));
    let span = |(least, most): (f64, f64), cost: f64| (least.min(cost), most.max(cost));
    let (least, most) = costs.filter(|cost| cost.is_finite()).fold((f64::INFINITY, 0.0), span);
    move |cell| {
        let at = cell.0 * grid.cols() + cell.1;
        match backdrop.as_deref() {
            Some(Backdrop::Ink(ink)) => [OPEN, wall][usize::from(ink.get(cell))],
            Some(Backdrop::Grey(levels)) => [levels[at]; 3],
            Some(Backdrop::Colour(channels)) => channels.as_chunks().0[at],
            None if grid.is_wall(cell) => wall,
            // By ratio, so that one very costly cell does not wash out the rest.
            None if least < most => {
                mix(OPEN, COSTLIEST, (grid.cost(cell) / least).log(most / least) as f32)
            }
            None => OPEN,
        }
    }
}
