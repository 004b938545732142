//! The states that wait their turn in a cheapest-first search.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::Cost;

/// Greatest when cheapest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Waiting<C> {
    pub cost: C,
    pub place: usize,
}

/// Where moves have few different costs, most states belong at one end of a sorted line. Only the
/// others need the heap.
pub(super) struct Agenda<C> {
    line: VecDeque<Waiting<C>>,
    heap: BinaryHeap<Waiting<C>>,
}

impl<C: Cost> Agenda<C> {
    pub fn new() -> Self {
        Self { line: VecDeque::new(), heap: BinaryHeap::new() }
    }

    #[inline]
    pub fn push(&mut self, state: Waiting<C>) {
        if self.line.front().is_none_or(|first| state.cost <= first.cost) {
            self.line.push_front(state);
        } else if self.line.back().is_some_and(|last| state.cost >= last.cost) {
            self.line.push_back(state);
        } else {
            self.heap.push(state);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting<C>> {
        if self.heap.peek() > self.line.front() { self.heap.pop() } else { self.line.pop_front() }
    }
}

impl<C: Cost> Ord for Waiting<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_cost = other.cost.partial_cmp(&self.cost).unwrap_or(Ordering::Equal);
        by_cost.then(self.place.cmp(&other.place))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Eq for Waiting<C> {}
