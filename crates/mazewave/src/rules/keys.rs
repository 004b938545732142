//! Keys and doors, searched between points of interest rather than cell by cell.

use crate::error::ensure;
use crate::kernel::{self, Query};
use crate::search::Search;
use crate::{Cell, Error, Grid, Path, memory};

/// The keys that lie in a maze, and its doors. Both are open cells of the grid.
///
/// A door can be entered once any key with its letter has been stepped on.
///
/// ```
/// use mazewave::{Grid, Keys};
///
/// // a.S.A.G
/// let keys = Keys { keys: vec![((0, 0), 'a')], doors: vec![((0, 4), 'a')] };
/// let grid = Grid::from_fn(1, 7, |_| false)?;
/// let path = grid.solver().keys(&keys).path((0, 2), (0, 6))?.unwrap();
/// assert_eq!(path.direction_text(), "LLRRRRRR");
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// Each key's cell and letter, from `a` to `z`.
    pub keys: Vec<(Cell, char)>,
    /// Each door's cell, and the letter of the key that opens it.
    pub doors: Vec<(Cell, char)>,
}

/// What a cell gives and needs, as a bit for each letter.
#[derive(Clone, Copy, Default)]
pub(super) struct Lock {
    pub gives: u32,
    pub needs: u32,
}

fn bit(letter: char) -> u32 {
    1 << (letter as u8 - b'a')
}

impl Keys {
    /// Each point of interest takes a field of its own, which pays only while they are few.
    const MOST_POINTS: usize = 256;

    pub(super) fn check(&self, grid: &Grid) -> Result<(), Error> {
        for &(cell, letter) in self.keys.iter().chain(&self.doors) {
            grid.check(cell)?;
            ensure!(letter.is_ascii_lowercase(), "keys and doors are named a to z, not {letter:?}");
            ensure!(!grid.is_wall(cell), "the key or door {letter} at {cell:?} is on a wall");
        }
        Ok(())
    }

    pub(super) fn all(&self) -> u32 {
        self.keys.iter().fold(0, |all, &(_, letter)| all | bit(letter))
    }

    pub(super) fn locks(&self) -> foldhash::HashMap<Cell, Lock> {
        let mut locks = foldhash::HashMap::<Cell, Lock>::default();
        self.keys
            .iter()
            .for_each(|&(cell, letter)| locks.entry(cell).or_default().gives |= bit(letter));
        self.doors
            .iter()
            .for_each(|&(cell, letter)| locks.entry(cell).or_default().needs |= bit(letter));
        locks
    }

    /// Not with diagonals, for then a shut door also changes the corners beside it.
    pub(super) fn has_shortcut(&self, query: &Query) -> bool {
        let points = self.keys.len() + self.doors.len() + query.starts.len() + query.goals.len();
        !query.grid.has_diagonals() && points <= Self::MOST_POINTS
    }

    pub(super) fn path(&self, query: &Query, max_states: usize) -> Result<Option<Path>, Error> {
        let mut map = Points::new(query, self)?;
        let starts = query.starts.iter().map(|&start| map.number(start));
        let starts = starts.map(|start| ((start, map.locks[start].gives), 0.0));
        let errands = |&(from, held): &(usize, u32), moves: &mut Vec<_>| {
            let routes = map.routes(from, held).into_iter().enumerate();
            let worthwhile =
                routes.filter(|&(to, route)| route.0.is_finite() && map.ends_errand(to, held));
            moves.extend(
                worthwhile.map(|(to, (length, _))| ((to, held | map.locks[to].gives), length)),
            );
        };
        let all = self.all();
        let is_done = |&(at, held): &(usize, u32)| {
            if query.goals.is_empty() { held == all } else { map.is_goal[at] }
        };
        let search = Search::new().max_states(max_states);
        let Some((states, _)) =
            search.cheapest_within(starts, errands, is_done, |length| length <= query.limit)?
        else {
            return Ok(None);
        };

        let mut path = Path::from_runs(map.cells[states[0].0], [], 0.0);
        for errand in states.windows(2) {
            let ((from, held), (to, _)) = (errand[0], errand[1]);
            let routes = map.routes(from, held);
            let stops = Vec::from_iter(std::iter::successors(Some(to), |&at| {
                (at != from).then(|| routes[at].1)
            }));
            for hop in stops.windows(2).rev() {
                path = path.then(&map.hop(query, hop[1], hop[0])?)?;
            }
        }
        Ok(Some(path))
    }
}

/// The starts, goals, keys and doors, and the ways between them that pass no other.
struct Points {
    cells: Vec<Cell>,
    locks: Vec<Lock>,
    is_goal: Vec<bool>,
    hops: Vec<Vec<(usize, f64)>>,
    /// The grid with a wall on every point.
    between: Grid,
}

impl Points {
    fn new(query: &Query, keys: &Keys) -> Result<Self, Error> {
        let (locks, grid) = (keys.locks(), query.grid);
        let mut cells =
            Vec::from_iter(locks.keys().chain(query.starts).chain(query.goals).copied());
        cells.sort_unstable();
        cells.dedup();
        let mut between = grid.clone();
        cells.iter().try_for_each(|&cell| between.set_wall(cell, true))?;
        let (mut hops, mut field) = (Vec::new(), memory::zeroed::<f64>(grid.rows(), grid.cols())?);
        for &from in &cells {
            between.set_wall(from, false)?;
            between.solver().distance_field_into(from, &mut field)?;
            between.set_wall(from, true)?;
            let length = |&to: &Cell| {
                let beside = crate::Moves::Four.directions().iter().map(|way| way.advance(to, 1));
                let beside =
                    beside.filter(|&cell| grid.contains(cell)).map(|cell| field[grid.index(cell)]);
                beside.fold(f64::INFINITY, f64::min) + grid.cost(to)
            };
            hops.push(Vec::from_iter(
                cells.iter().map(length).enumerate().filter(|hop| hop.1.is_finite()),
            ));
        }
        let locks = cells.iter().map(|cell| locks.get(cell).copied().unwrap_or_default()).collect();
        let is_goal = cells.iter().map(|cell| query.goals.contains(cell)).collect();
        Ok(Self { cells, locks, is_goal, hops, between })
    }

    fn number(&self, cell: Cell) -> usize {
        self.cells.partition_point(|&other| other < cell)
    }

    fn ends_errand(&self, point: usize, held: u32) -> bool {
        self.is_goal[point] || self.locks[point].gives & !held != 0
    }

    /// Each point's distance and the point before it, going no farther than a new key or a goal.
    fn routes(&self, from: usize, held: u32) -> Vec<(f64, usize)> {
        let mut routes = vec![(f64::INFINITY, from); self.cells.len()];
        routes[from].0 = 0.0;
        // The graph is so small that correcting labels beats keeping them in order.
        let mut waiting = std::collections::VecDeque::from([from]);
        while let Some(at) = waiting.pop_front() {
            for &(to, length) in &self.hops[at] {
                let length = routes[at].0 + length;
                if length < routes[to].0 && self.locks[to].needs & !held == 0 {
                    routes[to] = (length, at);
                    if !self.ends_errand(to, held) && !waiting.contains(&to) {
                        waiting.push_back(to);
                    }
                }
            }
        }
        routes
    }

    fn hop(&mut self, query: &Query, from: usize, to: usize) -> Result<Path, Error> {
        let ends = [self.cells[from], self.cells[to]];
        ends.iter().try_for_each(|&cell| self.between.set_wall(cell, false))?;
        let (grid, (starts, goals)) = (&self.between, ends.split_at(1));
        let path = kernel::path(&Query { grid, starts, goals, limit: f64::INFINITY, ..*query })?;
        ends.iter().try_for_each(|&cell| self.between.set_wall(cell, true))?;
        Ok(path.expect("a field found this hop"))
    }
}
