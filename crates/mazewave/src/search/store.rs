//! Where a search keeps its states, and how it tells a new one from one it has seen.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use foldhash::fast::FixedState;

use crate::error::ensure;
use crate::{Error, memory};

/// A way to recognise states: [`Hashed`] or [`Dense`].
pub trait Store<S>: sealed::Numbering<S> {}

impl<S, T: sealed::Numbering<S>> Store<S> for T {}

pub(super) mod sealed {
    pub trait Numbering<S> {
        /// The place of `state` among `known`, or else `known.len()`, where the caller puts it.
        fn number(
            &self,
            slots: &mut Vec<u32>,
            known: &[S],
            state: &S,
        ) -> Result<usize, crate::Error>;
    }
}

/// Recognises any hashable state.
#[derive(Clone, Copy, Debug)]
pub struct Hashed;

/// An open-addressed table. A slot's low bits are one more than a state's place, and the bits that
/// this leaves are some of its hash, so a state is stored once and seldom compared in vain.
impl<S: Hash + Eq> sealed::Numbering<S> for Hashed {
    #[inline(always)]
    fn number(&self, slots: &mut Vec<u32>, known: &[S], state: &S) -> Result<usize, Error> {
        if known.len() * 3 >= slots.len() {
            enlarge(slots, known)?;
        }
        let (mask, (mut index, tag)) = (slots.len() - 1, split_hash(state, slots.len()));
        loop {
            // Whether a state is new cannot be predicted, so only a collision branches.
            let slot = slots[index];
            let is_likely = (slot != 0) & (slot & !(mask as u32) == tag);
            let place = select_unpredictable(is_likely, (slot as usize & mask).wrapping_sub(1), 0);
            let is_same = is_likely & known.get(place).is_some_and(|other| other == state);
            if select_unpredictable(is_same, 0, slot) == 0 {
                let place = select_unpredictable(is_same, place, known.len());
                slots[index] = tag | (place + 1) as u32;
                return Ok(place);
            }
            index = (index + 1) & mask;
        }
    }
}

/// The first slot to try, and the tag.
#[inline(always)]
fn split_hash(state: &impl Hash, slots: usize) -> (usize, u32) {
    let hash = FixedState::default().hash_one(state);
    (hash as usize & (slots - 1), (hash >> 32) as u32 & !((slots - 1) as u32))
}

#[cold]
fn enlarge(slots: &mut Vec<u32>, known: &[impl Hash]) -> Result<(), Error> {
    // Small tables grow faster: filling them again would take longer than they save.
    let len = (slots.len() * if slots.len() < 1 << 20 { 4 } else { 2 }).max(256);
    memory::fit(slots, len)?;
    for (place, state) in known.iter().enumerate() {
        let (mut index, tag) = split_hash(state, len);
        while slots[index] != 0 {
            index = (index + 1) & (len - 1);
        }
        slots[index] = tag | (place + 1) as u32;
    }
    Ok(())
}

/// Recognises states by a code below a bound, with no hashing.
#[derive(Clone, Copy, Debug)]
pub struct Dense<F> {
    pub(super) size: usize,
    pub(super) encode: F,
}

impl<S, F: Fn(&S) -> usize> sealed::Numbering<S> for Dense<F> {
    #[inline(always)]
    fn number(&self, slots: &mut Vec<u32>, known: &[S], state: &S) -> Result<usize, Error> {
        let code = (self.encode)(state);
        if code >= slots.len() {
            ensure!(
                code < self.size,
                "a state's code is {code}, but codes must be below {}",
                self.size
            );
            memory::fit(slots, self.size)?;
        }
        slots[code] = select_unpredictable(slots[code] == 0, known.len() as u32 + 1, slots[code]);
        Ok(slots[code] as usize - 1)
    }
}

/// The states found so far, in order, each with the place of the one that it was reached from.
pub(super) struct Tree<'a, S, T> {
    pub states: Vec<S>,
    pub parents: Vec<u32>,
    slots: Vec<u32>,
    store: &'a T,
    budget: usize,
}

/// The parent of a state that a search began with.
pub(super) const ROOT: usize = u32::MAX as usize;

impl<'a, S, T: Store<S>> Tree<'a, S, T> {
    pub fn new(store: &'a T, budget: usize) -> Self {
        Self { states: Vec::new(), parents: Vec::new(), slots: Vec::new(), store, budget }
    }

    /// Returns the state's place, and whether it is new there.
    #[inline(always)]
    pub fn add(&mut self, state: S, parent: usize) -> Result<(usize, bool), Error> {
        let len = self.states.len();
        let place = self.store.number(&mut self.slots, &self.states, &state)?;
        if len == self.budget && place == len {
            return Err(Error::TooManyStates { budget: self.budget });
        }
        memory::reserve(&mut self.states, 1)?;
        memory::reserve(&mut self.parents, 1)?;
        self.states.push(state);
        self.parents.push(parent as u32);
        self.states.truncate(len + usize::from(place == len));
        self.parents.truncate(len + usize::from(place == len));
        Ok((place, place == len))
    }

    pub fn into_parts(self) -> (Vec<S>, Vec<u32>) {
        (self.states, self.parents)
    }

    /// The states from one back to a root.
    pub fn ancestry(&self, place: usize) -> impl Iterator<Item = S>
    where
        S: Clone,
    {
        let parent =
            |&place: &usize| Some(self.parents[place] as usize).filter(|&parent| parent != ROOT);
        std::iter::successors(Some(place), parent).map(|place| self.states[place].clone())
    }

    /// The states from a root to this one.
    pub fn path_to(&self, place: usize) -> Vec<S>
    where
        S: Clone,
    {
        let mut path = Vec::from_iter(self.ancestry(place));
        path.reverse();
        path
    }
}
