//! A query on a hierarchy: A* from each end toward the other, along edges that lead up.
//!
//! Some shortest path only rises from the start and only falls to the goal, but for a stretch
//! within the core, which the start's side crosses.

use fearless_simd::dispatch;

use super::Hierarchy;
use super::rope::Rope;
use crate::kernel::Query;
use crate::kernel::queue::Queue;
use crate::length::{self, GRAIN};
use crate::path::{Trail, leg};
use crate::{Cell, Error, Path, memory};

/// Longer than any path, and safe to add to.
const FAR: u64 = 1 << 62;
/// The parent of a node in sight of an end.
const END: u32 = u32::MAX;

/// Each node has two labels side by side: from the start, and from the goal.
#[derive(Default)]
pub(crate) struct Climb {
    /// All `FAR` between queries.
    lengths: Vec<u64>,
    /// The node that each label came from.
    parents: Vec<u32>,
    touched: Vec<u32>,
    queue: Queue,
    ropes: Vec<Rope>,
}

impl Climb {
    pub fn path(&mut self, query: &Query, hierarchy: &Hierarchy) -> Result<Option<Path>, Error> {
        if self.lengths.len() < 2 * hierarchy.len() {
            memory::fit(&mut self.parents, 2 * hierarchy.len())?;
            memory::fit(&mut self.lengths, 2 * hierarchy.len())?;
            self.lengths.fill(FAR);
        }
        Ok(if query.grid.has_diagonals() {
            dispatch!(query.level, _ => self.search::<true>(query, hierarchy))
        } else {
            dispatch!(query.level, _ => self.search::<false>(query, hierarchy))
        })
    }

    #[inline(always)]
    fn search<const OCTILE: bool>(&mut self, query: &Query, hierarchy: &Hierarchy) -> Option<Path> {
        let (grid, ends) = (query.grid, [query.starts[0], query.goals[0]]);
        let direct = length::between(ends[0], ends[1], OCTILE);
        let (mut best, mut top) = (length::beyond(query.limit).min(FAR), None);
        if direct < best && hierarchy.subgoals.is_clear(grid, ends[0], ends[1]) {
            return Some(Path::from_runs(
                ends[0],
                leg(ends[0], ends[1], OCTILE),
                length::exact(direct),
            ));
        }
        let estimate = |cell, side: usize| length::between(cell, ends[side ^ 1], OCTILE);
        self.queue.restart(direct / GRAIN);
        for (side, end) in ends.into_iter().enumerate() {
            hierarchy.subgoals.in_sight::<OCTILE>(
                grid,
                end,
                #[inline(always)]
                |cell| {
                    let length = length::between(end, cell, OCTILE);
                    self.label(
                        2 * hierarchy.node(grid, cell) + side,
                        length,
                        END,
                        length + estimate(cell, side),
                    );
                },
            );
        }

        while let Some((key, label)) = self.queue.pop()
            && key * GRAIN < best
        {
            let (node, side, length) =
                (label as usize / 2, label as usize % 2, self.lengths[label as usize]);
            let through = length + self.lengths[label as usize ^ 1];
            if through < best {
                (best, top) = (through, Some(node));
            }
            let promise = length + estimate(hierarchy.cell(node), side);
            let is_core = node >= hierarchy.first_core;
            if (promise / GRAIN < key) | (promise >= best) | is_core & (side == 1) {
                continue;
            }
            let edges = hierarchy.edges(node);
            // A node that is nearer by way of a higher one lies on no shortest climb.
            if !is_core
                && edges.iter().fold(false, |any, edge| {
                    any | (self.lengths[2 * edge.head() + side] + edge.length() < length)
                })
            {
                continue;
            }
            for edge in edges {
                let (label, length) = (2 * edge.head() + side, length + edge.length());
                if length < self.lengths[label] {
                    self.label(
                        label,
                        length,
                        node as u32,
                        length + estimate(hierarchy.cell(edge.head()), side),
                    );
                }
            }
        }
        self.touched.drain(..).for_each(|label| self.lengths[label as usize] = FAR);
        let top = top?;
        let trail = if query.trace {
            self.trace(hierarchy, ends, OCTILE, top, best)
        } else {
            Trail::default()
        };
        Some(Path::new(ends[0], trail, length::exact(best)))
    }

    #[inline(always)]
    fn label(&mut self, label: usize, length: u64, parent: u32, promise: u64) {
        (self.lengths[label], self.parents[label]) = (length, parent);
        self.touched.push(label as u32);
        self.queue.push(promise / GRAIN, label as u32);
    }

    #[inline(always)]
    fn trace(
        &mut self,
        hierarchy: &Hierarchy,
        [start, goal]: [Cell; 2],
        octile: bool,
        top: usize,
        length: u64,
    ) -> Trail {
        let last = self.descend(hierarchy, top, 1);
        self.ropes.reverse();
        self.ropes.iter_mut().for_each(|rope| *rope = rope.reversed());
        let first = self.descend(hierarchy, top, 0);

        let mut trail = Trail::expecting((length / length::STRAIGHT) as usize / 2);
        for (way, steps) in leg(start, first, octile) {
            trail.run(way, steps);
        }
        hierarchy.ropes.unwind(&mut self.ropes, &mut trail);
        for (way, steps) in leg(goal, last, octile).into_iter().rev() {
            trail.run(way.opposite(), steps);
        }
        trail
    }

    /// Stacks the edges by which a side reached a node, last first, and returns where they began.
    #[inline(always)]
    fn descend(&mut self, hierarchy: &Hierarchy, mut node: usize, side: usize) -> Cell {
        while self.parents[2 * node + side] != END {
            let parent = self.parents[2 * node + side] as usize;
            self.ropes.push(hierarchy.steps(parent, node));
            node = parent;
        }
        hierarchy.cell(node)
    }
}
