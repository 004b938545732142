//! Dijkstra's algorithm, for moves that have costs.

use std::fmt::Debug;

use super::agenda::{Agenda, Waiting};
use super::tree::{BATCH, ROOT};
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
        mut successors: impl FnMut(&S) -> I,
        is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<(Vec<S>, C)>, Error>
    where
        T: Store<S>,
    {
        let starts = starts.into_iter().map(|start| (start, C::default()));
        let moves = |state: &S, moves: &mut Vec<(S, C)>| moves.extend(successors(state));
        self.cheapest_within(starts, moves, is_goal, |_| true)
    }

    /// The same from starts that have costs already, ignoring whatever is not `within` reach.
    /// `list_moves` adds a state's successors to a list.
    pub(crate) fn cheapest_within<S: Clone, C: Cost>(
        &self,
        starts: impl IntoIterator<Item = (S, C)>,
        mut list_moves: impl FnMut(&S, &mut Vec<(S, C)>),
        mut is_goal: impl FnMut(&S) -> bool,
        within: impl Fn(C) -> bool,
    ) -> Result<Option<(Vec<S>, C)>, Error>
    where
        T: Store<S>,
    {
        let (mut tree, mut best, mut agenda) = (self.tree(), Vec::new(), Agenda::new());
        let (mut moves, mut offers) = (Vec::from_iter(starts), Vec::new());
        let mut from = Waiting { cost: C::default(), place: ROOT };
        loop {
            while !moves.is_empty() {
                for (state, step) in moves.drain(moves.len().saturating_sub(BATCH)..) {
                    let cost = add(from.cost, step)?;
                    if within(cost) {
                        tree.offer(state, from.place);
                        offers.push(Waiting { cost, place: 0 });
                    }
                }
                let mut unplaced = offers.iter_mut();
                tree.judge(|_, place| unplaced.next().into_iter().for_each(|it| it.place = place))?;
                memory::reserve(&mut best, BATCH)?;
                for offer in offers.drain(..) {
                    match best.get_mut(offer.place) {
                        None => best.push(offer.cost),
                        Some(cost) if offer.cost < *cost => *cost = offer.cost,
                        Some(_) => continue,
                    }
                    tree.parents[offer.place] = from.place as u32;
                    agenda.push(offer);
                }
            }
            let is_current = |next: &Waiting<C>| next.cost == best[next.place];
            let Some(next) = std::iter::from_fn(|| agenda.pop()).find(is_current) else {
                return Ok(None);
            };
            from = next;
            if is_goal(&tree.states[from.place]) {
                return Ok(Some((tree.path_to(from.place), from.cost)));
            }
            list_moves(&tree.states[from.place], &mut moves);
        }
    }
}

#[inline]
fn add<C: Cost>(sum: C, step: C) -> Result<C, Error> {
    sum.plus(step).filter(|_| step >= C::default()).ok_or_else(|| {
        let rule = "a cost must be 0 or more, and sums must fit";
        Error::Invalid(format!("a move costs {step:?} after {sum:?}: {rule}"))
    })
}
