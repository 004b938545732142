//! Bare walls, at a character, a byte or a bit a cell. Only one row is held at a time.

use std::io::{self, Write};

use mazewave::{Algorithm, Bitmap, Cell, Generator, Grid};

use super::png::{self, Pixels};
use super::tables::npy_header;
use crate::Error;

/// Where rows of walls come from.
#[derive(Clone, Copy)]
pub enum Walls<'a> {
    Grid(&'a Grid),
    Ink(&'a Bitmap),
    Generated(&'a Generator),
}

impl Walls<'_> {
    pub fn shape(self) -> (usize, usize) {
        match self {
            Self::Grid(grid) => (grid.rows(), grid.cols()),
            Self::Ink(ink) => (ink.rows(), ink.cols()),
            Self::Generated(generator) => (generator.rows, generator.cols),
        }
    }

    /// Hands over each row's number and its walls, packed as in a [`Bitmap`].
    pub fn for_each_row(
        self,
        mut take: impl FnMut(usize, &[u64]) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut rows = 0..self.shape().0;
        match self {
            Self::Grid(grid) => {
                Ok(rows.try_for_each(|row| take(row, &Vec::from_iter(grid.wall_words(row))))?)
            }
            Self::Ink(ink) => Ok(rows.try_for_each(|row| take(row, ink.row(row)))?),
            Self::Generated(generator) => {
                generator.for_each_row(|words| Ok(take(rows.next().unwrap_or_default(), words)?))
            }
        }
    }

    /// `#` and `.`, with `S` and `G` where no gaps show the ends.
    pub fn text(self, out: &mut dyn Write) -> Result<(), Error> {
        let marks = self.markers().map(|(start, goal)| [(goal, b'G'), (start, b'S')]);
        self.bytes(out, *b".#", marks.as_slice().as_flattened(), b"\n")
    }

    /// An array of `uint8`, with 1 at walls.
    pub fn npy(self, out: &mut dyn Write) -> Result<(), Error> {
        npy_header(out, "|u1", self.shape())?;
        self.bytes(out, [0, 1], &[], b"")
    }

    pub fn pbm(self, out: &mut dyn Write) -> Result<(), Error> {
        let (rows, cols) = self.shape();
        write!(out, "P4\n{cols} {rows}\n")?;
        self.bits(out, 0)
    }

    /// Black and white, with a green and a red pixel where no gaps show the ends.
    pub fn png(self, out: &mut dyn Write) -> Result<(), Error> {
        let Some((start, goal)) = self.markers() else {
            return png::stream(out, self.shape(), Pixels::Bits, |png| self.bits(png, u64::MAX));
        };
        let palette = Pixels::Pairs([[255; 3], [0; 3], [0, 255, 0], [255, 0, 0]]);
        let mut bytes = Vec::new();
        png::stream(out, self.shape(), palette, |png| {
            self.for_each_row(|row, words| {
                let bit =
                    |end: Cell, at| u64::from((end.0, end.1 / 64) == (row, at)) << (end.1 % 64);
                let pair = |(at, word)| (word | bit(goal, at), bit(start, at) | bit(goal, at));
                png::pack_pairs(&mut bytes, self.shape().1, words.iter().enumerate().map(pair));
                png.write_all(&bytes)
            })
        })
    }

    /// The start and the goal, if they must be marked to be found again.
    pub fn markers(self) -> Option<(Cell, Cell)> {
        match self {
            Self::Generated(open) if open.algorithm == Algorithm::Obstacles => Some(open.ends()),
            _ => None,
        }
    }

    /// Writes a byte a cell: one of `symbols`, for open and for wall, unless `marks` has another.
    fn bytes(
        self,
        out: &mut dyn Write,
        symbols: [u8; 2],
        marks: &[(Cell, u8)],
        ending: &[u8],
    ) -> Result<(), Error> {
        let spell = |byte: usize| std::array::from_fn(|bit| symbols[byte >> bit & 1]);
        let spellings: [[u8; 8]; 256] = std::array::from_fn(spell);
        let mut line = Vec::new();
        self.for_each_row(|row, words| {
            line.clear();
            for word in words {
                let cells = word.to_le_bytes().map(|byte| spellings[usize::from(byte)]);
                line.extend_from_slice(cells.as_flattened());
            }
            line.truncate(self.shape().1);
            for &((_, col), mark) in marks.iter().filter(|(cell, _)| cell.0 == row) {
                line[col] = mark;
            }
            line.extend_from_slice(ending);
            out.write_all(&line)
        })
    }

    /// Writes a bit a cell, highest first, with the bits of `flip` turned over.
    fn bits(self, out: &mut dyn Write, flip: u64) -> Result<(), Error> {
        let mut line = Vec::new();
        self.for_each_row(|_, words| {
            line.clear();
            line.extend(words.iter().flat_map(|word| (word ^ flip).reverse_bits().to_be_bytes()));
            out.write_all(&line[..self.shape().1.div_ceil(8)])
        })
    }
}
