//! The order in which tiles are settled, and what passes between them.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::lanes::{Lane, Row};
use super::tile::{Bench, Tile};
use crate::bitmap::ones;
use crate::cell::Bounds;
use crate::kernel::Query;
use crate::kernel::pocket::Pocket;
use crate::kernel::queue::Queue;
use crate::{Cell, Direction, Distance, Error, Grid, memory};

/// Distances that differ by less than this many steps are one priority.
const GRAIN: f64 = 4.0;
const IDLE: u64 = u64::MAX;

/// The tiles that a search has reached. They are made as needed, so its cost is its own size.
pub(super) struct Flood<L, const N: usize> {
    /// Slots from one row of them to the next.
    stride: usize,
    /// How many slots the present grid uses.
    places: usize,
    /// The index of the tile at each place, in a frame. Tile 0 stands for every unreached one.
    slots: Vec<u32>,
    tiles: Vec<Tile<L, N>>,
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

impl<L, const N: usize> Default for Flood<L, N> {
    fn default() -> Self {
        let (slots, tiles, states, queue) = Default::default();
        Self { stride: 0, places: 0, slots, tiles, states, queue }
    }
}

impl<L: Lane<N>, const N: usize> Flood<L, N> {
    const PITCH: usize = Tile::<L, N>::PITCH;

    /// Spreads from the starts until the nearest goal is certain, or as far as the limit allows.
    /// `BACK` measures the way to the starts instead, paying for the cells that the flood leaves.
    /// False if the distances outgrew `L`, and cannot be trusted.
    pub fn run<const DIAGONAL: bool, const BACK: bool>(
        &mut self,
        query: &Query,
    ) -> Result<bool, Error> {
        self.restart(query.grid)?;
        let best = dispatch!(query.level, simd => self.spread::<_, DIAGONAL, BACK>(simd, query))?;
        // No step is long enough to leap from here past the largest value.
        let last_safe = L::LARGEST - 2.0 * query.grid.costs.most;
        Ok(!L::WHOLE
            || best.min(query.limit) <= L::LARGEST
            || self.farthest_above(last_safe, query).is_none())
    }

    /// Returns the distance of the nearest goal.
    #[inline(always)]
    fn spread<S: Simd, const DIAGONAL: bool, const BACK: bool>(
        &mut self,
        simd: S,
        query: &Query,
    ) -> Result<f64, Error> {
        let grid = query.grid;
        let target = (!query.goals.is_empty()).then(|| Bounds::around(query.goals));
        let mut goals = query.goals.to_vec();
        goals.sort_unstable_by_key(|&goal| Self::place_of(goal));
        for &goal in &goals {
            let index = self.tile_at(simd, grid, Self::place_of(goal))?;
            self.states[index].has_goal = true;
        }
        for &start in query.starts {
            let index = self.tile_at(simd, grid, Self::place_of(start))?;
            self.tiles[index].rows[start.0 % Self::PITCH][start.1 % Self::PITCH] = L::from_u32(0);
            self.enqueue(index, 0);
        }

        let (mut pocket, mut best) = (Pocket::new(query, 8), f64::INFINITY);
        let mut bench = Bench::new(L::Row::<S>::fill(simd, L::UNREACHABLE));
        let grain = (GRAIN * grid.costs.least).max(grid.costs.most * 1e-9);
        while let Some((key, index)) = self.queue.pop() {
            let (index, state) = (index as usize, &mut self.states[index as usize]);
            if state.key == IDLE {
                continue;
            }
            if key as f64 * grain >= best {
                break;
            }
            if pocket.tick() {
                return Ok(0.0);
            }
            state.key = IDLE;
            let place = (state.place.0 as usize, state.place.1 as usize);
            let origin = (place.0 * Self::PITCH, place.1 * Self::PITCH);
            self.tiles[index].settle::<S, DIAGONAL, BACK>(simd, grid, origin, &mut bench);
            if state.has_goal {
                let first = goals.partition_point(|&goal| Self::place_of(goal) < place);
                let here = goals[first..].iter().take_while(|&&goal| Self::place_of(goal) == place);
                best = here.map(|&goal| self.distance(goal)).fold(best, f64::min);
            }

            let slot = self.slot(place);
            let beside = [slot + 1, slot - 1, slot + self.stride, slot - self.stride]
                .map(|slot| self.slots[slot] as usize);
            let mut improving = 0;
            for (way, other) in beside.into_iter().enumerate() {
                let ours = L::Row::<S>::load(simd, self.tiles[index].edge(way));
                let theirs = Row::load(simd, self.tiles[other].edge(way ^ 1));
                improving |= u64::from(ours.below(theirs) != 0) << way;
            }
            // The last tiles end past the grid, so only the first have an edge that leads nowhere.
            improving &= 0b0101 | u64::from(place.1 > 0) << 1 | u64::from(place.0 > 0) << 3;
            for way in ones(improving) {
                let ours = L::Row::<S>::load(simd, self.tiles[index].edge(way));
                let theirs = Row::load(simd, self.tiles[beside[way % 4]].edge(way ^ 1));
                let improved = ours.masked(ours.below(theirs));
                let estimate = match target {
                    Some(target) => estimate(simd, grid, &improved.line(), origin, way, target),
                    None => improved.least().to_f64(),
                };
                if estimate <= query.limit {
                    let other =
                        self.tile_at(simd, grid, Direction::from_code(way).advance(place, 1))?;
                    *self.tiles[other].edge(way ^ 1) = ours.lesser(theirs).line();
                    self.enqueue(other, (estimate * grain.recip()) as i64 as u64);
                }
            }
        }
        Ok(best)
    }

    fn restart(&mut self, grid: &Grid) -> Result<(), Error> {
        while let Some(State { place, .. }) = self.states.pop() {
            let slot = self.slot((place.0 as usize, place.1 as usize));
            self.slots[slot] = 0;
        }
        self.queue.restart(0);
        self.stride = grid.cols().div_ceil(Self::PITCH) + 1;
        self.places = (grid.rows().div_ceil(Self::PITCH) + 2) * self.stride;
        memory::fit(&mut self.slots, self.places)?;
        self.tiles.clear();
        self.add_tile((0, 0))
    }

    #[inline(always)]
    fn add_tile(&mut self, (down, across): Cell) -> Result<(), Error> {
        // Growing copies the tiles, so a large search asks for room for all: untouched, it is free.
        if self.tiles.len() == self.tiles.capacity() && self.tiles.len() >= 256 {
            let _ = self.tiles.try_reserve_exact(self.places.saturating_sub(self.tiles.len()));
        }
        memory::reserve(&mut self.tiles, 1)?;
        memory::reserve(&mut self.states, 1)?;
        self.tiles.extend((0..1).map(|_| Tile::UNREACHED));
        self.states.push(State { place: (down as u32, across as u32), key: IDLE, has_goal: false });
        Ok(())
    }

    #[inline(always)]
    fn tile_at<S: Simd>(&mut self, simd: S, grid: &Grid, place: Cell) -> Result<usize, Error> {
        let (slot, fresh) = (self.slot(place), self.tiles.len());
        if self.slots[slot] == 0 {
            self.add_tile(place)?;
            self.slots[slot] = fresh as u32;
            self.tiles[fresh].read_walls(
                simd,
                grid,
                (place.0 * Self::PITCH, place.1 * Self::PITCH),
            );
        }
        Ok(self.slots[slot] as usize)
    }

    #[inline(always)]
    fn enqueue(&mut self, index: usize, key: u64) {
        if key < self.states[index].key {
            self.states[index].key = key;
            self.queue.push(key, index as u32);
        }
    }

    /// The last of the tiles that hold a cell.
    #[inline(always)]
    fn place_of((row, col): Cell) -> Cell {
        (row / Self::PITCH, col / Self::PITCH)
    }

    #[inline(always)]
    fn slot(&self, (down, across): Cell) -> usize {
        (down + 1) * self.stride + across
    }

    /// The best distance known for a cell of the grid, in any of the tiles that share it.
    #[inline]
    pub fn distance(&self, cell: Cell) -> f64 {
        let (last, mut best) = (Self::place_of(cell), L::UNREACHABLE);
        for down in cell.0.saturating_sub(1) / Self::PITCH..last.0 + 1 {
            for across in cell.1.saturating_sub(1) / Self::PITCH..last.1 + 1 {
                let tile = &self.tiles[self.slots[self.slot((down, across))] as usize];
                let value = tile.get((cell.0 - down * Self::PITCH, cell.1 - across * Self::PITCH));
                best = if value < best { value } else { best };
            }
        }
        if best == L::UNREACHABLE { f64::INFINITY } else { best.to_f64() }
    }

    /// Writes out every distance within the limit.
    pub fn write<T: Distance>(&self, query: &Query, out: &mut [T]) {
        let (limit, cols) = (L::from_f64(query.limit.min(L::LARGEST)), query.grid.cols());
        dispatch!(query.level, _ => {
            let convert = |value: L| if value <= limit { value.convert() } else { T::UNREACHABLE };
            for (row, mut out) in out.chunks_exact_mut(cols).enumerate() {
                let slots = &self.slots[self.slot((row / Self::PITCH, 0))..][..self.stride - 1];
                for &slot in slots {
                    let rows = &self.tiles[slot as usize].rows;
                    let line = &rows[row % Self::PITCH];
                    memory::prefetch(rows, row % Self::PITCH + 2);
                    let Some(whole) = out.first_chunk_mut::<N>() else {
                        out.iter_mut().zip(line).for_each(|(out, &value)| *out = convert(value));
                        break;
                    };
                    whole.iter_mut().zip(*line).for_each(|(out, value)| *out = convert(value));
                    out = &mut out[Self::PITCH..];
                }
            }
        });
    }

    /// The largest distance within the limit, if it is more than `floor`.
    pub fn farthest_above(&self, floor: f64, query: &Query) -> Option<f64> {
        // A path visits no cell twice, so the tiles may be too few to reach that far.
        let (grid, cells) = (query.grid, query.grid.open_cells().min(self.tiles.len() * N * N));
        let longest =
            cells as f64 * grid.costs.most * if grid.has_whole_lengths() { 1.0 } else { 2.0 };
        let ceiling = query.limit.min(if L::WHOLE { L::LARGEST } else { longest });
        if ceiling.min(longest) <= floor {
            return None;
        }
        // No cell is farther than a walk through its tile from the edges, which are a quick read.
        let (ceiling, within_tile) = (L::from_f64(ceiling), 2.0 * (N * N) as f64 * grid.costs.most);
        let edges = self
            .tiles
            .iter()
            .flat_map(|tile| [&tile.rows[0], &tile.rows[N - 1], &tile.sides[0], &tile.sides[1]]);
        if dispatch!(query.level, simd => largest(simd, edges, ceiling)) + within_tile <= floor {
            return None;
        }
        let rows = self.tiles.iter().flat_map(|tile| &tile.rows);
        Some(dispatch!(query.level, simd => largest(simd, rows, ceiling)))
            .filter(|&farthest| farthest > floor)
    }
}

/// The largest value in some lines that is no more than `ceiling`.
#[inline(always)]
fn largest<'a, S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    lines: impl Iterator<Item = &'a [L; N]>,
    ceiling: L,
) -> f64 {
    let (ceiling, mut largest) =
        (Row::fill(simd, ceiling), L::Row::<S>::fill(simd, L::from_u32(0)));
    for line in lines {
        largest = largest.greater_within(Row::load(simd, line), ceiling);
    }
    largest.line().into_iter().map(L::to_f64).fold(0.0, f64::max)
}

/// A lower bound on the length of any path to the target through a tile's edge.
#[inline(always)]
fn estimate<S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    grid: &Grid,
    edge: &[L; N],
    origin: Cell,
    way: usize,
    target: Bounds,
) -> f64 {
    // Name the edge's own line first, whether that is a column or a row.
    let turn = |(row, col): Cell| {
        if way < 2 { (col as f64, row as f64) } else { (row as f64, col as f64) }
    };
    let (origin, first, last) = (turn(origin), turn(target.first), turn(target.last));
    let line = origin.0 + ((way ^ 1) % 2 * (N - 1)) as f64;
    let across = f64x8::splat(simd, (first.0 - line).max(line - last.0).max(0.0));
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut places = f64x8::from_fn(simd, |i| i as f64) + origin.1;
    for values in edge.as_chunks::<8>().0 {
        let along = (-places + first.1).max(places - last.1).max(0.0);
        let span = along.max(across) + along.min(across) * (grid.moves().diagonal() - 1.0);
        least = least.min(f64x8::load_array(simd, values.map(L::to_f64)) + span * grid.costs.least);
        places += 8.0;
    }
    least.reduce_min()
}
