//! Exact shortest paths in mazes and grid maps.
//!
//! Build a [`Grid`], then ask it for a [`Path`], a distance, or the [`Field`] of distances to
//! every cell. Every answer is a shortest one, and the search is chosen for you.
//!
//! ```
//! use mazewave::Grid;
//!
//! let rows = ["..#.",
//!             "#.#.",
//!             "...."];
//! let grid = Grid::from_fn(3, 4, |(row, col)| rows[row].as_bytes()[col] == b'#')?;
//!
//! let path = grid.path((0, 0), (0, 3))?.expect("the corners are connected");
//! assert_eq!(path.length(), 7.0);
//! assert_eq!(path.direction_text(), "RDDRRUU");
//!
//! let field = grid.distance_field::<u32>((0, 0))?;
//! assert_eq!(field.get((2, 0)), Some(4));
//! # Ok::<(), mazewave::Error>(())
//! ```
//!
//! A [`Solver`] adds options and rules, a [`Stack`] holds many small mazes, a [`Generator`] makes
//! them, and [`search`] finds the fewest moves in any other state space.
//!
//! A cell is `(row, col)`, counted from 0 at the top left. "No path" is `Ok(None)`; an [`Error`]
//! means that the question was wrong, or its answer too large.

mod bitmap;
mod cell;
mod error;
mod field;
mod flow;
mod generate;
mod grid;
mod kernel;
mod length;
mod memory;
mod movement;
mod names;
mod parallel;
mod partition;
mod path;
mod prepared;
mod rules;
pub mod search;
mod solver;
mod stack;
#[cfg(test)]
mod testing;

pub use bitmap::Bitmap;
pub use cell::{Cell, Cells};
pub use error::Error;
pub use field::{Distance, Field};
pub use flow::FlowField;
pub use generate::{Algorithm, Generator};
pub use grid::Grid;
#[doc(hidden)]
pub use kernel::Kernel;
pub use movement::{Corners, Direction, Moves};
pub use path::Path;
pub use rules::Keys;
pub use solver::{Solver, Watcher};
pub use stack::Stack;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
