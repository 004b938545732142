//! Breadth-first search for corridors, with no branch that depends on the walls.
//!
//! A plain search mispredicts at every bend. Here each cell has a byte of its exits, and a table
//! turns that byte and the way in into up to four successors: one vector add, one store, and the
//! queue grows by their count. A visit overwrites the byte with the side that came and the way in,
//! which is all that tracing needs. Paths are searched from both ends.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64, u32x4};

use super::Query;
use crate::field::check_fits;
use crate::grid::plane::Plane;
use crate::path::Trail;
use crate::{Cell, Direction, Distance, Error, Path, memory};

/// A queue entry is a cell's index above the two bits of the way in.
pub(super) const MOST_CELLS: usize = 1 << 30;

/// In a larger field than this, a distance is written `DELAY` visits late, by when its cache line
/// has come. A store that misses would hold up all those after it.
const CACHED_BYTES: usize = 3 << 20;
const DELAY: usize = 128;

const FROM_START: u8 = 0x40;
const FROM_GOAL: u8 = 0x80;
/// Set in the byte of a cell where a side began.
const ORIGIN: u8 = 0x20;

#[derive(Default)]
pub(super) struct Wave {
    cells: Vec<u8>,
    fronts: [Front; 2],
    spare: Vec<u32>,
}

/// The entries at one distance from one side.
#[derive(Default)]
struct Front {
    entries: Vec<u32>,
    len: usize,
    distance: usize,
}

/// For each way in and set of exits, what to add to an entry to get its successors.
struct Steps {
    offsets: [[u32; 4]; 64],
    counts: [u8; 64],
    /// What a step in each direction adds to a cell's index.
    moves: [usize; 4],
}

impl Steps {
    fn new(cols: usize) -> Self {
        let moves = [1, usize::MAX, cols, cols.wrapping_neg()];
        let mut steps = Self { offsets: [[0; 4]; 64], counts: [0; 64], moves };
        for row in 0..64 {
            let (exits, way_in) = (row / 4, row % 4);
            for way in crate::bitmap::ones(exits as u64 & !(1 << (way_in ^ 1))) {
                let offset = (moves[way] << 2 | way).wrapping_sub(way_in);
                steps.offsets[row][usize::from(steps.counts[row])] = offset as u32;
                steps.counts[row] += 1;
            }
        }
        steps
    }
}

impl Wave {
    pub fn field<T: Distance>(&mut self, query: &Query, out: &mut [T]) -> Result<(), Error> {
        let steps = Steps::new(query.grid.cols());
        dispatch!(query.level, simd => {
            self.lay_exits(simd, &query.grid.plane)?;
            out.fill(T::UNREACHABLE);
            self.begin(0, query.starts, query, &steps)?;
            query.starts.iter().for_each(|&cell| out[query.grid.index(cell)] = T::from_u32(0));
            let is_straight = query.grid.census.has_few_corners();
            let (mut delayed, mut turn) = ([(query.grid.index(query.starts[0]), T::from_u32(0)); DELAY], 0);
            let last = query.most_steps().min(T::LARGEST as usize);
            while self.fronts[0].len > 0 && self.fronts[0].distance <= query.most_steps() {
                if is_straight {
                    self.glide(0, &steps, last, |index, far| out[index] = T::from_u32(far as u32));
                }
                let distance = self.fronts[0].distance;
                let value = T::from_u32(distance as u32);
                if distance as f64 > T::LARGEST && self.has_unvisited_entry() {
                    check_fits::<T>(distance as f64)?;
                }
                if size_of_val(out) <= CACHED_BYTES {
                    self.advance(simd, 0, &steps, |index| out[index] = value)?;
                    continue;
                }
                self.advance(simd, 0, &steps, |index| {
                    memory::prefetch(out, index);
                    let (index, value) = std::mem::replace(&mut delayed[turn % DELAY], (index, value));
                    out[index] = value;
                    turn += 1;
                })?;
            }
            delayed.into_iter().for_each(|(index, value)| out[index] = value);
            Ok(())
        })
    }

    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        let steps = Steps::new(query.grid.cols());
        dispatch!(query.level, simd => {
            self.lay_exits(simd, &query.grid.plane)?;
            self.begin(0, query.starts, query, &steps)?;
            let is_start = |&&goal: &&Cell| self.cells[query.grid.index(goal)] & FROM_START != 0;
            if let Some(&cell) = query.goals.iter().find(is_start) {
                return Ok(Some(Path::new(cell, Trail::default(), 0.0)));
            }
            self.begin(1, query.goals, query, &steps)?;
            let (is_straight, most) = (query.grid.census.has_few_corners(), query.most_steps());
            loop {
                let side = usize::from(self.fronts[1].len < self.fronts[0].len);
                let covered = self.fronts[side ^ 1].distance - 1;
                if is_straight {
                    self.glide(side, &steps, most.saturating_sub(covered), |_, _| {});
                }
                let length = covered + self.fronts[side].distance;
                if self.fronts[side].len == 0 || length > most {
                    return Ok(None);
                }
                if let Some(entry) = self.advance(simd, side, &steps, |_| {})? {
                    return Ok(Some(self.trace(query, &steps, side, entry, length)));
                }
            }
        })
    }

    /// Writes each cell's byte: bit `d` is set if a step in direction `d` leads to an open cell.
    #[inline(always)]
    fn lay_exits<S: Simd>(&mut self, simd: S, plane: &Plane) -> Result<(), Error> {
        memory::fit(&mut self.cells, plane.rows * plane.cols + 64)?;
        for row in 0..plane.rows {
            for col in (0..plane.cols).step_by(64) {
                let spot = plane.spot((row, col));
                let exits = [
                    plane.word_after(spot),
                    plane.word_before(spot),
                    plane.word(spot + plane.stride),
                    plane.word(spot - plane.stride),
                ];
                if plane.cols == 1 {
                    self.cells[row] = (exits[2] * 4 + exits[3] * 8) as u8;
                    continue;
                }
                let mut bytes = u8x64::splat(simd, 0);
                for (way, open) in exits.into_iter().enumerate() {
                    bytes = mask8x64::from_bitmask(simd, open).select(bytes | 1 << way, bytes);
                }
                // Whatever runs past the row's end is overwritten by the rows after it.
                bytes.store_slice(&mut self.cells[row * plane.cols + col..][..64]);
            }
        }
        Ok(())
    }

    /// Visits a side's own cells, and queues their neighbours.
    fn begin(
        &mut self,
        side: usize,
        cells: &[Cell],
        query: &Query,
        steps: &Steps,
    ) -> Result<(), Error> {
        let front = &mut self.fronts[side];
        (front.len, front.distance) = (0, 1);
        memory::grow(&mut front.entries, 4 * cells.len())?;
        for index in cells.iter().map(|&cell| query.grid.index(cell)) {
            let exits = std::mem::replace(&mut self.cells[index], FROM_START << side | ORIGIN);
            for way in crate::bitmap::ones(u64::from(exits % 16)) {
                front.entries[front.len] = (index.wrapping_add(steps.moves[way]) << 2 | way) as u32;
                front.len += 1;
            }
        }
        Ok(())
    }

    /// Visits one side's front and builds the next. Returns an entry that meets the other side.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        steps: &Steps,
        mut visit: impl FnMut(usize),
    ) -> Result<Option<u32>, Error> {
        let front = &mut self.fronts[side];
        memory::grow(&mut self.spare, 3 * front.len + 4)?;
        let (cells, next) = (&mut self.cells[..], &mut self.spare[..]);
        let (ours, theirs) = (FROM_START << side, FROM_GOAL >> side);
        let (mut len, ahead) = (0, 4 * steps.moves[2]);
        for &entry in &front.entries[..front.len] {
            let (index, way_in) = (entry as usize / 4, entry as u8 % 4);
            let exits = cells[index];
            if exits >= 16 {
                if exits & theirs != 0 {
                    return Ok(Some(entry));
                }
                continue;
            }
            cells[index] = ours | way_in;
            visit(index);
            // A front is too small to hide a cache miss, so ask early for the rows it may go on to.
            memory::prefetch(cells, index.wrapping_add(ahead));
            memory::prefetch(cells, index.wrapping_sub(ahead));
            let row = usize::from(exits * 4 + way_in) % 64;
            let successors = u32x4::load_array(simd, steps.offsets[row]) + entry;
            successors.store_slice(&mut next[len..len + 4]);
            len += usize::from(steps.counts[row]);
        }
        std::mem::swap(&mut front.entries, &mut self.spare);
        (front.len, front.distance) = (len, front.distance + 1);
        Ok(None)
    }

    /// Moves a tiny front down straight corridors, where a branch is the faster way.
    #[inline(always)]
    fn glide(&mut self, side: usize, steps: &Steps, last: usize, visit: impl FnMut(usize, usize)) {
        match self.fronts[side].len {
            1 => self.glide_all::<1>(side, steps, last, visit),
            2 => self.glide_all::<2>(side, steps, last, visit),
            _ => {}
        }
    }

    #[inline(always)]
    fn glide_all<const N: usize>(
        &mut self,
        side: usize,
        steps: &Steps,
        last: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (front, cells) = (&mut self.fronts[side], &mut self.cells[..]);
        let ways: [usize; N] = std::array::from_fn(|i| front.entries[i] as usize % 4);
        let mut places: [usize; N] = std::array::from_fn(|i| front.entries[i] as usize / 4);
        let (moves, mut distance) = (ways.map(|way| steps.moves[way]), front.distance);
        while distance < last && (0..N).all(|i| cells[places[i]] == 0b11 << (ways[i] & 2)) {
            for i in 0..N {
                cells[places[i]] = FROM_START << side | ways[i] as u8;
                visit(places[i], distance);
                places[i] = places[i].wrapping_add(moves[i]);
            }
            distance += 1;
        }
        (0..N).for_each(|i| front.entries[i] = (places[i] * 4 + ways[i]) as u32);
        front.distance = distance;
    }

    fn has_unvisited_entry(&self) -> bool {
        let front = &self.fronts[0];
        front.entries[..front.len].iter().any(|&entry| self.cells[entry as usize / 4] < 16)
    }

    /// The path through the step by which `side` met the other side.
    fn trace(&self, query: &Query, steps: &Steps, side: usize, entry: u32, length: usize) -> Path {
        if !query.trace {
            return Path::new(query.starts[0], Trail::default(), length as f64);
        }
        let (met, way) = (entry as usize / 4, entry as usize % 4);
        let before = met.wrapping_sub(steps.moves[way]);
        let (start_half, goal_half) = if side == 0 { (before, met) } else { (met, before) };
        let is_straight = query.grid.census.has_few_corners();
        let walk_home = |trail: &mut Trail, mut index: usize| {
            while self.cells[index] & ORIGIN == 0 {
                let (mark, back) = (self.cells[index], usize::from(self.cells[index] % 4) ^ 1);
                trail.step(Direction::from_code(back));
                index = index.wrapping_add(steps.moves[back]);
                if is_straight {
                    let mut run = 0;
                    while self.cells[index] == mark {
                        (index, run) = (index.wrapping_add(steps.moves[back]), run + 1);
                    }
                    trail.run(Direction::from_code(back), run);
                }
            }
            index
        };
        let mut trail = Trail::expecting(length);
        let start = walk_home(&mut trail, start_half);
        trail.reverse();
        trail.step(Direction::from_code(way ^ side));
        walk_home(&mut trail, goal_half);
        let cols = query.grid.cols();
        Path::new((start / cols, start % cols), trail, length as f64)
    }
}
