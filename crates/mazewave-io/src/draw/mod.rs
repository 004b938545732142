//! Mazes, paths and fields as text. Everything is written as it is made, so pass a buffered writer.

mod report;
mod text;

pub use report::{cells, info, json};
pub use text::{coloured_maze, field, maze};
