//! Tracing a path back through distances, from the goal down to a start.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::Query;
use crate::field::check_fits;
use crate::path::Trail;
use crate::{Cell, Direction, Error, Grid, Path};

/// The path to the nearest goal, given each cell's distance from the starts.
///
/// Distances off the shortest paths may be too high, or infinite.
pub(super) fn descend(
    query: &Query,
    distance: impl Fn(Cell) -> f64,
) -> Result<Option<Path>, Error> {
    let nearest =
        query.goals.iter().map(|&goal| (distance(goal), goal)).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((length, mut cell)) =
        nearest.filter(|&(length, _)| length.is_finite() && length <= query.limit)
    else {
        return Ok(None);
    };
    check_fits::<f64>(length)?;
    let (mut trail, mut rest, mut heading) = (Trail::default(), length, Direction::Right);
    while query.trace && rest > 0.0 {
        let Some(way) = way_down(query.grid, &distance, cell, rest, heading) else {
            cell = cross_plateau(query.grid, &distance, cell, &mut trail);
            continue;
        };
        (cell, heading) = (way.advance(cell, 1), way);
        rest = distance(cell);
        let mut steps = 1;
        while !way.is_diagonal() && query.grid.contains(way.advance(cell, 1)) {
            let there = distance(way.advance(cell, 1));
            if there >= rest || there + query.grid.costs.get(query.grid.index(cell)) > rest {
                break;
            }
            (cell, rest, steps) = (way.advance(cell, 1), there, steps + 1);
        }
        trail.run(way, steps);
    }
    trail.reverse();
    Ok(Some(Path::new(cell, trail, length)))
}

/// A step back along a shortest path. Ties go to straight steps, and then to the present heading.
#[inline]
fn way_down(
    grid: &Grid,
    distance: impl Fn(Cell) -> f64,
    cell: Cell,
    rest: f64,
    heading: Direction,
) -> Option<Direction> {
    // Whole numbers add exactly, and a step of 1 must not pass for rounding.
    let slack = if grid.has_whole_lengths() { 0.0 } else { rest * 1e-12 };
    let (mut best, mut least) = (None, f64::INFINITY);
    let first = (!heading.is_diagonal()).then_some(heading);
    for way in first.into_iter().chain(grid.moves().directions().iter().copied()) {
        let before = way.advance(cell, 1);
        let there = if grid.contains(before) { distance(before) } else { continue };
        if there < rest
            && let Some(cost) = grid.step_cost(before, way.opposite())
        {
            if there + cost <= rest + slack {
                return Some(way);
            }
            if there + cost < least {
                (best, least) = (Some(way), there + cost);
            }
        }
    }
    best.filter(|_| least <= rest * (1.0 + 1e-9))
}

/// Walks over cells so cheap that rounding left them level, to the nearest with a way down.
#[cold]
fn cross_plateau(
    grid: &Grid,
    distance: &impl Fn(Cell) -> f64,
    from: Cell,
    trail: &mut Trail,
) -> Cell {
    let level = distance(from);
    let (mut ways_in, mut waiting) =
        (HashMap::<Cell, Direction>::default(), VecDeque::from([from]));
    while let Some(cell) = waiting.pop_front() {
        if way_down(grid, distance, cell, level, Direction::Right).is_some() {
            let back = std::iter::successors(Some(cell), |cell| {
                Some(ways_in.get(cell)?.opposite().advance(*cell, 1))
            });
            let ways = Vec::from_iter(back.filter_map(|cell| ways_in.get(&cell)));
            ways.into_iter().rev().for_each(|&way| trail.step(way));
            return cell;
        }
        for &way in
            grid.moves().directions().iter().filter(|&&way| grid.step_cost(cell, way).is_some())
        {
            let next = way.advance(cell, 1);
            let is_level = distance(next) <= level && grid.cost(cell) <= level * 1e-9;
            if is_level && next != from && !ways_in.contains_key(&next) {
                ways_in.insert(next, way);
                waiting.push_back(next);
            }
        }
    }
    unreachable!("every reached cell has a way down to a start")
}
