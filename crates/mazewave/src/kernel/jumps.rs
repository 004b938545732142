//! Jump point search, for paths across open ground (Harabor and Grastien, 2011 and 2014).
//!
//! Of all the equally short paths it follows only those that take their diagonal steps first, or
//! without diagonals their vertical ones. Such a path leaves a straight run only at a corner, so
//! A* need queue nothing but corners. From each, a walk goes diagonally or vertically, and at every
//! step runs straight out to both sides, 64 cells at a time.

use fearless_simd::dispatch;

use super::Query;
use super::pocket::Pocket;
use super::queue::Queue;
use super::table::Table;
use crate::grid::plane::Plane;
use crate::grid::stops::{Stop, Stops};
use crate::length::{self, DIAGONAL, GRAIN, STRAIGHT};
use crate::path::{Trail, leg};
use crate::{Cell, Direction, Error, Path};
use Direction::*;

/// Beyond this a length might not fit its fixed-point number.
pub(super) const MOST_CELLS: usize = 1 << 31;

/// The steps that a walk takes before it first asks whether it has strayed.
const STINT: u16 = 64;

#[derive(Default)]
pub(super) struct Jumps {
    nodes: Vec<Node>,
    queue: Queue,
    /// For each corner, the least length at which it was reached, and the ways it was left since.
    visits: Table<(u64, u8)>,
}

#[derive(Clone, Copy)]
struct Node {
    row: u32,
    col: u32,
    length: u64,
    parent: u32,
    /// The last step: a run's if this is a corner, a walk's if that was put off.
    way: Direction,
    /// For a walk that was put off, the steps to take before thinking again.
    stint: u16,
}

impl Node {
    fn cell(&self) -> Cell {
        (self.row as usize, self.col as usize)
    }
}

struct Search<'a, const OCTILE: bool> {
    nodes: &'a mut Vec<Node>,
    queue: &'a mut Queue,
    visits: &'a mut Table<(u64, u8)>,
    plane: &'a Plane,
    stops: &'a Stops,
    goal: Cell,
    /// No longer path is of interest.
    bound: u64,
    /// The node from which the best path so far goes straight to the goal.
    last: Option<u32>,
}

impl Jumps {
    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        let stops = query.grid.stops()?;
        Ok(if query.grid.has_diagonals() {
            dispatch!(query.level, _ => self.search::<true>(query, stops))
        } else {
            dispatch!(query.level, _ => self.search::<false>(query, stops))
        })
    }

    #[inline(always)]
    fn search<const OCTILE: bool>(&mut self, query: &Query, stops: &Stops) -> Option<Path> {
        let (start, goal, plane) = (query.starts[0], query.goals[0], &query.grid.plane);
        let Self { nodes, queue, visits } = self;
        let bound = length::beyond(query.limit);
        let mut search =
            Search::<OCTILE> { nodes, queue, visits, plane, stops, goal, bound, last: None };
        search.nodes.clear();
        search.queue.restart(search.estimate(start) / GRAIN);
        search.visits.clear();
        search.push(start, 0, 0, Right, 0);
        if start == goal {
            search.arrive(0, 0);
        }

        let mut pocket = Pocket::new(query, 32);
        while let Some((key, index)) = search.queue.pop() {
            if key * GRAIN >= search.bound || pocket.tick() {
                break;
            }
            let node = search.nodes[index as usize];
            let (cell, estimate) = (node.cell(), node.length + search.estimate(node.cell()));
            if estimate >= search.bound {
                continue;
            }
            let mut ways = 1 << node.way as u8;
            if node.stint == 0 {
                ways = if index == 0 { u8::MAX } else { search.ways_on(cell, node.way) };
                let (least, taken) = search.visits.entry(plane.spot(cell) as u64, (node.length, 0));
                if node.length > *least {
                    continue;
                }
                (ways, *taken) = (ways & !*taken, ways | *taken);
            }
            search.leave(node, index, estimate, ways);
        }
        let (mut index, length) = (search.last?, search.bound);
        let (mut trail, mut cell) = (Trail::expecting(usize::from(query.trace) * 128), goal);
        while query.trace && cell != start {
            let node = nodes[index as usize];
            for (way, steps) in leg(node.cell(), cell, OCTILE).into_iter().rev() {
                trail.run(way.opposite(), steps);
            }
            (cell, index) = (node.cell(), node.parent);
        }
        trail.reverse();
        Some(Path::new(start, trail, length::exact(length)))
    }
}

impl<const OCTILE: bool> Search<'_, OCTILE> {
    /// Runs or walks from a node in each direction whose bit is set.
    ///
    /// Spelled out, the branches are far better predicted than a loop's would be.
    #[inline(always)]
    fn leave(&mut self, node: Node, index: u32, estimate: u64, ways: u8) {
        macro_rules! go {
            ($way:ident) => {
                if ways >> $way as u8 & 1 == 1 {
                    self.run(node.cell(), node.length, index, $way);
                }
            };
            ($way:ident, $sides:expr) => {
                if ways >> $way as u8 & 1 == 1 {
                    self.walk(node, index, estimate, $way, $sides);
                }
            };
        }
        go!(Right);
        go!(Left);
        if OCTILE {
            go!(Down);
            go!(Up);
            go!(DownRight, [Right, Down]);
            go!(UpLeft, [Left, Up]);
            go!(DownLeft, [Left, Down]);
            go!(UpRight, [Right, Up]);
        } else {
            go!(Down, [Right, Left]);
            go!(Up, [Right, Left]);
        }
    }

    /// The ways that leave a corner, a bit for each: straight on, and round it.
    #[inline(always)]
    fn ways_on(&self, cell: Cell, way: Direction) -> u8 {
        /// For each straight direction, its two sides and the diagonals between.
        const TURNS: [[(Direction, Direction); 2]; 4] = [
            [(Down, DownRight), (Up, UpRight)],
            [(Down, DownLeft), (Up, UpLeft)],
            [(Right, DownRight), (Left, DownLeft)],
            [(Right, UpRight), (Left, UpLeft)],
        ];
        let (plane, mut ways) = (self.plane, 1 << way as u8);
        for (side, between) in TURNS[way as usize % 4] {
            let beside = plane.spot(cell).wrapping_add(plane.offset(side));
            let opens = plane.get(beside) & !plane.get(beside.wrapping_sub(plane.offset(way)));
            ways |= u8::from(opens) << side as u8 | u8::from(opens) << between as u8;
        }
        ways
    }

    /// Walks until a wall, or until it has strayed enough that other nodes should go first.
    #[inline(always)]
    fn walk(
        &mut self,
        from: Node,
        parent: u32,
        estimate: u64,
        way: Direction,
        sides: [Direction; 2],
    ) {
        let (plane, mut cell, mut length) = (self.plane, from.cell(), from.length);
        let is_open = |cell, way| plane.get(plane.spot(cell).wrapping_add(plane.offset(way)));
        let mut is_clear = !OCTILE || is_open(cell, sides[0]) & is_open(cell, sides[1]);
        let stint = if parent == 0 { STINT / 16 } else { from.stint.max(STINT) };
        loop {
            for _ in 0..stint {
                if !(is_clear & is_open(cell, way)) {
                    return;
                }
                (cell, length) =
                    (way.advance(cell, 1), length + if OCTILE { DIAGONAL } else { STRAIGHT });
                if cell == self.goal {
                    return self.arrive(length, parent);
                }
                is_clear = self.run(cell, length, parent, sides[0])
                    & self.run(cell, length, parent, sides[1])
                    | !OCTILE;
            }
            if length + self.estimate(cell) > estimate {
                if is_clear {
                    self.push(cell, length, parent, way, stint.saturating_mul(2));
                }
                return;
            }
        }
    }

    /// Runs straight to the goal, a corner or a wall. False if it could not take one step.
    #[inline(always)]
    fn run(&mut self, cell: Cell, length: u64, parent: u32, way: Direction) -> bool {
        let (forward, swap) = (matches!(way, Right | Down), |(row, col): Cell| (col, row));
        let (lines, plane, from, goal) = match way {
            Right | Left => (&self.stops.rows, self.plane, cell, self.goal),
            _ => (&self.stops.cols, &self.stops.transposed, swap(cell), swap(self.goal)),
        };
        let Stop { steps, at_corner } =
            lines.run(plane.spot(from), forward, usize::from(!forward), usize::MAX);
        let to_goal =
            if forward { goal.1.wrapping_sub(from.1) } else { from.1.wrapping_sub(goal.1) };
        if from.0 == goal.0 && to_goal <= steps {
            self.arrive(length + to_goal as u64 * STRAIGHT, parent);
        } else if at_corner {
            let (corner, length) = (way.advance(cell, steps), length + steps as u64 * STRAIGHT);
            let visit = self.visits.entry(self.plane.spot(corner) as u64, (length, 0));
            if length <= visit.0 {
                *visit = (length, if length < visit.0 { 0 } else { visit.1 });
                self.push(corner, length, parent, way, 0);
            }
        }
        at_corner | (steps > 1)
    }

    #[inline(always)]
    fn arrive(&mut self, length: u64, parent: u32) {
        if length < self.bound {
            (self.bound, self.last) = (length, Some(parent));
        }
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, length: u64, parent: u32, way: Direction, stint: u16) {
        self.queue.push((length + self.estimate(cell)) / GRAIN, self.nodes.len() as u32);
        self.nodes.push(Node {
            row: cell.0 as u32,
            col: cell.1 as u32,
            length,
            parent,
            way,
            stint,
        });
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        length::between(cell, self.goal, OCTILE)
    }
}
