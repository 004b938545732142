//! Reads mazes and grid maps from files, and draws their solutions.
//!
//! [`read_path`], [`read()`] and [`parse`] make a [`Maze`]: a grid with its ends. The content
//! decides the format. [`draw`] writes mazes, paths and fields back out.
//!
//! ```
//! use mazewave_io::{Options, draw, parse};
//!
//! let maze = parse("S#G\n...", &Options::default())?;
//! let solution = maze.solve()?;
//! let mut text = Vec::new();
//! draw::maze(&mut text, &maze, solution.as_ref().ok())?;
//! assert_eq!(text, b"S#G\n***\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod draw;
mod error;
mod maze;
mod notation;
mod options;
pub mod picture;
mod read;

pub use error::{Error, Place, Problem};
pub use maze::{Choice, Ends, Frame, Maze, NoPath, Solution};
pub use notation::Notation;
pub use options::{Format, Options};
pub use read::{parse, read, read_path};
