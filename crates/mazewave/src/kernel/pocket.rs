//! Notices a walled-in goal, so that a search from the start need not flood the map to learn it.

use std::ops::Range;

use foldhash::HashSet;

use super::Query;
use crate::grid::plane::Spot;

#[cfg(test)]
thread_local! {
    /// The work that this thread's searches have done.
    pub(super) static TICKS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A slow fill outward from the goals, one open span at a time, run beside the real search.
pub(super) struct Pocket<'a> {
    query: &'a Query<'a>,
    /// Ticks between two spans, which keeps the fill to a few percent of the search.
    period: usize,
    countdown: usize,
    fill: Option<Fill>,
}

#[derive(Default)]
struct Fill {
    /// The first spot of every span found.
    seen: HashSet<Spot>,
    waiting: Vec<Range<Spot>>,
}

impl<'a> Pocket<'a> {
    /// A goal with more room than this is in no pocket.
    const MOST_SPANS: usize = 1 << 14;

    pub fn new(query: &'a Query<'a>, period: usize) -> Self {
        let countdown = if query.goals.is_empty() { usize::MAX } else { period };
        Self { query, period, countdown, fill: None }
    }

    /// Counts one unit of the search's work. True once no start can reach any goal.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        #[cfg(test)]
        TICKS.set(TICKS.get() + 1);
        self.countdown -= 1;
        self.countdown == 0 && self.advance()
    }

    #[cold]
    fn advance(&mut self) -> bool {
        let Query { grid, starts, goals, .. } = *self.query;
        let plane = &grid.plane;
        let fill = self.fill.get_or_insert_with(|| {
            let mut fill = Fill::default();
            for &goal in goals.iter().take(Self::MOST_SPANS + 1) {
                fill.enter(self.query, plane.spot(goal)..plane.spot(goal) + 1);
            }
            fill
        });
        self.countdown = usize::MAX;
        if fill.seen.len().max(goals.len()) > Self::MOST_SPANS {
            return false;
        }
        let Some(span) = fill.waiting.pop() else {
            let inside = |&start| fill.seen.contains(&plane.span_start(plane.spot(start)));
            return !starts.iter().any(inside);
        };
        let span = span.start - grid.reach_aslant()..span.end + grid.reach_aslant();
        fill.enter(self.query, span.start - plane.stride..span.end - plane.stride);
        fill.enter(self.query, span.start + plane.stride..span.end + plane.stride);
        // Most pockets are tiny, so the fill slows down as it grows.
        self.countdown = self.period * (1 + fill.seen.len().min(256) / 32);
        false
    }
}

impl Fill {
    fn enter(&mut self, query: &Query, spots: Range<Spot>) {
        let plane = &query.grid.plane;
        for span in plane.spans(spots.start, spots.end) {
            let first = plane.span_start(span.start);
            if self.seen.insert(first) {
                self.waiting.push(first..span.end);
            }
        }
    }
}
