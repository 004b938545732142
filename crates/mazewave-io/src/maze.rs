use std::fmt;

use mazewave::{Cell, Grid, Path};

use crate::{Error, Format, Notation};

/// A grid with its ends, and what it takes to answer in the file's own terms.
///
/// ```
/// use mazewave_io::{Options, parse};
///
/// let mut maze = parse("0 0 0\n1 1 0", &Options::default())?;
/// assert_eq!(maze.distance()?, Ok(3.0));
/// maze.goals = maze.given(&[(0, 2)])?;
/// assert_eq!(maze.distance()?, Ok(2.0));
/// # Ok::<(), mazewave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    /// The walls.
    pub grid: Grid,
    /// Where a path may begin.
    pub starts: Ends,
    /// Where a path may end.
    pub goals: Ends,
    /// How the file's coordinates map to the grid's.
    pub frame: Frame,
    /// How the file spelled the maze.
    pub notation: Notation,
}

/// A shortest path, or why there is none. Both are answers.
pub type Solution = Result<Path, NoPath>;

impl Maze {
    /// Ends that a user names in the file's coordinates, to replace the starts or the goals.
    /// A cell outside the grid is an error.
    pub fn given(&self, cells: &[Cell]) -> Result<Ends, Error> {
        let cells: Vec<_> = cells.iter().map(|&cell| self.frame.to_grid(cell)).collect();
        cells.iter().try_for_each(|&cell| self.grid.check(cell))?;
        Ok(Ends { cells, choice: Choice::Given })
    }

    /// The starts, or an error that asks for them if the file does not make them clear.
    pub fn clear_starts(&self) -> Result<&[Cell], Error> {
        self.starts.clear("start", "name it with --from ROW,COL")
    }

    /// A shortest path between the nearest start and goal. Unclear ends are an error.
    pub fn solve(&self) -> Result<Solution, Error> {
        let (starts, goals) = self.clear_ends()?;
        Ok(self.grid.path(starts, goals)?.ok_or_else(|| self.why_no_path()))
    }

    /// The length of the path that [`Maze::solve`] finds, without building it.
    pub fn distance(&self) -> Result<Result<f64, NoPath>, Error> {
        let (starts, goals) = self.clear_ends()?;
        Ok(self.grid.distance(starts, goals)?.ok_or_else(|| self.why_no_path()))
    }

    fn clear_ends(&self) -> Result<(&[Cell], &[Cell]), Error> {
        if self.goals.cells.is_empty() {
            let help = "name the ends with --from ROW,COL and --to ROW,COL";
            self.starts.clear("start or goal", help)?;
        }
        Ok((self.clear_starts()?, self.goals.clear("goal", "name it with --to ROW,COL")?))
    }

    fn why_no_path(&self) -> NoPath {
        let sealed = |ends: &Ends| ends.cells.iter().all(|&cell| self.grid.is_wall(cell));
        let corners = [&self.starts, &self.goals].iter().all(|ends| ends.choice == Choice::Corner);
        let walls_are_ones = self.notation.format == Format::Matrix && self.notation.walls == "1";
        match (sealed(&self.starts), sealed(&self.goals)) {
            (true, true) if corners && walls_are_ones => NoPath::CornersAreOnes,
            (true, true) => NoPath::BothOnWalls,
            (true, false) => NoPath::StartOnWall,
            (false, true) => NoPath::GoalOnWall,
            (false, false) => NoPath::CutOff,
        }
    }
}

/// The starts or the goals of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends {
    /// The cells, in the grid's coordinates. Empty if the choice is [`Choice::Unclear`].
    pub cells: Vec<Cell>,
    /// How they were chosen.
    pub choice: Choice,
}

impl Ends {
    pub(crate) fn unclear(why: impl Into<String>) -> Self {
        Self { cells: Vec::new(), choice: Choice::Unclear(why.into()) }
    }

    fn clear(&self, role: &str, help: &str) -> Result<&[Cell], Error> {
        if self.cells.is_empty() {
            return Err(Error::input(format!("no clear {role}: {}", self.choice), help));
        }
        Ok(&self.cells)
    }
}

/// How a maze's starts or goals were chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The user named them.
    Given,
    /// The file marks them.
    Marker,
    /// They are a gap in the outer wall.
    Gap,
    /// A matrix runs from top left to bottom right.
    Corner,
    /// The file does not say; the text tells what was found instead.
    Unclear(String),
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Given => "given",
            Self::Marker => "marked in the file",
            Self::Gap => "a gap in the outer wall",
            Self::Corner => "a corner of the matrix",
            Self::Unclear(why) => why,
        })
    }
}

/// Maps the coordinates and lengths that users of a file see to the grid's, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Frame {
    /// The file's cells are the grid's.
    #[default]
    Cells,
}

impl Frame {
    /// The grid's cell for a cell of the file.
    pub fn to_grid(self, cell: Cell) -> Cell {
        match self {
            Self::Cells => cell,
        }
    }

    /// The file's cell for a cell of the grid.
    pub fn to_file(self, cell: Cell) -> Cell {
        match self {
            Self::Cells => cell,
        }
    }

    /// A length on the grid, in the file's units.
    pub fn length(self, length: f64) -> f64 {
        match self {
            Self::Cells => length,
        }
    }
}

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
    /// The ends are open, but not connected.
    #[error("walls cut the goal off from the start")]
    CutOff,
}
