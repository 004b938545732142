//! Reading mazes from pictures.

mod drawing;
mod files;
mod mazes;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use mazewave_io::{Maze, Options, read};

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn open(file: &[u8]) -> Maze {
    read(file, &Options::default()).unwrap()
}
