//! How a search tells a new state from one that it has seen.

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
        /// Makes the slots ready for some more states than those known.
        fn make_room(
            &self,
            slots: &mut Vec<u32>,
            known: &[S],
            more: usize,
        ) -> Result<(), crate::Error>;

        /// Whether two states are the same, if that is cheaper to tell than to look one up.
        fn is_plainly_same(_: &S, _: &S) -> bool {
            false
        }

        /// The first slot to look at for a state, and the bits that mark a slot as likely its own.
        fn locate(&self, slots: &[u32], state: &S) -> Result<(usize, u32), crate::Error>;

        /// The first place of the state at `offer`, and its slot, which it takes if it is free.
        fn number(
            slots: &mut [u32],
            states: &[S],
            offer: usize,
            location: (usize, u32),
        ) -> (usize, usize);
    }
}

/// Recognises any hashable state.
#[derive(Clone, Copy, Debug)]
pub struct Hashed;

/// An open-addressed table. A slot's low bits are one more than a state's place, and the bits that
/// this leaves are some of its hash, so a state is stored once and seldom compared in vain.
impl<S: Hash + Eq> sealed::Numbering<S> for Hashed {
    #[inline]
    fn make_room(&self, slots: &mut Vec<u32>, known: &[S], more: usize) -> Result<(), Error> {
        let needed = (known.len() + more) * 5 / 2;
        if needed < slots.len() {
            return Ok(());
        }
        // Small tables grow faster: filling them again would take longer than they save.
        let len = (slots.len() * if slots.len() < 1 << 19 { 4 } else { 2 })
            .max((needed + 1).next_power_of_two())
            .max(128);
        memory::fit(slots, len)?;
        for (place, state) in known.iter().enumerate() {
            let (mut index, tag) = self.locate(slots, state)?;
            while slots[index] != 0 {
                index = (index + 1) & (len - 1);
            }
            slots[index] = tag | (place + 1) as u32;
        }
        Ok(())
    }

    #[inline(always)]
    fn is_plainly_same(one: &S, other: &S) -> bool {
        one == other
    }

    #[inline(always)]
    fn locate(&self, slots: &[u32], state: &S) -> Result<(usize, u32), Error> {
        let (hash, mask) = (FixedState::default().hash_one(state), slots.len() - 1);
        Ok((hash as usize & mask, (hash >> 32) as u32 & !(mask as u32)))
    }

    #[inline(always)]
    fn number(
        slots: &mut [u32],
        states: &[S],
        offer: usize,
        (mut index, tag): (usize, u32),
    ) -> (usize, usize) {
        let mask = slots.len() - 1;
        loop {
            // Whether a state is new cannot be predicted, so only a collision branches.
            let slot = slots[index];
            let is_likely = (slot != 0) & (slot & !(mask as u32) == tag);
            let place =
                select_unpredictable(is_likely, (slot as usize & mask).wrapping_sub(1), offer);
            let is_same = is_likely & (states[place] == states[offer]);
            if select_unpredictable(is_same, 0, slot) == 0 {
                let place = select_unpredictable(is_same, place, offer);
                slots[index] = tag | (place + 1) as u32;
                return (place, index);
            }
            index = (index + 1) & mask;
        }
    }
}

/// Recognises states by a code below a bound, with no hashing.
#[derive(Clone, Copy, Debug)]
pub struct Dense<F> {
    pub(super) size: usize,
    pub(super) encode: F,
}

/// A slot for each code, with one more than its state's place.
impl<S, F: Fn(&S) -> usize> sealed::Numbering<S> for Dense<F> {
    #[inline]
    fn make_room(&self, slots: &mut Vec<u32>, _: &[S], _: usize) -> Result<(), Error> {
        memory::fit(slots, self.size)
    }

    #[inline(always)]
    fn locate(&self, _: &[u32], state: &S) -> Result<(usize, u32), Error> {
        let (code, size) = ((self.encode)(state), self.size);
        ensure!(code < size, "a state's code is {}, but codes must be below {}", { code }, {
            size
        });
        Ok((code, 0))
    }

    #[inline(always)]
    fn number(slots: &mut [u32], _: &[S], offer: usize, (code, _): (usize, u32)) -> (usize, usize) {
        slots[code] = select_unpredictable(slots[code] == 0, offer as u32 + 1, slots[code]);
        (slots[code] as usize - 1, code)
    }
}
