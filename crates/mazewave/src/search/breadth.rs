//! Breadth-first search. The states in the order found are its queue, and a level is a range of it.

use std::ops::Range;

use super::tree::{ROOT, Tree};
use super::{Search, Store};
use crate::{Error, memory};

impl<T> Search<T> {
    /// A shortest sequence of states from any start to a goal, both included, or `None`.
    pub fn path<S: Clone, I: IntoIterator<Item = S>>(
        &self,
        starts: impl IntoIterator<Item = S>,
        mut successors: impl FnMut(&S) -> I,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Vec<S>>, Error>
    where
        T: Store<S>,
    {
        /// States expanded between two looks for a goal: short loops would be mispredicted.
        const STINT: usize = 64;
        let mut tree = self.tree();
        let (mut grown, mut expanded, mut checked) =
            (tree.plant(starts, |_, _| {}).map(drop), 0, 0);
        loop {
            // A goal found within the budget counts, even if the budget ran out just after.
            if let Some(offset) = tree.states[checked..].iter().position(&mut is_goal) {
                return Ok(Some(tree.path_to(checked + offset)));
            }
            grown?;
            checked = tree.states.len();
            if expanded == checked {
                return Ok(None);
            }
            let stint = expanded..checked.min(expanded + STINT);
            expanded = stint.end;
            grown = tree.expand(stint, &mut successors, |_, _| {});
        }
    }

    /// Every state that can be reached, with its distance from the nearest start, nearest first.
    pub fn distances<S, I: IntoIterator<Item = S>>(
        &self,
        starts: impl IntoIterator<Item = S>,
        mut successors: impl FnMut(&S) -> I,
    ) -> Result<Vec<(S, u32)>, Error>
    where
        T: Store<S>,
    {
        let mut tree = self.tree();
        let mut level = tree.plant(starts, |_, _| {})?;
        while !level.is_empty() {
            tree.expand(level.clone(), &mut successors, |_, _| {})?;
            level = level.end..tree.states.len();
        }
        let (states, mut depths) = tree.into_parts();
        for place in 0..depths.len() {
            depths[place] = depths.get(depths[place] as usize).map_or(0, |depth| depth + 1);
        }
        let mut reached = Vec::new();
        memory::reserve(&mut reached, states.len())?;
        reached.extend(states.into_iter().zip(depths));
        Ok(reached)
    }

    /// Like [`Search::path`] for known goals, searching from both ends, which finds far fewer
    /// states. `predecessors` gives the states that one follows from.
    pub fn path_between<S: Clone, I: IntoIterator<Item = S>, J: IntoIterator<Item = S>>(
        &self,
        starts: impl IntoIterator<Item = S>,
        goals: impl IntoIterator<Item = S>,
        mut successors: impl FnMut(&S) -> I,
        mut predecessors: impl FnMut(&S) -> J,
    ) -> Result<Option<Vec<S>>, Error>
    where
        T: Store<S>,
    {
        let mut tree = self.tree();
        let mut forward = tree.plant(starts, |_, _| {})?;
        let mut both = None;
        let mut backward = tree
            .plant(goals, |_, place| both = both.or(forward.contains(&place).then_some(place)))?;
        if let Some(place) = both {
            return Ok(Some(tree.path_to(place)));
        }
        // A side can only meet the other's newest level: all before that was expanded in full.
        while !forward.is_empty() && !backward.is_empty() {
            let (first_new, mut met) = (tree.len, None);
            let grown;
            if forward.len() <= backward.len() {
                grown = tree.expand(forward, &mut successors, |from, to| {
                    met = met.or(backward.contains(&to).then_some((from, to)))
                });
                forward = first_new..tree.len;
            } else {
                grown = tree.expand(backward, &mut predecessors, |from, to| {
                    met = met.or(forward.contains(&to).then_some((to, from)))
                });
                backward = first_new..tree.len;
            }
            if let Some((earlier, later)) = met {
                let mut path = tree.path_to(earlier);
                path.extend(tree.ancestry(later));
                return Ok(Some(path));
            }
            grown?;
        }
        Ok(None)
    }
}

impl<S, T: Store<S>> Tree<'_, S, T> {
    /// Adds some roots, and returns the places of those that are new.
    fn plant(
        &mut self,
        roots: impl IntoIterator<Item = S>,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<Range<usize>, Error> {
        let first = self.len;
        for root in roots {
            if self.offer(root, ROOT) {
                self.judge(&mut visit)?;
            }
        }
        self.judge(visit)?;
        Ok(first..self.len)
    }

    /// Adds what follows some states, and visits the two places of each move.
    #[inline]
    fn expand<I: IntoIterator<Item = S>>(
        &mut self,
        places: Range<usize>,
        moves: &mut impl FnMut(&S) -> I,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<(), Error> {
        for from in places {
            // Where moves can be undone, one in every few leads straight back.
            let back = (self.parents[from] as usize).min(from);
            for state in moves(&self.states[from]) {
                let is_back = T::is_plainly_same(&state, &self.states[back]);
                let is_full = self.offer(state, from);
                self.states.truncate(self.states.len() - usize::from(is_back));
                if is_full {
                    self.judge(&mut visit)?;
                }
            }
        }
        self.judge(visit)
    }
}
