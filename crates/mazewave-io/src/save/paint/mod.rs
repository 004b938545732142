//! What every picture is made with: cells laid out as pixels, and round strokes over them.

mod canvas;
mod colour;
mod digits;
mod keys;
mod layout;
mod route;
mod scene;

pub use canvas::{Canvas, Point, Stroke};
pub use colour::{BREACH, Colour, GLOW, GOAL, KEYS, OPEN, PATH, SOFT_WALL, START, WALL};
pub use colour::{average, ground, is_dense, mix, two_tone};
pub use digits::{text, text_width};
pub use layout::Layout;
pub use scene::{Scene, is_centred, marked_ends, marks};
