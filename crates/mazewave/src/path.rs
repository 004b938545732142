use std::{fmt, iter};

use crate::field::check_fits;
use crate::{Cell, Direction, Error};

/// A route through a grid, kept as its start and its straight runs. Cells are made on demand.
///
/// ```
/// use mazewave::{Direction, Grid};
///
/// let grid = Grid::from_fn(2, 3, |cell| cell == (1, 0) || cell == (1, 1))?;
/// let path = grid.path((0, 0), (1, 2))?.unwrap();
/// assert!(path.cells().eq([(0, 0), (0, 1), (0, 2), (1, 2)]));
/// assert!(path.runs().eq([(Direction::Right, 2), (Direction::Down, 1)]));
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone)]
pub struct Path {
    start: Cell,
    length: f64,
    reached: bool,
    trail: Trail,
}

impl Path {
    /// The path that follows `runs`, each a direction and a number of steps, from `start`.
    pub fn from_runs(
        start: Cell,
        runs: impl IntoIterator<Item = (Direction, usize)>,
        length: f64,
    ) -> Self {
        let mut trail = Trail::default();
        runs.into_iter().for_each(|(direction, steps)| trail.run(direction, steps));
        Self::new(start, trail, length)
    }

    pub(crate) fn new(start: Cell, trail: Trail, length: f64) -> Self {
        Self { start, length, reached: true, trail }
    }

    /// This path, and then one that starts where it ends.
    pub(crate) fn then(mut self, next: &Self) -> Result<Self, Error> {
        self.trail.0.extend_from_slice(&next.trail.0);
        self.length += next.length;
        check_fits::<f64>(self.length).map(|()| self)
    }

    /// The same path, marked as ending on a goal or short of one.
    #[must_use]
    pub fn with_reached(self, reached: bool) -> Self {
        Self { reached, ..self }
    }

    /// Whether the path ends on a goal. Only [`closest`](crate::Solver::closest) ones may not.
    pub fn reached(&self) -> bool {
        self.reached
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn goal(&self) -> Cell {
        self.trail.pieces().fold(self.start, |cell, (way, steps)| way.advance(cell, steps))
    }

    /// What the steps add up to.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The number of steps: one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.trail.pieces().map(|(_, steps)| steps).sum()
    }

    /// The straight stretches, each a direction and a number of steps.
    pub fn runs(&self) -> impl Iterator<Item = (Direction, usize)> {
        let mut pieces = self.trail.pieces().peekable();
        iter::from_fn(move || {
            let (direction, mut steps) = pieces.next()?;
            while let Some((_, more)) = pieces.next_if(|piece| piece.0 == direction) {
                steps += more;
            }
            Some((direction, steps))
        })
    }

    /// The direction of each step.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.trail.pieces().flat_map(|(direction, steps)| iter::repeat_n(direction, steps))
    }

    /// The directions as letters: `RDDL`, or `R DR D` if any step is diagonal.
    pub fn direction_text(&self) -> String {
        let spaced = self.trail.pieces().any(|(direction, _)| direction.is_diagonal());
        let mut text = String::new();
        for direction in self.directions() {
            if spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(direction.letters());
        }
        text
    }

    /// Every cell, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut cell = self.start;
        iter::once(cell).chain(self.directions().map(move |direction| {
            cell = direction.advance(cell, 1);
            cell
        }))
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.length, self.reached) == (other.start, other.length, other.reached)
            && self.runs().eq(other.runs())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path")
            .field("start", &self.start)
            .field("length", &self.length)
            .field("reached", &self.reached)
            .field("runs", &self.runs().collect::<Vec<_>>())
            .finish()
    }
}

/// The two runs from one cell to another across open ground: diagonal, or else vertical, first.
#[inline(always)]
pub(crate) fn leg(from: Cell, to: Cell, octile: bool) -> [(Direction, usize); 2] {
    let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let (first, steps, rest) = if octile {
        (Direction::toward(from, to), rows.min(cols), rows.abs_diff(cols))
    } else {
        (Direction::toward(from, (to.0, from.1)), rows, cols)
    };
    [(first, steps), (Direction::toward(first.advance(from, steps), to), rest)]
}

/// A sequence of steps. Each byte is a piece: three bits of direction under five of extra steps.
#[derive(Clone, Default)]
pub(crate) struct Trail(Vec<u8>);

impl Trail {
    const LONGEST_PIECE: usize = 32;

    /// An empty trail with room for a path of `steps`, unless that is very long.
    pub fn expecting(steps: usize) -> Self {
        Self(Vec::with_capacity(steps.min(1 << 12)))
    }

    /// A trail of single steps, each given by its direction's number.
    pub fn of_codes(codes: Vec<u8>) -> Self {
        Self(codes)
    }

    /// Adds one step, without a branch: the turns of a maze cannot be predicted.
    #[inline]
    pub fn step(&mut self, direction: Direction) {
        let last = self.0.last().copied().unwrap_or(u8::MAX);
        let extends = (last % 8 == direction as u8) & (last < 0xF8);
        self.0.truncate(self.0.len() - usize::from(extends));
        self.0.push(std::hint::select_unpredictable(
            extends,
            last.wrapping_add(8),
            direction as u8,
        ));
    }

    #[inline]
    pub fn run(&mut self, direction: Direction, steps: usize) {
        self.0.extend(Self::pieces_of(direction, steps));
    }

    #[inline]
    pub fn pieces_of(direction: Direction, steps: usize) -> impl Iterator<Item = u8> {
        let piece = move |done: usize| {
            ((steps - done).min(Self::LONGEST_PIECE) as u8 - 1) << 3 | direction as u8
        };
        (0..steps.div_ceil(Self::LONGEST_PIECE))
            .map(move |index| piece(index * Self::LONGEST_PIECE))
    }

    /// Adds the first `count` of some pieces.
    #[inline]
    pub fn extend(&mut self, pieces: [u8; 8], count: usize) {
        let len = self.0.len();
        self.0.extend_from_slice(&pieces);
        self.0.truncate(len + count);
    }

    /// Turns the trail into the way back.
    pub fn reverse(&mut self) {
        self.0.reverse();
        self.0.iter_mut().for_each(|piece| *piece ^= 1);
    }

    fn pieces(&self) -> impl Iterator<Item = (Direction, usize)> {
        self.0.iter().map(|&piece| (Direction::from_code(piece.into()), usize::from(piece / 8) + 1))
    }
}
