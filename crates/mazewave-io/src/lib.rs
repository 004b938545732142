//! Reads mazes and grid maps from files, and draws their solutions.
//!
//! [`read_path`], [`read()`] and [`parse`] make a [`Maze`]: a grid with its ends. The content
//! decides the format. [`draw`] writes mazes, paths and fields back out.
//!
//! ```
//! use mazewave_io::{Options, Query, draw, parse};
//!
//! let maze = parse("S#G\n...", &Options::default())?;
//! let solution = maze.solve(&Query::default())?;
//! let mut text = Vec::new();
//! draw::maze(&mut text, &maze, solution.as_ref().ok())?;
//! assert_eq!(text, b"S#G\n***\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
pub mod draw;
mod error;
mod frame;
mod maze;
mod notation;
mod options;
pub mod picture;
mod query;
mod read;
pub mod save;

pub use batch::{Answers, Pair, Pairs};
pub use error::{Error, Place, Problem};
pub use frame::{Frame, Placement, Point};
pub use maze::{Choice, Ends, Maze};
pub use notation::{Drawing, Notation};
pub use options::{Format, Options, Unknown};
pub use query::{NoPath, Query, Solution};
pub use read::{parse, read, read_path};
