//! Many questions about one maze, and the table of their answers.

use std::io::{self, Write};

use mazewave::{Corners, Moves, Solver, Watcher};

use crate::{Error, Frame, Maze, Place, Query, read::column_names};

/// The starts and goals of a batch.
///
/// ```
/// use mazewave_io::{Options, Pairs, Query, parse};
///
/// let maze = parse("0 0 0\n1 1 0", &Options::default())?;
/// let pairs = Pairs::read("0,0,1,2\n0,0,1,0".as_bytes(), false)?;
/// let answers = maze.distances(&pairs, &Query::default(), None)?;
/// assert_eq!(answers.lengths, [3.0, f64::INFINITY]);
/// # Ok::<(), mazewave_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs {
    /// The pairs, in the file's order.
    pub pairs: Vec<Pair>,
    /// The rows and columns of the map that a scenario file was made for; `None` for a table.
    pub map_shape: Option<(usize, usize)>,
}

/// One query of a batch. Its points are as [`Maze::locate`] takes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where the path begins.
    pub start: (f64, f64),
    /// Where the path ends.
    pub goal: (f64, f64),
    /// The length that a scenario file gives.
    pub published: Option<f64>,
}

/// The answers to a batch, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    /// Each length in the file's units: infinity where there is no path.
    pub lengths: Vec<f64>,
    /// With [`Query::closest`], whether each path ends on its goal.
    pub reached: Option<Vec<bool>>,
}

impl Pair {
    /// Whether a length differs from the published one by more than its rounding.
    pub fn contradicts(&self, length: f64) -> bool {
        self.published.is_some_and(|published| {
            // Some scenario files write 0 for a pair without a path.
            let is_cut_off = published == 0.0 && self.start != self.goal;
            let is_close = (length - published).abs() <= 0.006 + 1e-5 * published;
            !(is_close || is_cut_off && length.is_infinite())
        })
    }
}

impl Pairs {
    /// Whether these come with published lengths, and a question follows the rules behind them.
    pub fn can_be_checked(&self, maze: &Maze, query: &Query) -> bool {
        let grid = &maze.grid;
        self.map_shape.is_some()
            && (grid.moves(), grid.corners()) == (Moves::Octile, Corners::Block)
            && !grid.has_costs()
            && maze.keys.is_none()
            && *query == Query::default()
    }

    /// Writes the pairs and their answers as CSV.
    pub fn write(&self, out: &mut dyn Write, maze: &Maze, answers: &Answers) -> io::Result<()> {
        let names = column_names(matches!(maze.frame, Frame::Metres(_))).join(",");
        writeln!(out, "{names},length{}", if answers.reached.is_some() { ",reached" } else { "" })?;
        for (index, (pair, &length)) in self.pairs.iter().zip(&answers.lengths).enumerate() {
            let (start, goal) = (pair.start, pair.goal);
            let [a, b, c, d, length] = [start.0, start.1, goal.0, goal.1, length].map(Number);
            write!(out, "{a},{b},{c},{d},{length}")?;
            match &answers.reached {
                Some(reached) => writeln!(out, ",{}", reached[index])?,
                None => writeln!(out)?,
            }
        }
        Ok(())
    }
}

/// Prints as a float does, but whole numbers several times as fast.
struct Number(f64);

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whole = self.0 as i32;
        if f64::from(whole) == self.0 { whole.fmt(f) } else { self.0.fmt(f) }
    }
}

impl Maze {
    /// The distance of each pair, found on every core. `watcher` hears how many are done.
    /// The grid is [prepared](mazewave::Grid::prepare) first, if that pays.
    /// A pair that cannot be asked is an error that names its line.
    pub fn distances(
        &self,
        pairs: &Pairs,
        query: &Query,
        watcher: Option<Watcher>,
    ) -> Result<Answers, Error> {
        let (rows, cols) = self.shape();
        if let Some((height, width)) = pairs.map_shape.filter(|&shape| shape != (rows, cols)) {
            let message = format!(
                "the scenarios are for a map {width} wide and {height} high, but this one is \
                 {cols} wide and {rows} high"
            );
            return Err(Error::input(message, "use the map that they were made for"));
        }
        let on_line = |line, error: Error| {
            Error::input(error.to_string(), "correct the row").at(Place::new(line, 1))
        };
        let ends = pairs.pairs.iter().map(|pair| {
            let locate = |point| self.locate(point).map_err(|error| on_line(pair.line, error));
            Ok((locate(pair.start)?, locate(pair.goal)?))
        });
        let (starts, goals): (Vec<_>, Vec<_>) = ends.collect::<Result<_, Error>>()?;
        let grid = self.grid_for(query)?;
        if !self.is_puzzle(query) && grid.prepare_pays(starts.len()) {
            grid.prepare()?;
        }
        let answer = |solver: Solver| {
            let solver = watcher.map_or(solver, |watcher| solver.watch(watcher));
            if !query.closest {
                return Ok((solver.distances(&starts, &goals)?, None));
            }
            let paths = solver.paths(&starts, &goals)?.into_iter();
            let (lengths, reached) = paths
                .map(|path| path.map_or((f64::INFINITY, false), |p| (p.length(), p.reached())))
                .unzip();
            Ok((lengths, Some(reached)))
        };
        let (mut lengths, reached) =
            self.ask(&grid, query, answer)?.map_err(|error| match error {
                // An option that is wrong for one pair is wrong for all.
                mazewave::Error::InBatch { cause, .. }
                    if matches!(*cause, mazewave::Error::Invalid(_)) =>
                {
                    Error::Grid(*cause)
                }
                mazewave::Error::InBatch { index, cause } => {
                    on_line(pairs.pairs[index].line, Error::Grid(*cause))
                }
                error => error.into(),
            })?;
        lengths.iter_mut().for_each(|length| *length = self.frame.length(*length));
        Ok(Answers { lengths, reached })
    }
}
