use super::Store;
use crate::{Error, memory};

/// The parent of a state that a search began with.
pub(super) const ROOT: usize = u32::MAX as usize;
/// The most states that are judged together.
pub(super) const BATCH: usize = 256;

/// The states found so far, in order, each with the place of the one that it was reached from.
///
/// States are offered at the end and then judged in batches, so that their cache misses overlap.
pub(super) struct Tree<'a, S, T> {
    pub states: Vec<S>,
    pub parents: Vec<u32>,
    /// The states past this many are only offers.
    pub len: usize,
    slots: Vec<u32>,
    offers: Box<[Offer; BATCH]>,
    /// The place at which each offer of the batch was kept.
    moved_to: [u32; BATCH],
    store: &'a T,
    budget: usize,
}

#[derive(Clone, Copy, Default)]
struct Offer {
    slot: usize,
    tag: u32,
    parent: u32,
    place: usize,
}

impl<'a, S, T: Store<S>> Tree<'a, S, T> {
    pub fn new(store: &'a T, budget: usize) -> Self {
        let (states, parents, slots) = Default::default();
        let offers = Box::new([Offer::default(); BATCH]);
        Self { states, parents, len: 0, slots, offers, moved_to: [0; BATCH], store, budget }
    }

    /// True once the offers must be judged.
    #[inline(always)]
    pub fn offer(&mut self, state: S, parent: usize) -> bool {
        let earlier = self.states.len() - self.len;
        self.states.push(state);
        self.offers[earlier % BATCH].parent = parent as u32;
        earlier == BATCH - 1
    }

    /// Keeps the offers that are new. Visits each with its parent and its place, new or old.
    #[inline]
    pub fn judge(&mut self, mut visit: impl FnMut(usize, usize)) -> Result<(), Error> {
        let (first, states) = (self.len, &mut self.states[..]);
        let offers = &mut self.offers[..states.len() - first];
        self.store.make_room(&mut self.slots, &states[..first], offers.len())?;
        self.parents.resize(states.len(), 0);
        let (slots, parents) = (&mut self.slots[..], &mut self.parents[..]);
        // In three loops, no load has to wait for the outcome of the one before.
        for (offer, state) in offers.iter_mut().zip(&states[first..]) {
            (offer.slot, offer.tag) = self.store.locate(slots, state)?;
            memory::prefetch(slots, offer.slot);
        }
        for (index, offer) in (first..).zip(&mut *offers) {
            (offer.place, offer.slot) = T::number(slots, states, index, (offer.slot, offer.tag));
        }
        let (mut len, moved_to) = (first, &mut self.moved_to);
        for (index, offer) in (first..).zip(&*offers) {
            moved_to[(index - first) % BATCH] = len as u32;
            let moved = moved_to[offer.place.wrapping_sub(first) % BATCH] as usize;
            let place = std::hint::select_unpredictable(offer.place < first, offer.place, moved);
            slots[offer.slot] = offer.tag | (place + 1) as u32;
            states.swap(len, index);
            parents[len] = offer.parent;
            len += usize::from(offer.place == index);
            visit(offer.parent as usize, place);
        }
        self.len = len.min(self.budget);
        self.states.truncate(self.len);
        self.parents.truncate(self.len);
        if len > self.budget {
            return Err(Error::TooManyStates { budget: self.budget });
        }
        memory::reserve(&mut self.states, BATCH)?;
        memory::reserve(&mut self.parents, BATCH)
    }

    pub fn into_parts(self) -> (Vec<S>, Vec<u32>) {
        (self.states, self.parents)
    }
}

impl<S: Clone, T> Tree<'_, S, T> {
    /// The states from one back to a root.
    pub fn ancestry(&self, place: usize) -> impl Iterator<Item = S> {
        let parent =
            |&place: &usize| Some(self.parents[place] as usize).filter(|&parent| parent != ROOT);
        std::iter::successors(Some(place), parent).map(|place| self.states[place].clone())
    }

    /// The states from a root to this one.
    pub fn path_to(&self, place: usize) -> Vec<S> {
        let mut path = Vec::from_iter(self.ancestry(place));
        path.reverse();
        path
    }
}
