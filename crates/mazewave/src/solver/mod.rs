//! Questions, their options, and the checks they pass before a kernel sees them.

mod batch;
mod closest;
mod single;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::rules::Rules;
use crate::{Cell, Grid, Kernel, Keys};

/// Hears how much of a long job is done, and may stop it. It runs on the calling thread, often.
pub type Watcher<'a> = &'a (dyn Fn(usize) -> ControlFlow<()> + Sync);

/// Answers questions about a [`Grid`], or batches about a [`Stack`](crate::Stack), with options.
///
/// A solver is cheap to make and can be reused. Its buffers belong to the calling thread, which
/// keeps them between queries and clears only what the last one touched.
///
/// ```
/// let grid = mazewave::Grid::from_fn(1, 5, |_| false)?;
/// let nearby = grid.solver().limit(2.0);
/// assert_eq!(nearby.distance((0, 0), (0, 2))?, Some(2.0));
/// assert_eq!(nearby.distance((0, 0), (0, 3))?, None);
///
/// let mut field = [0u8; 5];
/// nearby.distance_field_into((0, 0), &mut field)?;
/// assert_eq!(field, [0, 1, 2, u8::MAX, u8::MAX]);
/// # Ok::<(), mazewave::Error>(())
/// ```
pub struct Solver<'a, Map = Grid> {
    map: &'a Map,
    pub(crate) options: Options<'a>,
    watcher: Option<Watcher<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options<'a> {
    limit: f64,
    closest: bool,
    rules: Rules<'a>,
    threads: Option<usize>,
    forced: Option<Kernel>,
    pub level: Level,
}

impl<'a, Map> Solver<'a, Map> {
    pub(crate) fn new(map: &'a Map) -> Self {
        let (limit, level) = (f64::INFINITY, Level::new());
        Self {
            map,
            options: Options {
                limit,
                closest: false,
                rules: Rules::NONE,
                threads: None,
                forced: None,
                level,
            },
            watcher: None,
        }
    }

    /// Searches no farther than `limit`: whatever lies beyond it counts as unreachable.
    #[must_use]
    pub fn limit(mut self, limit: f64) -> Self {
        self.options.limit = limit;
        self
    }

    /// Where no goal can be reached, ends the path at the reachable cell nearest to one in a
    /// straight line. Ties go to the shorter path. [`Path::reached`](crate::Path::reached) tells.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(1, 5, |cell| cell == (0, 3))?;
    /// let path = grid.solver().closest(true).path((0, 0), (0, 4))?.unwrap();
    /// assert_eq!((path.goal(), path.reached()), ((0, 2), false));
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    #[must_use]
    pub fn closest(mut self, closest: bool) -> Self {
        self.options.closest = closest;
        self
    }

    /// Lets a path pass through at most this many wall cells, each at the cost of an open one.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(1, 3, |cell| cell == (0, 1))?;
    /// let path = grid.solver().break_walls(1).path((0, 0), (0, 2))?.unwrap();
    /// assert!(path.cells().filter(|&cell| grid.is_wall(cell)).eq([(0, 1)]));
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    #[must_use]
    pub fn break_walls(mut self, count: usize) -> Self {
        self.options.rules.break_walls = count;
        self
    }

    /// Adds this to a path's length for each change of direction. The first step is no change.
    #[must_use]
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.options.rules.turn_cost = cost;
        self
    }

    /// Picks, among the shortest paths, one with the fewest changes of direction.
    #[must_use]
    pub fn fewest_turns(mut self, fewest: bool) -> Self {
        self.options.rules.fewest_turns = fewest;
        self
    }

    /// Makes a path visit these cells in order.
    #[must_use]
    pub fn via(mut self, waypoints: &'a [Cell]) -> Self {
        self.options.rules.via = waypoints;
        self
    }

    /// Shuts each door until a path has its key. With no goals, a path collects every key.
    #[must_use]
    pub fn keys(mut self, keys: &'a Keys) -> Self {
        self.options.rules.keys = Some(keys);
        self
    }

    /// Sets the budget of a search under rules; see [`Search::max_states`](crate::search::Search::max_states).
    #[must_use]
    pub fn max_states(mut self, count: usize) -> Self {
        self.options.rules.max_states = count;
        self
    }

    /// Runs batches on this many threads, instead of one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Tells `watcher` how many queries of a batch are done. If it breaks, the batch ends with
    /// [`Error::Interrupted`](crate::Error::Interrupted).
    #[must_use]
    pub fn watch(mut self, watcher: Watcher<'a>) -> Self {
        self.watcher = Some(watcher);
        self
    }

    /// Uses one kernel wherever it can answer, for tests and benchmarks.
    #[doc(hidden)]
    #[must_use]
    pub fn force(mut self, kernel: Kernel) -> Self {
        self.options.forced = Some(kernel);
        self
    }
}

impl<Map> Clone for Solver<'_, Map> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Map> Copy for Solver<'_, Map> {}

impl<Map: fmt::Debug> fmt::Debug for Solver<'_, Map> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("map", self.map).field("options", &self.options).finish()
    }
}
