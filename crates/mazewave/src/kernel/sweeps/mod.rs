//! Distances by vector sweeps over square tiles, for any movement and costs.
//!
//! A tile's row is one vector, and a sweep is `row = min(row, row_before + cost)`, down the tile
//! and up; diagonals are the same with the row before slid a lane each way. The tile is transposed
//! and swept again until nothing changes. A neighbour whose shared edge improved is then queued
//! under the least improved value, plus an estimate of the rest when there is a goal, so most
//! tiles are settled only once or twice.
//!
//! Narrow numbers are tried first. Their sums stop at "unreachable", so a search that comes near
//! that value is repeated with wider ones.

mod fixed;
mod flood;
mod lanes;
mod pass;
mod tile;

use super::Query;
use super::descent::descend;
use crate::field::{check_fits, sealed::Number};
use crate::{Distance, Error, Path};
use fixed::Fixed;
use flood::Flood;

#[derive(Default)]
pub(super) struct Sweeps {
    narrow: Flood<u16, 32>,
    wide: Flood<u32, 16>,
    fixed: Flood<Fixed, 16>,
    real: Flood<f64, 16>,
}

#[derive(Clone, Copy)]
enum Lanes {
    Narrow,
    Wide,
    Fixed,
    Real,
}

/// Searches, and evaluates an expression on whichever flood holds the result.
macro_rules! search {
    ($sweeps:ident, $query:ident, $flood:ident => $body:expr) => {
        match ($sweeps.run($query)?, &*$sweeps) {
            (Lanes::Narrow, Sweeps { narrow: $flood, .. }) => $body,
            (Lanes::Wide, Sweeps { wide: $flood, .. }) => $body,
            (Lanes::Fixed, Sweeps { fixed: $flood, .. }) => $body,
            (Lanes::Real, Sweeps { real: $flood, .. }) => $body,
        }
    };
}

impl Sweeps {
    pub fn field<T: Distance>(&mut self, query: &Query, out: &mut [T]) -> Result<(), Error> {
        let largest = if query.grid.has_whole_lengths() { T::LARGEST } else { f64::LARGEST };
        search!(self, query, flood => {
            flood.farthest_above(largest, query).map_or(Ok(()), check_fits::<T>)?;
            flood.write(query, out);
            Ok(())
        })
    }

    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        search!(self, query, flood => descend(query, |cell| flood.distance(cell)))
    }

    /// Searches in the narrowest numbers that hold the answer.
    fn run(&mut self, query: &Query) -> Result<Lanes, Error> {
        let grid = query.grid;
        let holds = |largest: u32| grid.has_whole_lengths() && grid.costs.most < f64::from(largest);
        let short = holds(u16::MAX.into()) && !grid.census.suggests_passage_over(u16::MAX.into());
        let is_octile = !grid.has_costs() && !grid.has_whole_lengths();
        let is_fixed = is_octile && !grid.census.suggests_passage_over(Fixed::LARGEST as usize);
        Ok(match (query.inward, grid.has_diagonals()) {
            (false, false) if short && self.narrow.run::<false, false>(query)? => Lanes::Narrow,
            (false, true) if short && self.narrow.run::<true, false>(query)? => Lanes::Narrow,
            (true, false) if short && self.narrow.run::<false, true>(query)? => Lanes::Narrow,
            (false, false) if holds(u32::MAX) && self.wide.run::<false, false>(query)? => {
                Lanes::Wide
            }
            (false, true) if is_fixed && self.fixed.run::<true, false>(query)? => Lanes::Fixed,
            (false, false) => self.real.run::<false, false>(query).map(|_| Lanes::Real)?,
            (false, true) => self.real.run::<true, false>(query).map(|_| Lanes::Real)?,
            (true, _) => self.real.run::<true, true>(query).map(|_| Lanes::Real)?,
        })
    }
}
