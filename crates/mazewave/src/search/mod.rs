//! The fewest moves in any state space.
//!
//! A state is whatever describes a position: a pair, an integer code, a whole struct. Closures say
//! which states follow it and which are goals.
//!
//! ```
//! use mazewave::search::Search;
//!
//! // From 1 to 100, by doubling or adding one.
//! let moves = |&n: &u32| [n * 2, n + 1];
//! let path = Search::new().path([1], moves, |&n| n == 100)?;
//! assert_eq!(path.unwrap(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//!
//! // States that have a small code need no hashing.
//! let below_200 = |&n: &usize| [n * 2, n + 1].into_iter().filter(|&n| n < 200);
//! let reached = Search::dense(200, |&n: &usize| n).distances([1], below_200)?;
//! assert_eq!(reached.last(), Some(&(191, 13)));
//! # Ok::<(), mazewave::Error>(())
//! ```

mod agenda;
mod breadth;
mod cheapest;
mod store;
#[cfg(test)]
mod tests;
mod tree;

pub use cheapest::Cost;
pub use store::{Dense, Hashed, Store};

/// How many states a search may find, unless told otherwise.
pub const DEFAULT_MAX_STATES: usize = 50_000_000;

/// No budget counts for more, so that a state's place fits in 32 bits.
pub(crate) const MOST_STATES: usize = 1 << 30;

/// A search over states, with its way of recognising them and its budget.
#[derive(Clone, Copy, Debug)]
pub struct Search<T = Hashed> {
    store: T,
    max_states: usize,
}

impl Search {
    /// A search over any hashable state.
    pub fn new() -> Self {
        Self { store: Hashed, max_states: DEFAULT_MAX_STATES }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl<F> Search<Dense<F>> {
    /// A search over states that `encode` gives distinct codes below `size`.
    ///
    /// It reserves four bytes for each code, of which only the pages in use take memory.
    pub fn dense(size: usize, encode: F) -> Self {
        Self { store: Dense { size, encode }, max_states: DEFAULT_MAX_STATES }
    }
}

impl<T> Search<T> {
    /// Gives up with [`Error::TooManyStates`](crate::Error::TooManyStates) rather than find more
    /// states than this. The most that counts is 2³⁰.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states: max_states.min(MOST_STATES), ..self }
    }

    fn tree<S>(&self) -> tree::Tree<'_, S, T>
    where
        T: Store<S>,
    {
        tree::Tree::new(&self.store, self.max_states)
    }
}
