//! Distances by vector sweeps over 16×16 tiles.
//!
//! A tile's row is one vector, and a sweep is `row = min(row, row_before + cost)`, down the tile
//! and up. The tile is transposed and swept again until nothing changes. A neighbour whose shared
//! edge improved is then queued under the least improved value, plus an estimate of the rest when
//! there is a goal, so most tiles are settled only once or twice.
//!
//! Narrow numbers are tried first. Their sums stop at "unreachable", so a search that comes near
//! that value is repeated with wider ones.

mod flood;
mod lanes;
mod tile;

use super::Query;
use crate::field::check_fits;
use crate::path::Trail;
use crate::{Direction, Distance, Error, Path};
use flood::Flood;
use lanes::Lane;

#[derive(Default)]
pub(super) struct Sweeps {
    narrow: Flood<u16>,
    wide: Flood<u32>,
}

/// Evaluates an expression on the flood that holds a search's result.
macro_rules! on_flood {
    ($sweeps:ident.run($query:ident), $flood:ident => $body:expr) => {
        match $sweeps.run($query)? {
            Settled::Narrow($flood) => $body,
            Settled::Wide($flood) => $body,
        }
    };
}

enum Settled<'a> {
    Narrow(&'a Flood<u16>),
    Wide(&'a Flood<u32>),
}

impl Sweeps {
    pub fn field<T: Distance>(&mut self, query: &Query, out: &mut [T]) -> Result<(), Error> {
        check_fits::<T>(on_flood!(self.run(query), flood => flood.write(query, out)))
    }

    pub fn path(&mut self, query: &Query) -> Result<Option<Path>, Error> {
        Ok(on_flood!(self.run(query), flood => trace(flood, query)))
    }

    /// Searches in the narrowest numbers that hold the answer.
    fn run(&mut self, query: &Query) -> Result<Settled<'_>, Error> {
        if self.narrow.run(query)? {
            Ok(Settled::Narrow(&self.narrow))
        } else if self.wide.run(query)? {
            Ok(Settled::Wide(&self.wide))
        } else {
            Err(Error::Overflow { distance: u32::MAX.into(), type_name: "uint32" })
        }
    }
}

fn trace<L: Lane>(flood: &Flood<L>, query: &Query) -> Option<Path> {
    let reached = query.goals.iter().filter_map(|&goal| Some((flood.get(goal)?.to_f64(), goal)));
    let nearest = reached.min_by(|a, b| a.0.total_cmp(&b.0));
    let (length, mut cell) = nearest.filter(|&(length, _)| length <= query.limit)?;
    let mut trail = Trail::default();
    let (mut rest, mut way) = (length, Direction::Right);
    while query.trace && rest > 0.0 {
        let leads_back = |way: Direction| {
            let before = way.advance(cell, 1);
            let distance = query.grid.contains(before).then(|| flood.get(before))??.to_f64();
            (distance < rest).then_some((way, before, distance))
        };
        let ways = [way].into_iter().chain(Direction::ALL.into_iter().take(4));
        (way, cell, rest) =
            ways.into_iter().find_map(leads_back).expect("a reached cell has one before it");
        trail.step(way);
    }
    trail.reverse();
    Some(Path::new(cell, trail, length))
}
