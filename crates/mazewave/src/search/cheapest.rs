//! Dijkstra's algorithm, for moves that have costs.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt::Debug;

use super::tree::ROOT;
use super::{Search, Store};
use crate::{Error, memory};

/// What a move costs. The default value is zero.
pub trait Cost: Copy + Default + PartialOrd + Debug {
    /// The sum, unless it does not fit.
    fn plus(self, other: Self) -> Option<Self>;
}

macro_rules! whole_costs {
    ($($type:ty)*) => {$(
        impl Cost for $type {
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}

whole_costs!(u32 u64 usize i32 i64);

impl Cost for f64 {
    fn plus(self, other: Self) -> Option<Self> {
        Some(self + other).filter(|sum| sum.is_finite())
    }
}

impl<T> Search<T> {
    /// The cheapest sequence of states from any start to a goal, and its cost, or `None`.
    ///
    /// A negative or NaN cost is an error, and so is a sum that does not fit.
    ///
    /// ```
    /// // Doubling costs 5, and adding one costs 1.
    /// let moves = |&n: &u32| [(n * 2, 5), (n + 1, 1)];
    /// let found = mazewave::search::Search::new().cheapest([4], moves, |&n| n == 12)?;
    /// assert_eq!(found, Some((vec![4, 5, 6, 12], 7)));
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn cheapest<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>>(
        &self,
        starts: impl IntoIterator<Item = S>,
        successors: impl FnMut(&S) -> I,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<(Vec<S>, C)>, Error>
    where
        T: Store<S>,
    {
        let starts = starts.into_iter().map(|start| (start, C::default()));
        self.cheapest_within(starts, successors, is_goal, |_| true)
    }

    /// The same from starts that have costs already, ignoring whatever is not `within` reach.
    pub(crate) fn cheapest_within<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>>(
        &self,
        starts: impl IntoIterator<Item = (S, C)>,
        mut successors: impl FnMut(&S) -> I,
        mut is_goal: impl FnMut(&S) -> bool,
        within: impl Fn(C) -> bool,
    ) -> Result<Option<(Vec<S>, C)>, Error>
    where
        T: Store<S>,
    {
        let (mut tree, mut best, mut heap) = (self.tree(), Vec::new(), BinaryHeap::new());
        let mut offers = Vec::from_iter(starts);
        let mut from = Waiting { cost: C::default(), place: ROOT };
        loop {
            for (state, step) in offers.drain(..) {
                let Some(cost) = from.cost.plus(step).filter(|_| step >= C::default()) else {
                    let sum = from.cost;
                    return Err(Error::Invalid(format!(
                        "a move costs {step:?} after {sum:?}: a cost must be 0 or more, and sums must fit"
                    )));
                };
                if !within(cost) {
                    continue;
                }
                let mut place = 0;
                tree.offer(state, from.place);
                tree.judge(|_, found| place = found)?;
                let is_new = place == best.len();
                if is_new {
                    memory::reserve(&mut best, 1)?;
                    best.push(cost);
                }
                if is_new || cost < best[place] {
                    (best[place], tree.parents[place]) = (cost, from.place as u32);
                    heap.push(Waiting { cost, place });
                }
            }
            let Some(next) =
                std::iter::from_fn(|| heap.pop()).find(|next| next.cost == best[next.place])
            else {
                return Ok(None);
            };
            from = next;
            if is_goal(&tree.states[from.place]) {
                return Ok(Some((tree.path_to(from.place), from.cost)));
            }
            offers.extend(successors(&tree.states[from.place]));
        }
    }
}

/// Greatest when cheapest, and then when newest.
#[derive(PartialEq)]
struct Waiting<C> {
    cost: C,
    place: usize,
}

impl<C: Cost> Ord for Waiting<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .cost
            .partial_cmp(&self.cost)
            .unwrap_or(Ordering::Equal)
            .then(self.place.cmp(&other.place))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Eq for Waiting<C> {}
