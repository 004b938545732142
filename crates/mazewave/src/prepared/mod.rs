//! An index that makes many queries on one map fast: its regions, and a contraction hierarchy
//! over its subgoals (Uras and Koenig, 2018).

mod climb;
mod contraction;
mod hierarchy;
mod ranks;
mod rope;
mod subgoals;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::{Cell, Error, Grid, Watcher, memory};
pub(crate) use climb::Climb;
use contraction::Budget;
pub(crate) use hierarchy::Hierarchy;
use ranks::Ranks;

pub(crate) struct Index {
    /// The first cell of each row's stretches of open cells, and each stretch's region.
    spans: Ranks,
    /// Empty if there is only one.
    regions: Vec<u32>,
    pub hierarchy: Option<Hierarchy>,
}

impl Index {
    fn build(grid: &Grid, budget: Option<Budget>, watcher: Option<Watcher>) -> Result<Self, Error> {
        let plane = &grid.plane;
        let firsts = |spot| if spot == 0 { 0 } else { plane.word(spot) & !plane.word_before(spot) };
        let spans = Ranks::new(plane.spot((plane.rows, 0)), firsts)?;
        let mut regions = Vec::new();
        memory::reserve(&mut regions, spans.count)?;
        let (labels, count) = grid.link_spans(|_, _, label| regions.push(label))?.into_labels();
        regions.iter_mut().for_each(|label| *label = labels[*label as usize]);
        let mut index =
            Self { spans, regions: if count > 1 { regions } else { Vec::new() }, hierarchy: None };
        if let Some(budget) = budget {
            let budget = Budget { bytes: budget.bytes.saturating_sub(index.bytes()), ..budget };
            index.hierarchy = Hierarchy::build(grid, budget, watcher)?;
        }
        Ok(index)
    }

    /// The region of an open cell.
    #[inline]
    pub fn region(&self, grid: &Grid, cell: Cell) -> u32 {
        if self.regions.is_empty() { 1 } else { self.regions[self.spans.of(grid.plane.spot(cell))] }
    }

    fn bytes(&self) -> usize {
        self.spans.bytes()
            + self.regions.len() * 4
            + self.hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
}

impl Grid {
    /// Builds an index that speeds up later queries. Their lengths stay the same, though another
    /// path of that length may be found. An edit drops the index.
    ///
    /// Every grid gets its regions, so that "no path" is known at once. One without costs, with
    /// four-way moves or octile ones that block corners, also gets a hierarchy of shortcuts for
    /// paths from one start to one goal, unless it is four-way and lightly littered, which
    /// a plain search crosses quickly.
    ///
    /// ```
    /// let grid = mazewave::Generator::new(101, 101).grid()?;
    /// let before = grid.distance((0, 1), (100, 99))?;
    /// grid.prepare()?;
    /// assert_eq!(grid.distance((0, 1), (100, 99))?, before);
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn prepare(&self) -> Result<(), Error> {
        self.prepare_watched(None)
    }

    /// [`Grid::prepare`], with a watcher that can stop it.
    pub fn prepare_watched(&self, watcher: Option<Watcher>) -> Result<(), Error> {
        if self.prepared().is_none() {
            // A small map's index is small whatever its share.
            let cells = self.area().max(1 << 14);
            let budget = Budget { work: cells * 700, bytes: cells * 31 };
            let index = Index::build(self, self.suits_hierarchy().then_some(budget), watcher)?;
            self.layouts.index.get_or_init(|| Arc::new(index));
        }
        Ok(())
    }

    /// Whether [`Grid::prepare`] is likely to save more time than it takes, over some queries.
    pub fn prepare_pays(&self, queries: usize) -> bool {
        // Building and searching both grow with the number of corners, so their ratio is steady,
        // unless searches are quick already.
        self.suits_hierarchy() && queries >= if self.has_quick_detours() { 20_000 } else { 4000 }
    }

    /// The size in bytes of the index from [`Grid::prepare`], if there is one.
    pub fn prepared_bytes(&self) -> Option<usize> {
        self.prepared().map(Index::bytes)
    }

    #[inline]
    pub(crate) fn prepared(&self) -> Option<&Index> {
        self.layouts.index.get().map(Arc::as_ref)
    }

    fn suits_hierarchy(&self) -> bool {
        // Denser litter slows a search and shrinks a hierarchy. A large one builds more slowly.
        let is_dense = self.census.has_squares_under(if self.area() <= 1 << 19 { 45 } else { 30 });
        self.is_plain() && self.area() <= 1 << 28 && (!self.has_quick_detours() || is_dense)
    }

    /// Whether four-way searches need little help: small walls lie about, and are easily passed.
    fn has_quick_detours(&self) -> bool {
        !self.has_diagonals() && self.census.has_island_per(64) && !self.census.is_corridors()
    }
}
