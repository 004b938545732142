use crate::error::ensure;
use crate::{Cell, Distance, Error, Grid, Path, Solver};

/// Many grids of one shape, for batches that ask one question of each.
///
/// ```
/// use mazewave::Generator;
///
/// let maze = Generator::new(31, 31);
/// let stack = maze.stack(100, None)?;
/// let (start, goal) = maze.ends();
/// // A single start or goal serves every maze.
/// let lengths = stack.distances(&[start], &[goal])?;
/// assert!(lengths.len() == 100 && lengths.iter().all(|length| length.is_finite()));
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    grids: Vec<Grid>,
}

impl Stack {
    /// A stack of one or more grids, all of one shape.
    pub fn new(grids: Vec<Grid>) -> Result<Self, Error> {
        ensure!(!grids.is_empty(), "a stack needs at least one grid");
        let shape = |grid: &Grid| (grid.rows(), grid.cols());
        for (index, grid) in grids.iter().enumerate() {
            let (own, first) = (shape(grid), shape(&grids[0]));
            ensure!(own == first, "grid {index} has shape {own:?}, but the first has {first:?}");
        }
        Ok(Self { grids })
    }

    /// The grids, in order.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// A solver for this stack, to set options on.
    pub fn solver(&self) -> Solver<'_, Self> {
        Solver::new(self)
    }

    /// A path in each grid; see [`Solver::paths`].
    pub fn paths(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<Option<Path>>, Error> {
        self.solver().paths(starts, goals)
    }

    /// A distance in each grid; see [`Solver::distances`].
    pub fn distances(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>, Error> {
        self.solver().distances(starts, goals)
    }

    /// A field in each grid; see [`Solver::distance_fields`].
    pub fn distance_fields<T: Distance>(&self, sources: &[Cell]) -> Result<Vec<T>, Error> {
        self.solver().distance_fields(sources)
    }
}

impl AsRef<[Grid]> for Stack {
    fn as_ref(&self) -> &[Grid] {
        &self.grids
    }
}

impl AsRef<[Grid]> for Grid {
    fn as_ref(&self) -> &[Grid] {
        std::slice::from_ref(self)
    }
}
