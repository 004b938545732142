//! Questions about a [`Maze`], asked in the file's units.

use std::borrow::Cow;

use mazewave::{Cell, Distance, Field, Grid, Path, Solver};

use crate::{Choice, Error, Format, Frame, Maze, picture::Backdrop};

/// The options of a question. Lengths and points are in the file's units; the default sets none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// Whatever lies farther than this counts as unreachable.
    pub limit: Option<f64>,
    /// Where no goal can be reached, the path ends as near to one as it can.
    pub closest: bool,
    /// The agent's size: it keeps its centre farther than this from the centre of every wall.
    pub radius: Option<f64>,
    /// How many wall cells the path may pass through.
    pub break_walls: Option<usize>,
    /// What each change of direction adds to the length.
    pub turn_cost: Option<f64>,
    /// Among the shortest paths, takes one with the fewest turns.
    pub fewest_turns: bool,
    /// Waypoints to visit in order, as [`Maze::locate`] takes them.
    pub via: Vec<(f64, f64)>,
    /// The most states that a search under puzzle rules may hold.
    pub max_states: Option<usize>,
}

/// A shortest path on the grid, or why there is none. Both are answers.
///
/// [`Frame::path`] puts the path in the file's terms.
pub type Solution = Result<Path, NoPath>;

/// Why a maze has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// Every start is a wall.
    #[error("the start is a wall")]
    StartOnWall,
    /// Every goal is a wall.
    #[error("the goal is a wall")]
    GoalOnWall,
    /// Every start and every goal is a wall.
    #[error("the start and the goal are walls")]
    BothOnWalls,
    /// Both corners of a matrix are 1, as when its author meant 1 to be open.
    #[error("the start and the goal are walls; if 1 means open in this matrix, use --invert")]
    CornersAreOnes,
    /// The agent does not fit on any start.
    #[error("the start is within the radius of a wall")]
    StartNearWall,
    /// The agent does not fit on any goal.
    #[error("the goal is within the radius of a wall")]
    GoalNearWall,
    /// Any path is longer than the limit.
    #[error("the goal cannot be reached within the limit")]
    BeyondLimit,
    /// A waypoint, or the goal after it, cannot be reached.
    #[error("walls cut a waypoint or the goal off from the start")]
    WaypointCutOff,
    /// No order of collecting the keys leads to the end.
    #[error("walls or locked doors bar the way")]
    Locked,
    /// Any way between the ends is too narrow for the agent.
    #[error("no way to the goal is wide enough for the radius")]
    TooNarrow,
    /// The ends are open, but not connected.
    #[error("walls cut the goal off from the start")]
    CutOff,
}

impl Maze {
    /// A shortest path between the nearest start and goal. Unclear ends are an error.
    pub fn solve(&self, query: &Query) -> Result<Solution, Error> {
        self.answer(query, |solver, starts, goals| solver.path(starts, goals))
    }

    /// The length of the path that [`Maze::solve`] finds, in the file's units, without building it.
    pub fn distance(&self, query: &Query) -> Result<Result<f64, NoPath>, Error> {
        let length = self.answer(query, |solver, starts, goals| solver.distance(starts, goals))?;
        Ok(length.map(|length| self.frame.length(length)))
    }

    /// The distance on the grid from the nearest start to every cell.
    ///
    /// [`draw::values`](crate::draw::values) puts it in the file's terms.
    pub fn field<T: Distance>(&self, query: &Query) -> Result<Field<T>, Error> {
        let (starts, grid) = (self.clear_starts()?, self.grid_for(query)?);
        if let Some(&start) = starts.iter().find(|&&start| grid.is_wall(start)) {
            let cause = if self.grid.is_wall(start) { "" } else { "within the radius of " };
            let message = format!("the source {} is {cause}a wall", self.frame.point(start));
            return Err(Error::input(message, "name an open cell with --from"));
        }
        Ok(self.ask(&grid, query, |solver| solver.distance_field(starts))??)
    }

    fn answer<T>(
        &self,
        query: &Query,
        search: impl FnOnce(Solver, &[Cell], &[Cell]) -> Result<Option<T>, mazewave::Error>,
    ) -> Result<Result<T, NoPath>, Error> {
        let grid = self.grid_for(query)?;
        let (starts, goals) = self.clear_ends()?;
        let found = self.ask(&grid, query, |solver| search(solver, starts, goals))??;
        Ok(found.ok_or_else(|| self.why_no_path(&grid, query)))
    }

    /// The maze as an agent of the query's radius finds it. In pictures it looks as before, but
    /// the wave of an animation keeps clear of its walls.
    pub fn inflated(&self, query: &Query) -> Result<Cow<'_, Self>, Error> {
        let Cow::Owned(grid) = self.grid_for(query)? else { return Ok(Cow::Borrowed(self)) };
        let mut backdrop = self.backdrop.clone();
        if backdrop.is_none() && !grid.has_costs() {
            backdrop = Some(Backdrop::Ink(self.grid.walls()?).into());
        }
        Ok(Cow::Owned(Self { grid: grid.into(), backdrop, ..self.clone() }))
    }

    /// The grid as an agent of the query's size finds it.
    pub(crate) fn grid_for(&self, query: &Query) -> Result<Cow<'_, Grid>, Error> {
        self.check(query)?;
        Ok(match query.radius {
            Some(radius) => Cow::Owned(self.grid.inflate(self.frame.grid_length(radius))?),
            None => Cow::Borrowed(&self.grid),
        })
    }

    /// Hands `question` a solver with the query's options, in the grid's units.
    pub(crate) fn ask<T>(
        &self,
        grid: &Grid,
        query: &Query,
        question: impl FnOnce(Solver) -> T,
    ) -> Result<T, Error> {
        let via = self.given(&query.via)?.cells;
        let mut solver = (grid.solver().closest(query.closest).via(&via))
            .break_walls(query.break_walls.unwrap_or(0))
            .turn_cost(self.frame.grid_length(query.turn_cost.unwrap_or(0.0)))
            .fewest_turns(query.fewest_turns);
        if let Some(limit) = query.limit {
            // A path that the limit cuts short must still end in a room.
            let is_whole = self.frame == Frame::Rooms && query.turn_cost.is_none();
            let limit = if is_whole { limit.floor() } else { limit };
            solver = solver.limit(self.frame.grid_length(limit));
        }
        if let Some(count) = query.max_states {
            solver = solver.max_states(count);
        }
        if let Some(keys) = &self.keys {
            solver = solver.keys(keys);
        }
        Ok(question(solver))
    }

    pub(crate) fn is_puzzle(&self, query: &Query) -> bool {
        let Query { break_walls, turn_cost, fewest_turns, ref via, .. } = *query;
        let has_rule = break_walls.is_some() || turn_cost.is_some() || fewest_turns;
        has_rule || !via.is_empty() || self.keys.is_some()
    }

    /// Refuses what the grid cannot judge, or could only report in its own units.
    fn check(&self, query: &Query) -> Result<(), Error> {
        let Query { limit, radius, turn_cost, break_walls, .. } = *query;
        for (name, length) in [("limit", limit), ("radius", radius), ("turn cost", turn_cost)] {
            if let Some(length) = length.filter(|length| length.is_nan() || *length < 0.0) {
                let message = format!("the {name} must be 0 or more, not {length}");
                return Err(mazewave::Error::Invalid(message).into());
            }
        }
        let counts_cells = self.notation.format == Format::Ros && self.frame == Frame::Cells;
        if let Some(radius) = radius.filter(|&radius| counts_cells && radius > 0.0 && radius < 1.0)
        {
            let message = format!("a radius of {radius} cells keeps no distance from the walls");
            return Err(Error::input(message, "for a radius and points in metres, add --metres"));
        }
        let (option, setting) = match (self.frame, radius, break_walls) {
            (Frame::Rooms, Some(_), _) => ("--radius", "between drawn walls, which are not cells"),
            (Frame::Rooms, _, Some(_)) => {
                ("--break-walls", "between drawn walls, which are not cells")
            }
            (_, Some(_), Some(_)) => ("--radius", "with --break-walls"),
            (_, Some(_), _) if self.keys.is_some() => ("--radius", "with --keys"),
            _ if query.max_states.is_some() && !self.is_puzzle(query) => {
                ("--max-states", "without a puzzle rule, such as --keys")
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("{option} has no meaning {setting}"), "leave it out"))
    }

    fn why_no_path(&self, grid: &Grid, query: &Query) -> NoPath {
        let sealed = |grid: &Grid| {
            [&self.starts.cells, &self.goals.cells]
                .map(|cells| !cells.is_empty() && cells.iter().all(|&cell| grid.is_wall(cell)))
        };
        let corners = [&self.starts, &self.goals].iter().all(|ends| ends.choice == Choice::Corner);
        match (sealed(&self.grid), sealed(grid)) {
            ([true, true], _) if corners && self.notation.walls == "1" => NoPath::CornersAreOnes,
            ([true, true], _) => NoPath::BothOnWalls,
            ([true, _], _) => NoPath::StartOnWall,
            ([_, true], _) => NoPath::GoalOnWall,
            (_, [true, _]) => NoPath::StartNearWall,
            (_, [_, true]) => NoPath::GoalNearWall,
            _ if query.limit.is_some() => NoPath::BeyondLimit,
            _ if self.keys.is_some() => NoPath::Locked,
            _ if query.radius.is_some() => NoPath::TooNarrow,
            _ if !query.via.is_empty() => NoPath::WaypointCutOff,
            _ => NoPath::CutOff,
        }
    }
}
