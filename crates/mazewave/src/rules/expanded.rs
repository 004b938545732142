//! What a search under rules has expanded, to tell the later states that can do no better.

use foldhash::HashMap;

use super::stepwise::State;

/// States come off cheapest first, so one matters only if it has broken fewer walls than all the
/// earlier ones like it. Each entry is the complement of that number, so that zero means none.
pub(super) enum Expanded<F> {
    Dense(Vec<u32>, F),
    Hashed(HashMap<State, u32>),
}

impl<F: Fn(&State) -> usize> Expanded<F> {
    #[inline]
    pub fn covers(&self, state: State) -> bool {
        let entry = match self {
            Self::Dense(entries, encode) => entries[encode(&state.unbroken())],
            Self::Hashed(entries) => *entries.get(&state.unbroken()).unwrap_or(&0),
        };
        entry >= !state.broken
    }

    /// Notes a state. False if it was covered already.
    #[inline]
    pub fn insert(&mut self, state: State) -> bool {
        let entry = match self {
            Self::Dense(entries, encode) => &mut entries[encode(&state.unbroken())],
            Self::Hashed(entries) => entries.entry(state.unbroken()).or_default(),
        };
        std::mem::replace(entry, (*entry).max(!state.broken)) < !state.broken
    }
}
