use super::contraction::{Budget, Edge, Graph};
use super::rope::{Rope, Ropes};
use super::subgoals::Subgoals;
use crate::path::leg;
use crate::{Cell, Error, Grid, Watcher, length};

/// The subgoals as nodes numbered by importance, each with its edges to more important ones.
///
/// The core comes last, and its nodes have all their edges to each other.
pub(crate) struct Hierarchy {
    pub(super) subgoals: Subgoals,
    /// Each subgoal's node.
    nodes: Vec<u32>,
    cells: Vec<(u32, u32)>,
    pub(super) first_core: usize,
    first_edges: Vec<u32>,
    edges: Vec<Packed>,
    steps: Vec<Rope>,
    pub(super) ropes: Ropes,
}

/// An edge in one word: 24 bits of its head, 24 of its straight steps, and 16 of its diagonal ones.
#[derive(Clone, Copy)]
pub(super) struct Packed(u64);

impl Packed {
    const MOST_NODES: usize = 1 << 24;

    pub fn holds(length: u64) -> bool {
        let (straight, diagonal) = length::counts(length);
        straight < 1 << 24 && diagonal < 1 << 16
    }

    fn new(head: u32, length: u64) -> Self {
        let (straight, diagonal) = length::counts(length);
        Self(u64::from(head) << 40 | straight << 16 | diagonal)
    }

    #[inline(always)]
    pub fn head(self) -> usize {
        (self.0 >> 40) as usize
    }

    #[inline(always)]
    pub fn length(self) -> u64 {
        (self.0 >> 16 & 0xFF_FFFF) * length::STRAIGHT + (self.0 & 0xFFFF) * length::DIAGONAL
    }
}

impl Hierarchy {
    /// `None` if the subgoals and their legs alone are over the budget.
    pub(super) fn build(
        grid: &Grid,
        budget: Budget,
        watcher: Option<Watcher>,
    ) -> Result<Option<Self>, Error> {
        let (plane, octile) = (&grid.plane, grid.has_diagonals());
        let subgoals = Subgoals::of(plane)?;
        let budget = Budget { bytes: budget.bytes.saturating_sub(subgoals.bytes()), ..budget };
        if subgoals.ranks.count.max(grid.rows() + grid.cols()) >= Packed::MOST_NODES {
            return Ok(None);
        }
        // The graph is many small allocations, which would abort rather than fail.
        crate::memory::zeroed::<u8>(subgoals.ranks.count, 512)?;
        let cells = subgoals.ranks.spots().map(|spot| plane.cell(spot));
        let mut graph =
            Graph::new(cells.map(|(row, col)| (row as u32, col as u32)).collect(), octile);
        for node in 0..subgoals.ranks.count as u32 {
            let from = graph.cell(node);
            subgoals.legs_from(grid, from, |to| {
                let (length, rope) =
                    (length::between(from, to, octile), graph.ropes.of_runs(leg(from, to, octile)));
                graph.connect(
                    node,
                    Edge { to: subgoals.ranks.of(plane.spot(to)) as u32, length, rope },
                );
            });
            if graph.bytes() > budget.bytes {
                return Ok(None);
            }
            if watcher.is_some_and(|watch| watch(0).is_break()) {
                return Err(Error::Interrupted);
            }
        }
        let mut order = graph.contract(budget, watcher)?;
        let first_core = order.len();
        let mut nodes = vec![u32::MAX; subgoals.ranks.count];
        order.iter().zip(0..).for_each(|(&subgoal, node)| nodes[subgoal as usize] = node);
        for (subgoal, node) in nodes.iter_mut().enumerate().filter(|(_, node)| **node == u32::MAX) {
            *node = order.len() as u32;
            order.push(subgoal as u32);
        }

        let lists = || order.iter().map(|&subgoal| &graph.edges[subgoal as usize]);
        let mut first_edges = vec![0];
        lists().for_each(|edges| {
            first_edges.push(first_edges[first_edges.len() - 1] + edges.len() as u32)
        });
        let count = first_edges[order.len()] as usize;
        let (mut edges, mut steps) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for edge in lists().flatten() {
            edges.push(Packed::new(nodes[edge.to as usize], edge.length));
            steps.push(edge.rope);
        }
        let cells = order.iter().map(|&subgoal| graph.cells[subgoal as usize]).collect();
        graph.ropes.shrink();
        first_edges.shrink_to_fit();
        Ok(Some(Self {
            subgoals,
            nodes,
            cells,
            first_core,
            first_edges,
            edges,
            steps,
            ropes: graph.ropes,
        }))
    }

    /// The node of a cell that is a subgoal.
    #[inline(always)]
    pub(super) fn node(&self, grid: &Grid, cell: Cell) -> usize {
        self.nodes[self.subgoals.ranks.of(grid.plane.spot(cell))] as usize
    }

    #[inline(always)]
    pub(super) fn cell(&self, node: usize) -> Cell {
        (self.cells[node].0 as usize, self.cells[node].1 as usize)
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: usize) -> &[Packed] {
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    /// The steps of the edge from a node to a head.
    #[inline(always)]
    pub(super) fn steps(&self, node: usize, head: usize) -> Rope {
        let place = self.edges(node).iter().position(|edge| edge.head() == head);
        self.steps[self.first_edges[node] as usize + place.expect("there is such an edge")]
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.subgoals.bytes() + self.nodes.len() * 16 + self.edges.len() * 16 + self.ropes.bytes()
    }
}
