//! Four-way paths in layers of detours, 64 cells at a time.
//!
//! A path's length is the Manhattan distance plus twice its steps away from the goal (Hadlock,
//! 1977). Layer `k` is what `k` such steps can reach: it floods toward the goal through 8×8 blocks
//! by shifts and masks, depth first, and its steps away seed layer `k + 1`. A cell keeps two bits:
//! whether it was reached, and whether in an odd layer.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::Query;
use super::pocket::Pocket;
use crate::bitmap::low_bits;
use crate::cell::manhattan;
use crate::grid::blocks::Blocks;
use crate::path::Trail;
use crate::{Cell, Direction, Error, Path, memory};

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

#[derive(Default)]
pub(super) struct Detours {
    /// All zero between queries.
    marks: Vec<Marks>,
    touched: Stack<usize>,
    layer: Stack<Seed>,
    next_layer: Stack<Seed>,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Marks {
    reached: u64,
    odd: u64,
}

/// Some cells of the block in a row and column of blocks.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Seed {
    cells: u64,
    down: u32,
    across: u32,
}

/// A stack whose pushes are conditional without a branch.
struct Stack<T> {
    items: Vec<T>,
    len: usize,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self { items: Vec::new(), len: 0 }
    }
}

impl<T: Copy + bytemuck::Zeroable> Stack<T> {
    #[inline(always)]
    fn push_those<const N: usize>(&mut self, offers: [(bool, T); N]) -> Result<(), Error> {
        memory::grow(&mut self.items, self.len + 8)?;
        let room = &mut self.items[self.len..self.len + 8];
        let mut taken = 0;
        for (wanted, item) in offers {
            room[taken % 8] = item;
            taken += usize::from(wanted);
        }
        self.len += taken;
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }
}

/// The cells of a block from which a step right, left, down or up leads toward the goal.
#[inline(always)]
fn toward(goal: Cell, seed: Seed) -> [u64; 4] {
    const COLS: [u64; 9] = {
        let (mut masks, mut count) = ([0; 9], 0);
        while count < 9 {
            masks[count] = FIRST_COL * ((1 << count) - 1);
            count += 1;
        }
        masks
    };
    let before = |line: usize, block: u32| line.saturating_sub(block as usize * 8).min(8);
    [
        COLS[before(goal.1, seed.across)],
        !COLS[before(goal.1 + 1, seed.across)],
        low_bits(8 * before(goal.0, seed.down)),
        !low_bits(8 * before(goal.0 + 1, seed.down)),
    ]
}

/// Where a step right, left, down and up from these cells lands within their block.
#[inline(always)]
fn inside([right, left, down, up]: [u64; 4]) -> u64 {
    ((right & !LAST_COL) << 1 | (left & !FIRST_COL) >> 1) | (down << 8 | up >> 8)
}

/// Where those steps land in the four neighbouring blocks.
#[inline(always)]
fn outside([right, left, down, up]: [u64; 4]) -> [u64; 4] {
    [(right & LAST_COL) >> 7, (left & FIRST_COL) << 7, down >> 56, up << 56]
}

/// All that steps toward the goal can reach from some cells, within their block.
#[inline(always)]
fn fill(mut cells: u64, free: u64, [right, left, down, up]: [u64; 4]) -> u64 {
    // Where one step, and two straight steps, may land.
    let once = [(right & !LAST_COL) << 1, (left & !FIRST_COL) >> 1, down << 8, up >> 8]
        .map(|to| to & free);
    let twice = [
        once[0] & once[0] << 1,
        once[1] & once[1] >> 1,
        once[2] & once[2] << 8,
        once[3] & once[3] >> 8,
    ];
    let spread = |cells: u64, to: [u64; 4], steps: u32| {
        let across = cells << steps & to[0] | cells >> steps & to[1];
        cells | across | (cells << (8 * steps) & to[2] | cells >> (8 * steps) & to[3])
    };
    loop {
        for _ in 0..2 {
            cells = spread(spread(cells, once, 1), twice, 2);
        }
        let before = cells;
        cells = spread(before, once, 1);
        if cells == before {
            return cells;
        }
    }
}

/// How many of a block's `cells` lie in an unbroken line from `first` on.
#[inline(always)]
fn stretch(cells: u64, first: u64, way: Direction) -> usize {
    let backward = way as usize % 2 == 1;
    let place = first.trailing_zeros();
    let line = if way as usize / 2 == 0 { 0xFF << (place & 56) } else { FIRST_COL << (place & 7) };
    let (ahead, behind) = (line & first.wrapping_neg(), line & (first | (first - 1)));
    let (gaps_ahead, gaps_behind) = (ahead & !cells, behind & !cells);
    let forth = ahead & gaps_ahead.wrapping_sub(1) & !gaps_ahead;
    let back = behind & !low_bits(64 - gaps_behind.leading_zeros() as usize);
    (if backward { back } else { forth }).count_ones() as usize
}

impl Detours {
    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        let blocks = query.grid.blocks()?;
        memory::fit(&mut self.marks, blocks.open.len())?;
        dispatch!(query.level, _ => {
            let path = self.flood(query, blocks)?.map(|layer| self.trace(query, blocks, layer));
            while let Some(block) = self.touched.pop() {
                self.marks[block] = Marks { reached: 0, odd: 0 };
            }
            Ok(path)
        })
    }

    /// Floods layer after layer, and returns the one that holds the goal.
    #[inline(always)]
    fn flood(&mut self, query: &Query, blocks: &Blocks) -> Result<Option<usize>, Error> {
        let (start, goal) = (query.starts[0], query.goals[0]);
        let Some(slack) = query.most_steps().checked_sub(manhattan(start, goal)) else {
            return Ok(None);
        };
        let (goal_block, goal_bit) = blocks.locate(goal);
        let (open, stride) = (&blocks.open[..], blocks.stride);
        let marks = &mut self.marks[..open.len()];
        let mut pocket = Pocket::new(query, 64);
        (self.layer.len, self.next_layer.len) = (0, 0);
        let (down, across) = ((start.0 / 8) as u32, (start.1 / 8) as u32);
        self.layer.push_those([(true, Seed { cells: blocks.locate(start).1, down, across })])?;

        for layer in 0..=slack / 2 {
            let odd = (layer as u64 % 2).wrapping_neg();
            while let Some(seed) = self.layer.pop() {
                let block = (seed.down as usize + 1) * stride + seed.across as usize;
                let free = open[block] & !marks[block].reached;
                let mut cells = seed.cells & free;
                if cells == 0 {
                    continue;
                }
                let toward = toward(goal, seed);
                cells = fill(cells, free, toward);
                self.touched.push_those([(marks[block].reached == 0, block)])?;
                marks[block].reached |= cells;
                marks[block].odd |= cells & odd;
                if block == goal_block && cells & goal_bit != 0 {
                    return Ok(Some(layer));
                }
                if pocket.tick() {
                    return Ok(None);
                }

                let Seed { down, across, .. } = seed;
                let beside = [
                    (block + 1, down, across.wrapping_add(1)),
                    (block - 1, down, across.wrapping_sub(1)),
                    (block + stride, down.wrapping_add(1), across),
                    (block - stride, down.wrapping_sub(1), across),
                ]
                .map(|(block, down, across)| Seed {
                    cells: open[block] & !marks[block].reached,
                    down,
                    across,
                });
                let offer = |to: Seed, landing: u64| {
                    let cells = to.cells & landing;
                    (cells != 0, Seed { cells, ..to })
                };
                let away = toward.map(|mask| !mask & cells);
                let (on, off) = (outside(toward.map(|mask| mask & cells)), outside(away));
                let [right, left, below, above] = beside;
                let mut onward = [
                    offer(right, on[0]),
                    offer(left, on[1]),
                    offer(below, on[2]),
                    offer(above, on[3]),
                ];
                // Closing the wider gap first keeps both ways open for longest.
                if (across as usize).abs_diff(goal.1 / 8) > (down as usize).abs_diff(goal.0 / 8) {
                    onward.reverse();
                }
                self.layer.push_those(onward)?;
                self.next_layer.push_those([
                    offer(right, off[0]),
                    offer(left, off[1]),
                    offer(below, off[2]),
                    offer(above, off[3]),
                    offer(Seed { cells: free & !cells, ..seed }, inside(away)),
                ])?;
            }
            if self.next_layer.len == 0 {
                break;
            }
            std::mem::swap(&mut self.layer, &mut self.next_layer);
        }
        Ok(None)
    }

    /// Walks back from the goal. The cell before lies farther from the goal in the same layer, or
    /// nearer in the layer before; any other reached neighbour has the opposite parity.
    #[inline(always)]
    fn trace(&self, query: &Query, blocks: &Blocks, mut layer: usize) -> Path {
        let (start, goal) = (query.starts[0], query.goals[0]);
        let length = manhattan(start, goal) + 2 * layer;
        let mut trail = Trail::default();
        if query.trace {
            trail = Trail::expecting(length);
            let (mut cell, mut way) = (goal, Direction::Right);
            while cell != start {
                let is_nearer =
                    [cell.1 < goal.1, cell.1 > goal.1, cell.0 < goal.0, cell.0 > goal.0];
                let steps_back = |way: Direction| {
                    let (nearer, (block, bit)) =
                        (is_nearer[way as usize % 4], blocks.locate(way.advance(cell, 1)));
                    let Marks { reached, odd } = self.marks[block];
                    let before =
                        select_unpredictable((layer % 2 == 1) != nearer, odd, reached ^ odd);
                    stretch(select_unpredictable(nearer, before & bit, before), bit, way)
                };
                let mut steps = steps_back(way);
                if steps == 0 {
                    let options =
                        [0, 1, 2, 3].map(|code| steps_back(Direction::from_code(code)) * 4 + code);
                    let longest = options.into_iter().fold(0, usize::max);
                    (steps, way) = (longest / 4, Direction::from_code(longest % 4));
                }
                layer -= usize::from(is_nearer[way as usize % 4]);
                cell = way.advance(cell, steps);
                trail.run(way, steps);
            }
            trail.reverse();
        }
        Path::new(start, trail, length as f64)
    }
}
