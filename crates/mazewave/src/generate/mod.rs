//! Random mazes, the same for a seed on every platform and release.

mod dice;
mod eller;
#[cfg(test)]
mod tests;
mod trees;

use crate::error::ensure;
use crate::names::names;
use crate::{Bitmap, Cell, Error, Grid, Stack, Watcher, memory, parallel};
use dice::Dice;
use eller::Eller;
use trees::{DOWN, RIGHT, Rooms};

/// How a [`Generator`] lays out its walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Long winding corridors with few branches.
    #[default]
    DepthFirst,
    /// Many short dead ends.
    Kruskal,
    /// Every possible maze equally likely.
    Wilson,
    /// Made row by row, in memory that grows only with the width.
    Eller,
    /// Open ground with walls scattered at random.
    Obstacles,
}

names!(Algorithm, "algorithm", DepthFirst: "depth-first", Kruskal: "kruskal", Wilson: "wilson", Eller: "eller", Obstacles: "obstacles");

/// A recipe for a random maze.
///
/// The size counts cells, walls included, so a corridor maze needs odd sides.
///
/// ```
/// use mazewave::{Algorithm, Generator};
///
/// let maze = Generator { algorithm: Algorithm::Wilson, seed: 7, ..Generator::new(21, 41) };
/// let (start, goal) = maze.ends();
/// assert!(maze.grid()?.path(start, goal)?.is_some());
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generator {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// How the walls are laid out.
    pub algorithm: Algorithm,
    /// Picks the maze.
    pub seed: u64,
    /// Picks among the seed's endless series of mazes, as for a stack of them.
    pub index: u64,
    /// The share of a corridor maze's closed doors to open, from 0 to 1. Each makes a loop.
    pub loops: f64,
    /// The share of cells that [`Algorithm::Obstacles`] walls, from 0 to 1: a quarter if `None`.
    pub density: Option<f64>,
}

impl Generator {
    /// A depth-first maze with seed 0 and no loops.
    pub fn new(rows: usize, cols: usize) -> Self {
        let algorithm = Algorithm::default();
        Self { rows, cols, algorithm, seed: 0, index: 0, loops: 0.0, density: None }
    }

    /// The start and the goal: gaps at the top left and bottom right or, among obstacles, those
    /// corners.
    pub fn ends(&self) -> (Cell, Cell) {
        let inset = usize::from(self.algorithm != Algorithm::Obstacles);
        ((0, inset), (self.rows.saturating_sub(1), self.cols.saturating_sub(1 + inset)))
    }

    /// The maze as a grid.
    pub fn grid(&self) -> Result<Grid, Error> {
        self.check()?;
        let (mut walls, mut row) = (Bitmap::new(self.rows, self.cols)?, 0);
        self.for_each_row(|words| {
            walls.row_mut(row).copy_from_slice(words);
            row += 1;
            Ok::<_, Error>(())
        })?;
        Grid::new(&walls)
    }

    /// The `count` mazes from [`Generator::index`] on, made on every core.
    pub fn stack(&self, count: usize, watcher: Option<Watcher>) -> Result<Stack, Error> {
        self.check()?;
        // Many small allocations would be granted one by one, until the system ran dry.
        memory::zeroed::<u64>(count, (self.rows + 40).saturating_mul(self.cols / 64 + 1))?;
        let mut grids = Vec::new();
        memory::reserve(&mut grids, count)?;
        grids.resize(count, None);
        parallel::for_each(&mut grids, 1, None, watcher, &|i, slot| {
            slot[0] = Some(Self { index: self.index.wrapping_add(i as u64), ..*self }.grid()?);
            Ok(())
        })?;
        Stack::new(grids.into_iter().flatten().collect())
    }

    /// Hands over the walls of each row in turn, packed as in a [`Bitmap`].
    ///
    /// With [`Algorithm::Eller`], the whole maze is never in memory.
    pub fn for_each_row<E: From<Error>>(
        &self,
        mut take: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let (rows, cols) = (self.rows / 2, self.cols / 2);
        let mut dice = Dice::new(self.seed, u128::from(self.index) * 2);
        let mut rooms;
        match self.algorithm {
            Algorithm::Obstacles => {
                let grid = self.scatter(&mut dice)?;
                return (0..self.rows)
                    .try_for_each(|row| take(&Vec::from_iter(grid.wall_words(row))));
            }
            Algorithm::Eller => {
                let (mut eller, mut mason) = (Eller::new(cols)?, Mason::new(self, take)?);
                return (0..rows)
                    .try_for_each(|row| mason.lay(row, eller.row(&mut dice, row + 1 == rows)));
            }
            Algorithm::DepthFirst => {
                rooms = Rooms::new(rows, cols)?;
                rooms.carve_depth_first(&mut dice);
            }
            Algorithm::Kruskal => {
                rooms = Rooms::new(rows, cols)?;
                rooms.carve_kruskal(&mut dice)?;
            }
            Algorithm::Wilson => {
                rooms = Rooms::new(rows, cols)?;
                rooms.carve_wilson(&mut dice);
            }
        }
        let mut mason = Mason::new(self, take)?;
        (0..rows).try_for_each(|row| mason.lay(row, rooms.row(row)))
    }

    /// Refuses a recipe that makes no maze, saying why.
    pub fn check(&self) -> Result<(), Error> {
        let Self { rows, cols, algorithm, loops, density, .. } = *self;
        Grid::check_shape(rows, cols)?;
        ensure!((0.0..=1.0).contains(&loops), "loops must be from 0 to 1, not {loops}");
        if let Some(density) = density {
            ensure!((0.0..=1.0).contains(&density), "density must be from 0 to 1, not {density}");
            ensure!(algorithm == Algorithm::Obstacles, "density is for obstacles, not {algorithm}");
        }
        if algorithm == Algorithm::Obstacles {
            ensure!(loops == 0.0, "loops are for corridor mazes, not obstacles");
        } else {
            let nearest = (rows.max(3) | 1, cols.max(3) | 1);
            ensure!(
                nearest == (rows, cols),
                "a corridor maze needs odd sides of 3 or more; the nearest to {rows}x{cols} is {}x{}",
                nearest.0,
                nearest.1
            );
        }
        Ok(())
    }

    /// Scatters walls, then clears a random staircase between the ends if they are cut off.
    fn scatter(&self, dice: &mut Dice) -> Result<Grid, Error> {
        let ((start, goal), density) = (self.ends(), self.density.unwrap_or(0.25));
        let is_wall = |cell| dice.chance(density) && cell != start && cell != goal;
        let mut walls = Bitmap::from_fn(self.rows, self.cols, is_wall)?;
        let grid = Grid::new(&walls)?;
        if grid.distance(start, goal)?.is_some() {
            return Ok(grid);
        }
        let mut cell = start;
        while cell != goal {
            let (down, right) = (goal.0 - cell.0, goal.1 - cell.1);
            cell = if dice.below(down + right) < down {
                (cell.0 + 1, cell.1)
            } else {
                (cell.0, cell.1 + 1)
            };
            walls.set(cell, false);
        }
        Grid::new(&walls)
    }
}

/// Turns rows of rooms into rows of walls, and adds the loops.
struct Mason<'a, F> {
    recipe: &'a Generator,
    /// Separate from the maze's own, so that loops leave the rest of it as it is.
    dice: Dice,
    line: Vec<u64>,
    take: F,
}

impl<'a, E, F: FnMut(&[u64]) -> Result<(), E>> Mason<'a, F> {
    fn new(recipe: &'a Generator, take: F) -> Result<Self, Error> {
        let dice = Dice::new(recipe.seed, u128::from(recipe.index) * 2 + 1);
        Ok(Self { recipe, dice, line: memory::zeroed(1, recipe.cols.div_ceil(64))?, take })
    }

    fn lay(&mut self, row: usize, doors: &[u8]) -> Result<(), E> {
        let (last, loops) = (doors.len() - 1, self.recipe.loops);
        let opens = |dice: &mut Dice, room: usize, door: u8| {
            u64::from((doors[room] & door != 0) | (loops > 0.0 && dice.chance(loops)))
        };
        if row == 0 {
            self.lay_line(|_, room| u64::from(room == 0))?;
        }
        self.lay_line(
            |dice, room| if room < last { 1 | opens(dice, room, RIGHT) << 1 } else { 1 },
        )?;
        if 2 * row + 3 == self.recipe.rows {
            self.lay_line(|_, room| u64::from(room == last))
        } else {
            self.lay_line(|dice, room| opens(dice, room, DOWN))
        }
    }

    /// Lays a line from two bits for each room: is its column open, and is the next?
    fn lay_line(&mut self, mut open: impl FnMut(&mut Dice, usize) -> u64) -> Result<(), E> {
        let (cols, mut carry) = (self.recipe.cols, 0);
        for (index, word) in self.line.iter_mut().enumerate() {
            let rooms = index * 32..(cols / 2).min(index * 32 + 32);
            let bits =
                rooms.fold(0, |bits, room| bits | open(&mut self.dice, room) << (room % 32 * 2));
            *word = !(bits << 1 | carry) & crate::bitmap::low_bits(cols - index * 64);
            carry = bits >> 63;
        }
        (self.take)(&self.line)
    }
}
