//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! Nodes are removed one at a time, least important first. Where the only shortest way between two
//! neighbours led through a node, a shortcut takes its place. What is left when the budget of work
//! or memory runs out is the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hierarchy::Packed;
use super::rope::{Rope, Ropes};
use crate::{Cell, Error, Watcher, length};

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub length: u64,
    pub rope: Rope,
}

/// An undirected graph: each edge is listed at both its ends, until one of them is removed.
pub(super) struct Graph {
    pub edges: Vec<Vec<Edge>>,
    pub ropes: Ropes,
    pub cells: Vec<(u32, u32)>,
    octile: bool,
    /// The entries in all the lists.
    edge_count: usize,
}

/// How much a contraction may do.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// In edges looked at, so that the result is the same on every machine.
    pub work: usize,
    pub bytes: usize,
}

impl Graph {
    pub fn new(cells: Vec<(u32, u32)>, octile: bool) -> Self {
        Self {
            edges: vec![Vec::new(); cells.len()],
            ropes: Ropes::default(),
            cells,
            octile,
            edge_count: 0,
        }
    }

    /// Adds an edge, in place of any that there is between its ends.
    pub fn connect(&mut self, from: u32, edge: Edge) {
        for (from, edge) in
            [(from, edge), (edge.to, Edge { to: from, rope: edge.rope.reversed(), ..edge })]
        {
            match self.edges[from as usize].iter_mut().find(|old| old.to == edge.to) {
                Some(old) => *old = edge,
                None => {
                    self.edges[from as usize].push(edge);
                    self.edge_count += 1;
                }
            }
        }
    }

    #[inline]
    pub fn cell(&self, node: u32) -> Cell {
        let (row, col) = self.cells[node as usize];
        (row as usize, col as usize)
    }

    /// About what the finished hierarchy would take.
    pub fn bytes(&self) -> usize {
        self.edges.len() * 16 + self.edge_count * 16 + self.ropes.bytes()
    }

    /// Returns the nodes removed, in order. Each keeps only its edges to those that outlasted it.
    pub fn contract(
        &mut self,
        budget: Budget,
        watcher: Option<Watcher>,
    ) -> Result<Vec<u32>, Error> {
        let nodes = self.edges.len();
        let (mut witness, mut levels, mut order) =
            (Witness::new(nodes), vec![0; nodes], Vec::new());
        let mut waiting = BinaryHeap::from_iter(
            (0..nodes as u32)
                .map(|node| Reverse((priority(0, self.edges[node as usize].len(), 0), node))),
        );
        let mut shortcuts = Vec::new();
        while let Some(Reverse((_, node))) = waiting.pop()
            && witness.work < budget.work
            && self.bytes() < budget.bytes
        {
            if watcher.is_some_and(|watch| watch(order.len()).is_break()) {
                return Err(Error::Interrupted);
            }
            witness.find_shortcuts(self, node, &mut shortcuts);
            if !shortcuts.iter().all(|(a, b)| Packed::holds(a.length + b.length)) {
                continue;
            }
            // Priorities go stale as neighbours go, so each is checked when its turn comes.
            let degree = self.edges[node as usize].len();
            let priority = priority(levels[node as usize], degree, shortcuts.len());
            if waiting.peek().is_some_and(|next| priority > next.0.0 + SLACK) {
                waiting.push(Reverse((priority, node)));
                continue;
            }
            self.edge_count -= degree;
            for index in 0..degree {
                let neighbour = self.edges[node as usize][index].to as usize;
                self.edges[neighbour].retain(|edge| edge.to != node);
                levels[neighbour] = levels[neighbour].max(levels[node as usize] + 1);
            }
            for (a, b) in shortcuts.drain(..) {
                let rope = self.ropes.join(a.rope.reversed(), b.rope);
                self.connect(a.to, Edge { to: b.to, length: a.length + b.length, rope });
            }
            order.push(node);
        }
        Ok(order)
    }
}

/// How far a node's priority may have risen without losing its turn.
const SLACK: usize = 4;

/// Low for a node that is cheap to remove, and that has few layers of removed nodes under it.
fn priority(level: usize, degree: usize, shortcuts: usize) -> usize {
    2 * level + degree + 12 * shortcuts / degree.max(1)
}

/// Short searches for ways round a node that are as good as those through it.
struct Witness {
    /// For each node, the length found to it, and the length through the node to be matched.
    marks: Vec<(u64, u64)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    around: Vec<Edge>,
    work: usize,
}

impl Witness {
    /// A search that gives up only costs a needless shortcut.
    const MOST_STEPS: usize = 500;
    const UNMARKED: (u64, u64) = (u64::MAX, 0);

    fn new(nodes: usize) -> Self {
        let (touched, heap, around) = Default::default();
        Self { marks: vec![Self::UNMARKED; nodes], touched, heap, around, work: 0 }
    }

    /// The pairs of a node's edges that removing it would have to join.
    fn find_shortcuts(&mut self, graph: &Graph, node: u32, shortcuts: &mut Vec<(Edge, Edge)>) {
        shortcuts.clear();
        let mut around = std::mem::take(&mut self.around);
        around.clone_from(&graph.edges[node as usize]);
        // Searching from the far neighbours to the near ones keeps each search small.
        around.sort_unstable_by_key(|edge| (edge.length, edge.to));
        self.work += 64;
        for last in 1..around.len() {
            let (from, targets) = (around[last], &around[..last]);
            for target in targets {
                self.marks[target.to as usize].1 = from.length + target.length;
            }
            self.marks[node as usize].0 = 0;
            self.touched.push(node);
            self.search(graph, graph.cell(node), from, targets);
            for &target in targets {
                if std::mem::take(&mut self.marks[target.to as usize].1) != 0 {
                    shortcuts.push((from, target));
                }
            }
            self.touched.drain(..).for_each(|node| self.marks[node as usize] = Self::UNMARKED);
        }
        self.around = around;
    }

    /// Clears the length to be matched of each target that it can match.
    ///
    /// It is an A* toward the `middle` node, which every target is near.
    fn search(&mut self, graph: &Graph, middle: Cell, from: Edge, mut targets: &[Edge]) {
        let estimate = |node| length::between(graph.cell(node), middle, graph.octile);
        self.heap.clear();
        self.heap.push(Reverse((estimate(from.to), from.to)));
        self.marks[from.to as usize].0 = 0;
        self.touched.push(from.to);
        for _ in 0..Self::MOST_STEPS {
            while let [nearer @ .., farthest] = targets
                && self.marks[farthest.to as usize].1 == 0
            {
                targets = nearer;
            }
            let (Some(farthest), Some(Reverse((promise, node)))) =
                (targets.last(), self.heap.pop())
            else {
                return;
            };
            let (length, bound) = (self.marks[node as usize].0, from.length + farthest.length);
            if promise > bound + farthest.length {
                return;
            }
            let cell = graph.cell(node);
            let is_worthwhile = |target: &Edge| {
                length + length::between(cell, graph.cell(target.to), graph.octile)
                    <= self.marks[target.to as usize].1
            };
            self.work += 8;
            if promise > length + estimate(node) || !targets.iter().rev().any(is_worthwhile) {
                continue;
            }
            self.work += graph.edges[node as usize].len();
            for edge in &graph.edges[node as usize] {
                let (length, (known, wanted)) =
                    (length + edge.length, &mut self.marks[edge.to as usize]);
                if (length < *known) & (length <= bound) {
                    (*known, *wanted) = (length, if length <= *wanted { 0 } else { *wanted });
                    self.touched.push(edge.to);
                    self.heap.push(Reverse((length + estimate(edge.to), edge.to)));
                    self.work += 4;
                }
            }
        }
    }
}
