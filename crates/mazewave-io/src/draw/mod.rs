//! Mazes, paths and fields as text. Everything is written as it is made, so pass a buffered writer.

mod field;
mod report;
mod text;

pub use field::{field, values};
pub use report::{cells, directions, info, json, points};
pub use text::{coloured_maze, maze, width};
