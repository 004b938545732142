//! One-call shorthands for a solver with no options.

use super::Grid;
use crate::{Cell, Cells, Distance, Error, Field, FlowField, Path, Solver};

impl Grid {
    /// A solver for this grid, to set options on or to ask many questions.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self)
    }

    /// A shortest path between the nearest pair of a start and a goal; see [`Solver::path`].
    pub fn path(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<Path>, Error> {
        self.solver().path(starts, goals)
    }

    /// The length of a shortest path; see [`Solver::distance`].
    pub fn distance(&self, starts: impl Cells, goals: impl Cells) -> Result<Option<f64>, Error> {
        self.solver().distance(starts, goals)
    }

    /// The distance from the nearest source to every cell; see [`Solver::distance_field`].
    pub fn distance_field<T: Distance>(&self, sources: impl Cells) -> Result<Field<T>, Error> {
        self.solver().distance_field(sources)
    }

    /// Each cell's next step toward the nearest source; see [`Solver::flow_field`].
    pub fn flow_field(&self, sources: impl Cells) -> Result<FlowField, Error> {
        self.solver().flow_field(sources)
    }

    /// A path for each start and goal, on every core; see [`Solver::paths`].
    pub fn paths(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<Option<Path>>, Error> {
        self.solver().paths(starts, goals)
    }

    /// A distance for each start and goal, on every core; see [`Solver::distances`].
    pub fn distances(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>, Error> {
        self.solver().distances(starts, goals)
    }

    /// A field for each source, on every core; see [`Solver::distance_fields`].
    pub fn distance_fields<T: Distance>(&self, sources: &[Cell]) -> Result<Vec<T>, Error> {
        self.solver().distance_fields(sources)
    }
}
