//! Dijkstra's algorithm, for corridors with costs or diagonals.
//!
//! A tile of such corridors is entered many times for a few cells each, which wastes a sweep. Here
//! the stretch between two forks is one edge, filled in without the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::dispatch;

use super::Query;
use super::descent::descend;
use super::pocket::Pocket;
use crate::bitmap::ones;
use crate::field::check_fits;
use crate::{Cell, Direction, Distance, Error, Grid, Path, memory};

/// Beyond this, eight bytes a cell are too dear.
pub(super) const MOST_CELLS: usize = 1 << 28;

/// Every goal is looked at after every stretch.
pub(super) const MOST_GOALS: usize = 16;

/// Stretches are cut at this many steps, so as not to run far past a goal.
const STRETCH: usize = 256;

#[derive(Default)]
pub(super) struct Dijkstra {
    distances: Vec<f64>,
    /// The bits of a distance, which order as it does, and its cell.
    heap: BinaryHeap<Reverse<(u64, Cell)>>,
}

impl Dijkstra {
    pub fn field<T: Distance>(&mut self, query: &Query, out: &mut [T]) -> Result<(), Error> {
        self.spread(query)?;
        let mut farthest = 0.0;
        for (out, &distance) in out.iter_mut().zip(&self.distances) {
            *out = if distance < f64::INFINITY { T::from_f64(distance) } else { T::UNREACHABLE };
            if distance > farthest && distance < f64::INFINITY {
                farthest = distance;
            }
        }
        check_fits::<f64>(farthest)?;
        if query.grid.has_whole_lengths() { check_fits::<T>(farthest) } else { Ok(()) }
    }

    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        self.spread(query)?;
        descend(query, |cell| self.distances[query.grid.index(cell)])
    }

    fn spread(&mut self, query: &Query) -> Result<(), Error> {
        let (grid, Self { distances, heap }) = (query.grid, self);
        memory::fit(distances, grid.area())?;
        let distances = &mut distances[..grid.area()];
        distances.fill(f64::INFINITY);
        heap.clear();
        for &start in query.starts {
            distances[grid.index(start)] = 0.0;
            heap.push(Reverse((0, start)));
        }
        let mut pocket = Pocket::new(query, 16);
        dispatch!(query.level, _ => {
            while let Some(Reverse((bits, cell))) = heap.pop() {
                let distance = f64::from_bits(bits);
                let is_settled = |&goal: &Cell| distances[grid.index(goal)] <= distance;
                if query.goals.iter().any(is_settled) || pocket.tick() {
                    break;
                }
                if distance == distances[grid.index(cell)] {
                    for way in ones(exits(grid, cell)).map(Direction::from_code) {
                        let end = fill_stretch(query, distances, cell, way);
                        heap.extend(end.map(|(distance, end)| Reverse((distance.to_bits(), end))));
                    }
                }
            }
        });
        Ok(())
    }
}

/// Lowers distances along a corridor. Returns the fork where that ends, if it got so far.
#[inline(always)]
fn fill_stretch(
    query: &Query,
    distances: &mut [f64],
    mut cell: Cell,
    mut way: Direction,
) -> Option<(f64, Cell)> {
    let grid = query.grid;
    let mut distance = distances[grid.index(cell)];
    for _ in 0..STRETCH {
        let behind = grid.index(cell);
        cell = way.advance(cell, 1);
        let (index, factor) =
            (grid.index(cell), if way.is_diagonal() { grid.moves().diagonal() } else { 1.0 });
        distance += grid.costs.get(if query.inward { behind } else { index }) * factor;
        if distance >= distances[index] || distance > query.limit {
            return None;
        }
        distances[index] = distance;
        let onward = exits(grid, cell) & !(1 << way.opposite() as u8);
        if onward != 1 << way as u8 {
            if onward.count_ones() > 1 {
                break;
            }
            way = Direction::from_code(ones(onward).next()?);
        }
    }
    Some((distance, cell))
}

/// A bit for each direction in which a step is allowed.
#[inline(always)]
fn exits(grid: &Grid, cell: Cell) -> u64 {
    let (plane, spot) = (&grid.plane, grid.plane.spot(cell) - 1);
    let three = |spot| plane.window(spot) as u32;
    let (above, here, below) =
        (three(spot - plane.stride), three(spot), three(spot + plane.stride));
    let (right, left, down, up) = (here >> 2 & 1, here & 1, below >> 1 & 1, above >> 1 & 1);
    let mut exits = right | left << 1 | down << 2 | up << 3;
    if grid.has_diagonals() {
        let ends = below >> 2 & 1 | (above & 1) << 1 | (below & 1) << 2 | (above >> 2 & 1) << 3;
        let sides = (right * 0b1001 + left * 0b0110, down * 0b0101 + up * 0b1010);
        exits |= (ends & grid.corners().allow(sides.0, sides.1)) << 4;
    }
    exits.into()
}
