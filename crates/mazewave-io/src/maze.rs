use std::{fmt, sync::Arc};

use mazewave::{Algorithm, Cell, Corners, Generator, Grid, Keys, Moves};

use crate::{Error, Format, Frame, Notation, picture::Backdrop};

/// A grid with its ends, and what it takes to answer in the file's own terms.
///
/// ```
/// use mazewave_io::{Options, Query, parse};
///
/// let mut maze = parse("0 0 0\n1 1 0", &Options::default())?;
/// assert_eq!(maze.distance(&Query::default())?, Ok(3.0));
/// maze.goals = maze.given(&[(0.0, 2.0)])?;
/// assert_eq!(maze.distance(&Query::default())?, Ok(2.0));
/// # Ok::<(), mazewave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    /// The walls. They are shared, so that a maze is cheap to copy; edit them with [`Arc::make_mut`].
    pub grid: Arc<Grid>,
    /// Where a path may begin.
    pub starts: Ends,
    /// Where a path may end.
    pub goals: Ends,
    /// How the file's coordinates map to the grid's.
    pub frame: Frame,
    /// How the file spelled the maze.
    pub notation: Notation,
    /// The keys and doors, if the maze was read with them.
    pub keys: Option<Keys>,
    /// How a picture looked, to draw a path over.
    pub backdrop: Option<Arc<Backdrop>>,
    /// What was decided about the file, as pairs of a topic and a finding.
    pub notes: Vec<(String, String)>,
}

/// A maze without ends, spelled with `#` and `.`, or with numbers if it has costs.
impl<G: Into<Arc<Grid>>> From<G> for Maze {
    fn from(grid: G) -> Self {
        let grid = grid.into();
        let notation = if grid.has_costs() {
            Notation::costs(Format::Matrix)
        } else {
            Notation::new(Format::Letters, "#", ".")
        };
        let ends = Ends::unclear("a grid has none");
        Self::new(grid, (ends.clone(), ends), notation)
    }
}

impl Maze {
    pub(crate) fn new(
        grid: impl Into<Arc<Grid>>,
        (starts, goals): (Ends, Ends),
        notation: Notation,
    ) -> Self {
        let (frame, backdrop, notes) = (Frame::Cells, None, Vec::new());
        Self { grid: grid.into(), starts, goals, frame, notation, keys: None, backdrop, notes }
    }

    /// The maze that a generator makes. Among obstacles, its ends are marked `S` and `G`.
    pub fn generated(generator: &Generator) -> Result<Self, Error> {
        let (grid, (start, goal)) = (generator.grid()?, generator.ends());
        let mut notation = Notation::new(Format::Letters, "#", ".");
        let mut choice = Choice::Gap;
        if generator.algorithm == Algorithm::Obstacles {
            (choice, notation.exceptions) = (Choice::Marker, vec![(start, 'S'), (goal, 'G')]);
            notation.exceptions.dedup_by_key(|exception| exception.0);
        }
        let ends = |cell| Ends { cells: vec![cell], choice: choice.clone() };
        Ok(Self::new(grid, (ends(start), ends(goal)), notation))
    }

    /// The same maze with another rule for moving. Drawn walls allow no diagonals.
    pub fn with_moves(self, moves: Moves, corners: Corners) -> Result<Self, Error> {
        if self.frame == Frame::Rooms && (moves, corners) != Default::default() {
            let option = match moves {
                Moves::Four => format!("--corners {corners}"),
                _ => format!("--moves {moves}"),
            };
            let message = format!("{option} has no meaning between drawn walls");
            return Err(Error::input(message, "leave it out: steps there are four-way"));
        }
        Ok(Self {
            grid: Arc::unwrap_or_clone(self.grid).with_moves(moves, corners)?.into(),
            ..self
        })
    }

    /// The rows and columns that the file's users count.
    pub fn shape(&self) -> (usize, usize) {
        self.frame.to_file((self.grid.rows(), self.grid.cols()))
    }

    /// The grid's cell for a point that a user names: `(row, col)` or, in metres, `(x, y)`.
    /// A point outside the maze is an error.
    pub fn locate(&self, point: (f64, f64)) -> Result<Cell, Error> {
        let ((first, second), (rows, cols)) = (point, self.shape());
        let inside = |(row, col): (f64, f64)| {
            (0.0..rows as f64).contains(&row) && (0.0..cols as f64).contains(&col)
        };
        let invalid = |message| Err(mazewave::Error::Invalid(message).into());
        let (row, col) = match self.frame {
            Frame::Metres(map) if inside(map.cell(point)) => map.cell(point),
            Frame::Metres(map) => {
                let (from, to) = (map.point(rows as f64, 0.0), map.point(0.0, cols as f64));
                let swapped = inside(map.cell((second, first)));
                return invalid(format!(
                    "point ({first}, {second}) is outside the map, which runs from {from:?} to \
                     {to:?}{}",
                    if swapped { "; points are (x, y), so did you swap them?" } else { "" }
                ));
            }
            _ if first.fract() != 0.0 || second.fract() != 0.0 => {
                let hint = "; for x and y in metres, add --metres";
                let hint = if self.notation.format == Format::Ros { hint } else { "" };
                return invalid(format!(
                    "({first}, {second}) is no cell: rows and columns are whole numbers{hint}"
                ));
            }
            _ if inside(point) => point,
            _ if [first, second].iter().all(|index| (0.0..1e15).contains(index)) => {
                let cell = (first as usize, second as usize);
                return Err(mazewave::Error::Outside { cell, rows, cols }.into());
            }
            _ => {
                return invalid(format!(
                    "cell ({first}, {second}) is outside the grid of {rows} rows and {cols} \
                     columns, which count from 0"
                ));
            }
        };
        Ok(self.frame.to_grid((row as usize, col as usize)))
    }

    /// Ends that a user names, as [`Maze::locate`] takes them, to replace the starts or the goals.
    pub fn given(&self, points: &[(f64, f64)]) -> Result<Ends, Error> {
        let cells = points.iter().map(|&point| self.locate(point)).collect::<Result<_, _>>()?;
        Ok(Ends { cells, choice: Choice::Given })
    }

    /// The starts, or an error that asks for them if the file does not make them clear.
    pub(crate) fn clear_starts(&self) -> Result<&[Cell], Error> {
        self.starts.clear("start", &format!("name it with --from {}", self.point_form()))
    }

    pub(crate) fn clear_ends(&self) -> Result<(&[Cell], &[Cell]), Error> {
        if self.goals.choice == Choice::EveryKey {
            return Ok((self.clear_starts()?, &[]));
        }
        let point = self.point_form();
        if self.goals.cells.is_empty() {
            let help = format!("name the ends with --from {point} and --to {point}");
            self.starts.clear("start or goal", &help)?;
        }
        Ok((self.clear_starts()?, self.goals.clear("goal", &format!("name it with --to {point}"))?))
    }

    fn point_form(&self) -> String {
        self.frame.axes().join(",").to_uppercase()
    }
}

/// The starts or the goals of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends {
    /// The cells, in the grid's coordinates. Empty if the choice names none.
    pub cells: Vec<Cell>,
    /// How they were chosen.
    pub choice: Choice,
}

impl Ends {
    pub(crate) fn unclear(why: impl Into<String>) -> Self {
        Self { cells: Vec::new(), choice: Choice::Unclear(why.into()) }
    }

    /// A matrix runs from top left to bottom right.
    pub(crate) fn corners(grid: &Grid) -> (Self, Self) {
        let corner = |cell| Self { cells: vec![cell], choice: Choice::Corner };
        (corner((0, 0)), corner((grid.rows() - 1, grid.cols() - 1)))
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
    /// They are the middle of a round maze with one gap.
    Centre,
    /// There is no goal: the path ends once it has collected every key.
    EveryKey,
    /// The file does not say; the text tells what was found instead.
    Unclear(String),
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Given => "given",
            Self::Marker => "marked in the file",
            Self::Gap => "a gap in the outer wall",
            Self::Centre => "the centre of a round maze",
            Self::Corner => "a corner of the matrix",
            Self::EveryKey => "collect every key",
            Self::Unclear(why) => why,
        })
    }
}
