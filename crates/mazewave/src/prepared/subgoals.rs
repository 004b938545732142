//! The cells at which shortest paths bend, and which of them are in plain sight of each other.
//!
//! A subgoal is an open cell diagonal to a wall's corner. Some shortest path between any two cells
//! goes from subgoal to subgoal, each leg across a clear parallelogram, or rectangle without
//! diagonals (Uras, Koenig and Hernández, 2013). A path that heads down and right, or up and left,
//! can only be bent by a corner to its upper right or lower left, so only such subgoals count for
//! those headings, and only the other kind for the other two. That leaves far fewer legs.

use super::ranks::Ranks;
use crate::grid::plane::{Plane, Spot};
use crate::grid::stops::{Lines, Stop};
use crate::{Cell, Direction, Error, Grid};
use Direction::*;

pub(super) struct Subgoals {
    pub ranks: Ranks,
    /// Stops at subgoals along rows and along columns. Of their two kinds of corner, the first
    /// bends paths along the main diagonal and the second along the other.
    rows: Lines,
    cols: Lines,
    transposed: Plane,
}

/// The subgoals of each kind among 64 cells. Transposing a plane leaves the kinds as they are.
fn corners(plane: &Plane, spot: Spot) -> [u64; 2] {
    let open = plane.word(spot);
    if open == 0 {
        return [0, 0];
    }
    let [above, below] = [spot - plane.stride, spot + plane.stride].map(|side| {
        let both = open & plane.word(side);
        (
            both & plane.word_before(spot) & !plane.word_before(side),
            both & plane.word_after(spot) & !plane.word_after(side),
        )
    });
    [above.1 | below.0, above.0 | below.1]
}

/// Each diagonal heading, its two straight sides, and the kind of subgoal that bends it.
const QUADRANTS: [(Direction, [Direction; 2], usize); 4] = [
    (DownRight, [Right, Down], 0),
    (DownLeft, [Left, Down], 1),
    (UpLeft, [Left, Up], 0),
    (UpRight, [Right, Up], 1),
];

impl Subgoals {
    pub fn of(plane: &Plane) -> Result<Self, Error> {
        let transposed = plane.transposed()?;
        let either = |spot| corners(plane, spot).into_iter().fold(0, |all, kind| all | kind);
        Ok(Self {
            ranks: Ranks::new(plane.spot((plane.rows, 0)), either)?,
            rows: Lines::of(plane, corners)?,
            cols: Lines::of(&transposed, corners)?,
            transposed,
        })
    }

    /// Visits the far end of each leg that goes down, or right along the row, from a subgoal.
    pub fn legs_from(&self, grid: &Grid, cell: Cell, mut visit: impl FnMut(Cell)) {
        let spot = grid.plane.spot(cell);
        self.along_axes(grid, cell, [Right, Down], &mut visit);
        for (quadrant, corners) in QUADRANTS.into_iter().zip(corners(&grid.plane, spot / 64 * 64)) {
            if corners >> (spot % 64) & 1 == 1 {
                self.across(grid, grid.has_diagonals(), cell, quadrant, &mut visit);
            }
        }
    }

    /// Visits every subgoal at which a shortest path from a cell may bend first.
    #[inline(always)]
    pub fn in_sight<const OCTILE: bool>(
        &self,
        grid: &Grid,
        cell: Cell,
        mut visit: impl FnMut(Cell),
    ) {
        self.along_axes(grid, cell, [Right, Down], &mut visit);
        self.along_axes(grid, cell, [Left, Up], &mut visit);
        self.across(grid, OCTILE, cell, QUADRANTS[0], &mut visit);
        self.across(grid, OCTILE, cell, QUADRANTS[1], &mut visit);
        self.across(grid, OCTILE, cell, QUADRANTS[2], &mut visit);
        self.across(grid, OCTILE, cell, QUADRANTS[3], &mut visit);
    }

    #[inline(always)]
    fn along_axes(
        &self,
        grid: &Grid,
        cell: Cell,
        ways: [Direction; 2],
        visit: &mut impl FnMut(Cell),
    ) {
        for way in ways {
            let [first, second] = [0, 1].map(|kind| self.run(grid, cell, way, kind, usize::MAX));
            let stop = if first.steps < second.steps { first } else { second };
            if stop.at_corner {
                visit(way.advance(cell, stop.steps));
            }
        }
    }

    /// Walks into a quadrant, looking out to the side no farther than any row before could.
    #[inline(always)]
    fn across(
        &self,
        grid: &Grid,
        octile: bool,
        mut cell: Cell,
        (diagonal, sides, kind): (Direction, [Direction; 2], usize),
        visit: &mut impl FnMut(Cell),
    ) {
        let plane = &grid.plane;
        let way = if octile { diagonal } else { sides[1] };
        let mut reach = [self.run(grid, cell, sides[0], kind, usize::MAX).steps, 1];
        if octile {
            reach[1] = self.run(grid, cell, sides[1], kind, usize::MAX).steps;
        }
        loop {
            let is_open = |way| plane.get(plane.spot(cell).wrapping_add(plane.offset(way)));
            if !(is_open(way) & (!octile | is_open(sides[0]) & is_open(sides[1]))) {
                return;
            }
            cell = way.advance(cell, 1);
            if self.rows.is_corner(plane.spot(cell), kind) {
                return visit(cell);
            }
            for side in [0, 1] {
                if reach[side] > 1 {
                    let stop = self.run(grid, cell, sides[side], kind, reach[side]);
                    if stop.at_corner & (stop.steps < reach[side]) {
                        visit(sides[side].advance(cell, stop.steps));
                    }
                    reach[side] = reach[side].min(stop.steps);
                }
            }
        }
    }

    #[inline(always)]
    fn run(
        &self,
        grid: &Grid,
        (row, col): Cell,
        way: Direction,
        kind: usize,
        reach: usize,
    ) -> Stop {
        match way {
            Right | Left => self.rows.run(grid.plane.spot((row, col)), way == Right, kind, reach),
            _ => self.cols.run(self.transposed.spot((col, row)), way == Down, kind, reach),
        }
    }

    /// Whether the [`leg`](crate::path::leg) between two cells meets no wall.
    #[inline(always)]
    pub fn is_clear(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        let is_open_between = |a: Cell, b: Cell| {
            let (plane, a, b) = if a.0 == b.0 {
                (&grid.plane, a, b)
            } else {
                (&self.transposed, (a.1, a.0), (b.1, b.0))
            };
            let end = plane.spot(a.max(b));
            plane.find(false, plane.spot(a.min(b)), end + 1) > end
        };
        let [(way, steps), _] = crate::path::leg(from, to, grid.has_diagonals());
        let bend = way.advance(from, steps);
        let is_step_open = |step| {
            let (a, b) = (way.advance(from, step), way.advance(from, step + 1));
            [b, (a.0, b.1), (b.0, a.1)]
                .into_iter()
                .all(|cell| grid.plane.get(grid.plane.spot(cell)))
        };
        is_open_between(bend, to)
            && if way.is_diagonal() {
                (0..steps).all(is_step_open)
            } else {
                is_open_between(from, bend)
            }
    }

    pub fn bytes(&self) -> usize {
        self.ranks.bytes() + self.rows.bytes() + self.cols.bytes() * 4 / 3
    }
}
