//! Breadth-first search. The states in the order found are its queue, and a level is a range of it.

use std::ops::Range;

use super::store::{ROOT, Tree};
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
        const STINT: usize = 32;
        let mut tree = self.tree();
        let (mut grown, mut expanded, mut checked) = (tree.plant(starts).map(drop), 0, 0);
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
            grown = tree.expand(stint, &mut successors, |_| false).map(drop);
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
        let mut level = tree.plant(starts)?;
        while !level.is_empty() {
            tree.expand(level.clone(), &mut successors, |_| false)?;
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
        let mut forward = tree.plant(starts)?;
        for goal in goals {
            let (place, _) = tree.add(goal, ROOT)?;
            if forward.contains(&place) {
                return Ok(Some(tree.path_to(place)));
            }
        }
        let mut backward = forward.end..tree.states.len();
        // A side can only meet the other's newest level: all before that was expanded in full.
        while !forward.is_empty() && !backward.is_empty() {
            let first_new = tree.states.len();
            let met;
            if forward.len() <= backward.len() {
                met = tree.expand(forward, &mut successors, |place| backward.contains(&place))?;
                forward = first_new..tree.states.len();
            } else {
                let found =
                    tree.expand(backward, &mut predecessors, |place| forward.contains(&place))?;
                met = found.map(|(later, earlier)| (earlier, later));
                backward = first_new..tree.states.len();
            }
            if let Some((earlier, later)) = met {
                let mut path = tree.path_to(earlier);
                path.extend(tree.ancestry(later));
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

impl<S, T: Store<S>> Tree<'_, S, T> {
    fn plant(&mut self, roots: impl IntoIterator<Item = S>) -> Result<Range<usize>, Error> {
        roots.into_iter().try_for_each(|root| self.add(root, ROOT).map(drop))?;
        Ok(0..self.states.len())
    }

    /// Adds what follows some states, until a move from one place leads to a place that `meets`.
    #[inline]
    fn expand<I: IntoIterator<Item = S>>(
        &mut self,
        places: Range<usize>,
        moves: &mut impl FnMut(&S) -> I,
        meets: impl Fn(usize) -> bool,
    ) -> Result<Option<(usize, usize)>, Error> {
        for from in places {
            for state in moves(&self.states[from]) {
                let (to, _) = self.add(state, from)?;
                if meets(to) {
                    return Ok(Some((from, to)));
                }
            }
        }
        Ok(None)
    }
}
