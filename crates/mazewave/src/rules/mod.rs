//! Mazes with rules: keys and doors, walls to break, costly turns and waypoints.
//!
//! `stepwise` answers any mix of them by searching over cells with everything that the rules must
//! remember. Waypoints, keys and broken walls, each alone, have faster ways.

mod breaking;
mod expanded;
mod keys;
mod stepwise;
#[cfg(test)]
mod tests;

use crate::error::ensure;
use crate::kernel::{self, Query};
use crate::{Cell, Error, Path};
pub use keys::Keys;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules<'a> {
    pub break_walls: usize,
    pub turn_cost: f64,
    pub fewest_turns: bool,
    pub via: &'a [Cell],
    pub keys: Option<&'a Keys>,
    pub max_states: usize,
}

impl Rules<'_> {
    pub const NONE: Self = Self {
        break_walls: 0,
        turn_cost: 0.0,
        fewest_turns: false,
        via: &[],
        keys: None,
        max_states: crate::search::DEFAULT_MAX_STATES,
    };

    /// The name of a rule in force, if any is.
    #[inline]
    pub fn any(&self) -> Option<&'static str> {
        match self {
            Self { break_walls: 1.., .. } => Some("breaking walls"),
            Self { turn_cost, .. } if *turn_cost != 0.0 => Some("a turn cost"),
            Self { fewest_turns: true, .. } => Some("fewest turns"),
            Self { via: [_, ..], .. } => Some("waypoints"),
            Self { keys: Some(_), .. } => Some("keys"),
            _ => None,
        }
    }

    fn counts_turns(&self) -> bool {
        self.turn_cost > 0.0 || self.fewest_turns
    }

    pub fn check(&self, query: &Query) -> Result<(), Error> {
        let cost = self.turn_cost;
        ensure!((0.0..=9e15).contains(&cost), "the turn cost must be from 0 to 9e15, not {cost}");
        self.via.iter().try_for_each(|&cell| query.grid.check(cell))?;
        self.keys.map_or(Ok(()), |keys| keys.check(query.grid))
    }

    /// With keys, a query without goals asks to collect them all.
    pub fn path(&self, query: &Query) -> Result<Option<Path>, Error> {
        if self.via.iter().any(|&cell| query.grid.is_wall(cell)) {
            return Ok(None);
        }
        match (self.keys, self.via) {
            _ if breaking::suits(query, self) => breaking::path(query, self),
            _ if self.break_walls > 0 || self.counts_turns() => stepwise::path(query, self),
            (None, via) => legs(query, via),
            (Some(keys), []) if keys.has_shortcut(query) => keys.path(query, self.max_states),
            _ => stepwise::path(query, self),
        }
    }
}

/// A shortest path to each waypoint in turn, and on to a goal.
fn legs(query: &Query, via: &[Cell]) -> Result<Option<Path>, Error> {
    let stops =
        Vec::from_iter([query.starts].into_iter().chain(via.chunks(1)).chain([query.goals]));
    let mut whole: Option<Path> = None;
    for pair in stops.windows(2) {
        let limit = query.limit - whole.as_ref().map_or(0.0, Path::length);
        let Some(leg) = kernel::path(&Query { starts: pair[0], goals: pair[1], limit, ..*query })?
        else {
            return Ok(None);
        };
        whole = Some(match whole {
            Some(whole) => whole.then(&leg)?,
            None => leg,
        });
    }
    Ok(whole)
}
