//! A* over cells, each with all that the rules must remember of the way there.

use foldhash::{HashMap, HashSet};

use super::Rules;
use super::expanded::Expanded;
use super::keys::Lock;
use crate::cell::Bounds;
use crate::field::check_fits;
use crate::kernel::Query;
use crate::path::Trail;
use crate::search::{Cost, Search, Store};
use crate::{Cell, Direction, Error, Path, memory};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    row: u32,
    col: u32,
    /// The last step, if turns count and there was one.
    heading: Option<Direction>,
    pub broken: u32,
    waypoints: u32,
    held: u32,
}

impl State {
    pub fn unbroken(self) -> Self {
        Self { broken: 0, ..self }
    }

    fn cell(&self) -> Cell {
        (self.row as usize, self.col as usize)
    }
}

/// Compared by length, and then by turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Score {
    length: f64,
    turns: u32,
}

impl Cost for Score {
    fn plus(self, other: Self) -> Option<Self> {
        Some(Self {
            length: self.length + other.length,
            turns: self.turns.checked_add(other.turns)?,
        })
    }
}

struct Puzzle<'a> {
    query: &'a Query<'a>,
    rules: &'a Rules<'a>,
    locks: HashMap<Cell, Lock>,
    /// Where the estimate aims: nowhere, if the task is to collect keys.
    target: Option<Bounds>,
    /// Lengths are searched as multiples of this, so that equal paths tie exactly.
    quantum: f64,
    diagonal: f64,
    turn_cost: f64,
    /// The least that a straight step, and a diagonal one, can cost.
    least: (f64, f64),
}

pub(super) fn path(query: &Query, rules: &Rules) -> Result<Option<Path>, Error> {
    /// Beyond this many codes, hashing the few in use is cheaper than a table of them all.
    const MOST_CODES: usize = 1 << 28;
    let grid = query.grid;
    let whole_quantum = |cost: f64| (cost.log2().floor() - 28.0).exp2();
    let mut puzzle = Puzzle {
        query,
        rules,
        locks: rules.keys.map(|keys| keys.locks()).unwrap_or_default(),
        target: (!query.goals.is_empty()).then(|| Bounds::around(query.goals)),
        quantum: whole_quantum(grid.costs.least.min(1.0)).max(f64::MIN_POSITIVE),
        diagonal: (grid.moves().diagonal() / whole_quantum(1.0)).round() * whole_quantum(1.0),
        turn_cost: 0.0,
        least: (0.0, 0.0),
    };
    puzzle.turn_cost = puzzle.rounded(rules.turn_cost);
    // No bound is kept on what walls cost.
    if rules.break_walls == 0 || !grid.costs.are_stored() {
        let least = puzzle.rounded(grid.costs.least);
        puzzle.least = (least, puzzle.rounded(least * puzzle.diagonal));
    }
    let headings = if rules.counts_turns() { grid.moves().directions().len() + 1 } else { 1 };
    let sizes = [rules.break_walls.saturating_add(1), rules.via.len() + 1, grid.area(), headings];
    let codes = sizes.into_iter().fold(1, usize::saturating_mul);
    let encode = |state: &State| {
        let heading = state.heading.map_or(0, |way| way as usize + 1);
        let digits =
            [state.broken as usize, state.waypoints as usize, grid.index(state.cell()), heading];
        digits.into_iter().zip(sizes).fold(0, |code, (digit, size)| code * size + digit)
    };
    let states = if rules.keys.is_none() && codes <= MOST_CODES && query.spans_much_of_the_grid() {
        let expanded = Expanded::Dense(memory::zeroed(1, codes / sizes[0])?, encode);
        puzzle.solve(Search::dense(codes, encode), expanded)?
    } else {
        puzzle.solve(Search::new(), Expanded::<fn(&State) -> usize>::Hashed(HashMap::default()))?
    };
    let Some(states) = states else { return Ok(None) };

    let (mut trail, mut length) = (Trail::default(), 0.0);
    for pair in states.windows(2) {
        let way = Direction::toward(pair[0].cell(), pair[1].cell());
        let factor = if way.is_diagonal() { grid.moves().diagonal() } else { 1.0 };
        length += puzzle.entry_cost(pair[1].cell()) * factor;
        length +=
            if pair[0].heading.is_some_and(|last| last != way) { rules.turn_cost } else { 0.0 };
        trail.step(way);
    }
    check_fits::<f64>(length)?;
    Ok((length <= query.limit).then(|| Path::new(states[0].cell(), trail, length)))
}

impl Puzzle<'_> {
    fn solve(
        &self,
        search: Search<impl Store<State>>,
        mut expanded: Expanded<impl Fn(&State) -> usize>,
    ) -> Result<Option<Vec<State>>, Error> {
        let (query, rules) = (self.query, self.rules);
        let (goals, all_keys) =
            (HashSet::from_iter(query.goals), rules.keys.map(|keys| keys.all()));
        let is_done = |state: &State| {
            state.waypoints as usize == rules.via.len()
                && if goals.is_empty() {
                    Some(state.held) == all_keys
                } else {
                    self.target.is_some_and(|target| target.contains(state.cell()))
                        && goals.contains(&state.cell())
                }
        };
        let fresh = State { row: 0, col: 0, heading: None, broken: 0, waypoints: 0, held: 0 };
        let starts = query.starts.iter().map(|&start| {
            (self.arrive(fresh, start), Score { length: self.estimate(start), turns: 0 })
        });
        let may_turn_back = rules.keys.is_some() || !rules.via.is_empty();
        let successors = |&state: &State, moves: &mut Vec<_>| {
            if !expanded.insert(state) {
                return;
            }
            // Any turn could as well have been taken on an earlier arrival.
            let ways = match &state.heading {
                Some(way) if !expanded.insert(State { heading: None, ..state }) => {
                    std::slice::from_ref(way)
                }
                _ => query.grid.moves().directions(),
            };
            let estimate = self.estimate(state.cell());
            for &way in ways {
                if (may_turn_back || state.heading != Some(way.opposite()))
                    && let Some(step) = self.step(state, estimate, way)
                    && !expanded.covers(step.0)
                {
                    moves.push(step);
                }
            }
        };
        let within = |score: Score| score.length <= query.limit * (1.0 + 1e-7);
        let found = search
            .max_states(rules.max_states)
            .cheapest_within(starts, successors, is_done, within)?;
        Ok(found.map(|(states, _)| states))
    }

    /// The state after a step, and what the step adds to the length plus the estimate.
    #[inline]
    fn step(&self, state: State, estimate: f64, way: Direction) -> Option<(State, Score)> {
        let (grid, rules, from) = (self.query.grid, self.rules, state.cell());
        let is_shut = |cell| {
            !self.locks.is_empty()
                && self.locks.get(&cell).is_some_and(|lock| lock.needs & !state.held != 0)
        };
        let to = Some(way.advance(from, 1)).filter(|&to| grid.contains(to) && !is_shut(to))?;
        let broken = Some(state.broken + u32::from(grid.is_wall(to)))
            .filter(|&count| count as usize <= rules.break_walls)?;
        let mut length = self.rounded(self.entry_cost(to));
        if way.is_diagonal() {
            let sides = [(from.0, to.1), (to.0, from.1)]
                .map(|side| u32::from(!grid.is_wall(side) && !is_shut(side)));
            if grid.corners().allow(sides[0], sides[1]) == 0 {
                return None;
            }
            length = self.rounded(length * self.diagonal);
        }
        let turns = state.heading.is_some_and(|last| last != way);
        length += if turns { self.turn_cost } else { 0.0 };
        let length = (length + (self.estimate(to) - estimate)).max(0.0);
        let next = State { heading: rules.counts_turns().then_some(way), broken, ..state };
        Some((
            self.arrive(next, to),
            Score { length, turns: u32::from(turns && rules.fewest_turns) },
        ))
    }

    #[inline]
    fn arrive(&self, mut state: State, cell: Cell) -> State {
        (state.row, state.col) = (cell.0 as u32, cell.1 as u32);
        while self.rules.via.get(state.waypoints as usize) == Some(&cell) {
            state.waypoints += 1;
        }
        if !self.locks.is_empty() {
            state.held |= self.locks.get(&cell).map_or(0, |lock| lock.gives);
        }
        state
    }

    /// A broken wall costs what the cell would if it were open.
    #[inline]
    fn entry_cost(&self, cell: Cell) -> f64 {
        self.query.grid.costs.get(self.query.grid.index(cell))
    }

    #[inline]
    fn rounded(&self, length: f64) -> f64 {
        if length as i64 as f64 == length {
            length
        } else {
            (length / self.quantum).round() * self.quantum
        }
    }

    #[inline]
    fn estimate(&self, cell: Cell) -> f64 {
        let Some(target) = self.target else { return 0.0 };
        let (rows, cols) = target.gap(Bounds { first: cell, last: cell });
        rows.abs_diff(cols) as i64 as f64 * self.least.0
            + rows.min(cols) as i64 as f64 * self.least.1
    }
}
