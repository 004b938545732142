//! The order in which tiles are settled, and what passes between them.

use fearless_simd::{dispatch, prelude::*};

use super::lanes::{Lane, Line, Row, SIDE};
use super::tile::{PITCH, Tile};
use crate::cell::Bounds;
use crate::kernel::Query;
use crate::kernel::pocket::Pocket;
use crate::kernel::queue::Queue;
use crate::{Cell, Direction, Distance, Error, memory};

/// Distances that differ by less than this many steps are one priority.
const GRAIN: f64 = 4.0;
const IDLE: u64 = u64::MAX;

/// The tiles that a search has reached. They are made as needed, so its cost is its own size.
pub(super) struct Flood<L> {
    /// Tiles down and across the grid.
    shape: (usize, usize),
    /// For each place in the grid, one more than its tile's index, or 0.
    slots: Vec<u32>,
    tiles: Vec<Tile<L>>,
    states: Vec<State>,
    queue: Queue,
}

struct State {
    /// Which tile down and across.
    place: (u32, u32),
    /// The priority under which it waits in the queue, or `IDLE`.
    key: u64,
    has_goal: bool,
}

impl<L> Default for Flood<L> {
    fn default() -> Self {
        let (slots, tiles, states, queue) = Default::default();
        Self { shape: (0, 0), slots, tiles, states, queue }
    }
}

impl<L: Lane> Flood<L> {
    /// Spreads from the starts until the nearest goal is certain, or as far as the limit allows.
    /// False if the distances outgrew `L`, and cannot be trusted.
    pub fn run(&mut self, query: &Query) -> Result<bool, Error> {
        self.restart(query)?;
        let target = (!query.goals.is_empty()).then(|| Bounds::around(query.goals));
        let mut goals = query.goals.to_vec();
        goals.sort_unstable_by_key(|&goal| self.place_of(goal));
        for &goal in &goals {
            let index = self.tile_at(self.place_of(goal))?;
            self.states[index].has_goal = true;
        }
        for &start in query.starts {
            let place = self.place_of(start);
            let index = self.tile_at(place)?;
            self.tiles[index].rows[start.0 - place.0 * PITCH][start.1 - place.1 * PITCH] =
                L::from_u32(0);
            self.enqueue(index, 0.0);
        }
        dispatch!(query.level, simd => self.spread(simd, query, target, &goals))
    }

    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        simd: S,
        query: &Query,
        target: Option<Bounds>,
        goals: &[Cell],
    ) -> Result<bool, Error> {
        let mut pocket = Pocket::new(query, 8);
        let mut best = f64::INFINITY;
        while let Some((key, index)) = self.queue.pop() {
            let (index, state) = (index as usize, &mut self.states[index as usize]);
            if state.key == IDLE {
                continue;
            }
            if key as f64 * GRAIN >= best || pocket.tick() {
                return Ok(true);
            }
            state.key = IDLE;
            let place = (state.place.0 as usize, state.place.1 as usize);
            let origin = (place.0 * PITCH, place.1 * PITCH);
            let edges = self.tiles[index].settle(simd, query.grid, origin);
            if state.has_goal {
                let first = goals.partition_point(|&goal| self.place_of(goal) < place);
                let here = goals[first..].iter().take_while(|&&goal| self.place_of(goal) == place);
                best = here.filter_map(|&goal| self.get(goal)).fold(best, |a, b| a.min(b.to_f64()));
            }

            let unreached = L::Row::<S>::fill(simd, L::UNREACHABLE);
            for (way, edge) in edges.into_iter().enumerate() {
                let beside = Direction::from_code(way).advance(place, 1);
                if beside.0 >= self.shape.0 || beside.1 >= self.shape.1 {
                    continue;
                }
                let theirs = match self.index_at(beside) {
                    Some(other) => Row::load(simd, self.tiles[other].edge(way ^ 1)),
                    None => unreached,
                };
                let improved = edge.below(theirs);
                if improved == 0 {
                    continue;
                }
                let mut estimates = edge.masked(improved);
                if let Some(target) = target {
                    estimates = estimates.plus(Row::load(simd, &remaining(origin, way, target)));
                }
                let estimate = estimates.least().to_f64();
                if estimate <= query.limit {
                    let other = self.tile_at(beside)?;
                    *self.tiles[other].edge(way ^ 1) = edge.lesser(theirs).line();
                    self.enqueue(other, estimate);
                }
            }
        }
        // A distance is a chain of steps through the tiles, which may be too few to add up so far.
        let longest = (self.tiles.len() * SIDE * SIDE) as f64;
        Ok(best.min(query.limit).min(longest) <= L::LARGEST || self.farthest(simd) < L::LARGEST)
    }

    fn restart(&mut self, query: &Query) -> Result<(), Error> {
        for State { place, .. } in self.states.drain(..) {
            self.slots[place.0 as usize * self.shape.1 + place.1 as usize] = 0;
        }
        self.tiles.clear();
        self.queue.restart(0);
        let tiles_along = |cells: usize| (cells - 1).div_ceil(PITCH).max(1);
        self.shape = (tiles_along(query.grid.rows()), tiles_along(query.grid.cols()));
        memory::fit(&mut self.slots, self.shape.0 * self.shape.1)
    }

    #[inline(always)]
    fn enqueue(&mut self, index: usize, estimate: f64) {
        let key = (estimate / GRAIN) as i64 as u64;
        if key < self.states[index].key {
            self.states[index].key = key;
            self.queue.push(key, index as u32);
        }
    }

    /// The last of the tiles that hold a cell.
    #[inline(always)]
    fn place_of(&self, (row, col): Cell) -> Cell {
        ((row / PITCH).min(self.shape.0 - 1), (col / PITCH).min(self.shape.1 - 1))
    }

    #[inline(always)]
    fn index_at(&self, (down, across): Cell) -> Option<usize> {
        (self.slots[down * self.shape.1 + across] as usize).checked_sub(1)
    }

    #[inline(always)]
    fn tile_at(&mut self, place: Cell) -> Result<usize, Error> {
        if let Some(index) = self.index_at(place) {
            return Ok(index);
        }
        memory::reserve(&mut self.tiles, 1)?;
        memory::reserve(&mut self.states, 1)?;
        self.tiles.push(Tile::UNREACHED);
        self.states.push(State {
            place: (place.0 as u32, place.1 as u32),
            key: IDLE,
            has_goal: false,
        });
        self.slots[place.0 * self.shape.1 + place.1] = self.tiles.len() as u32;
        Ok(self.tiles.len() - 1)
    }

    /// The best distance known for a cell of the grid, in any of the tiles that share it.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<L> {
        let (last, mut best) = (self.place_of(cell), L::UNREACHABLE);
        for down in cell.0.saturating_sub(1) / PITCH..last.0 + 1 {
            for across in cell.1.saturating_sub(1) / PITCH..last.1 + 1 {
                if let Some(index) = self.index_at((down, across)) {
                    let value =
                        self.tiles[index].get((cell.0 - down * PITCH, cell.1 - across * PITCH));
                    best = if value < best { value } else { best };
                }
            }
        }
        (best != L::UNREACHABLE).then_some(best)
    }

    /// Writes out every distance within the limit, and returns the largest.
    pub fn write<T: Distance>(&self, query: &Query, out: &mut [T]) -> f64 {
        let (rows, cols) = (query.grid.rows(), query.grid.cols());
        let (zero, limit) = (L::from_u32(0), L::from_f64(query.limit.min(L::LARGEST)));
        let unreached = Tile::UNREACHED;
        dispatch!(query.level, _ => {
            let mut largest = [zero; SIDE];
            for down in 0..self.shape.0 {
                let top = down * PITCH;
                let height = if down + 1 == self.shape.0 { rows - top } else { PITCH };
                let band = &mut out[top * cols..][..height * cols];
                for across in 0..self.shape.1 {
                    let tile = self.index_at((down, across)).map_or(&unreached, |i| &self.tiles[i]);
                    let left = across * PITCH;
                    for (row, line) in tile.rows[..height].iter().enumerate() {
                        let mut values = [T::UNREACHABLE; SIDE];
                        for i in 0..SIDE {
                            let (value, within) = (line[i], line[i] <= limit);
                            values[i] = if within { value.convert() } else { T::UNREACHABLE };
                            let value = if within { value } else { zero };
                            largest[i] = if value > largest[i] { value } else { largest[i] };
                        }
                        let to = &mut band[row * cols + left..(row + 1) * cols];
                        match to.first_chunk_mut() {
                            Some(whole) => *whole = values,
                            None => to.copy_from_slice(&values[..to.len()]),
                        }
                    }
                }
            }
            largest.into_iter().map(L::to_f64).fold(0.0, f64::max)
        })
    }

    /// The largest distance reached.
    #[inline(always)]
    fn farthest<S: Simd>(&self, _: S) -> f64 {
        let mut largest = [L::from_u32(0); SIDE];
        for line in self.tiles.iter().flat_map(|tile| &tile.rows) {
            for (largest, &value) in largest.iter_mut().zip(line) {
                let value = if value == L::UNREACHABLE { L::from_u32(0) } else { value };
                *largest = if value > *largest { value } else { *largest };
            }
        }
        largest.into_iter().map(L::to_f64).fold(0.0, f64::max)
    }
}

/// A lower bound on the distance to the target from each cell of a tile's edge.
#[inline(always)]
fn remaining<L: Lane>(origin: Cell, way: usize, target: Bounds) -> Line<L> {
    let (first, along) = match way {
        0 => ((origin.0, origin.1 + PITCH), Direction::Down),
        1 => (origin, Direction::Down),
        2 => ((origin.0 + PITCH, origin.1), Direction::Right),
        _ => (origin, Direction::Right),
    };
    std::array::from_fn(|i| {
        let cell = along.advance(first, i);
        let (rows, cols) = target.gap(Bounds { first: cell, last: cell });
        L::from_u32((rows + cols).min(L::LARGEST as usize) as u32)
    })
}
