//! NumPy's `.npy` files: a short header, then the numbers as they lay in memory.

use std::io::{ErrorKind, Read};

use mazewave::{Bitmap, Cell, Grid};

use super::{
    bits::{Bits, reserve},
    costs,
    opening::Header,
    outline::Outline,
};
use crate::{Choice, Ends, Error, Format, Maze, Notation, Options};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header of over 10,000 bytes.
const LONGEST_HEADER: u64 = 1 << 16;
const CELLS_AT_ONCE: usize = 1 << 14;

pub fn read(input: &mut dyn Read, options: &Options) -> Result<Maze, Error> {
    let array = Array::read_header(input, options)?;
    let Header { rows, cols } = array.size;
    let (grid, gaps, notation) = if options.costs {
        let mut values = Vec::new();
        array.for_each_chunk(input, |chunk| {
            reserve(&mut values, chunk.len())?;
            values.extend(chunk);
            Ok(())
        })?;
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let grid = costs::grid(rows, cols, cells.map(|cell| values[array.index(cell)]))?;
        (grid, None, Notation::costs(Format::Npy))
    } else {
        let mut walls = array.read_walls(input)?;
        let mut notation = Notation::new(Format::Npy, "1", "0");
        notation.separator.push(' ');
        if options.invert {
            walls.invert();
            notation.invert();
        }
        (Grid::new(&walls)?, two_gaps(&walls), notation)
    };
    let ends = gaps.unwrap_or_else(|| Ends::corners(&grid));
    Ok(Maze::new(grid, ends, notation))
}

/// The ends of an array whose corners are part of an outer wall with exactly two gaps.
fn two_gaps(walls: &Bitmap) -> Option<(Ends, Ends)> {
    if !(walls.get((0, 0)) && walls.get((walls.rows() - 1, walls.cols() - 1))) {
        return None;
    }
    let gaps: [_; 2] = Outline::rectangle(walls).gaps(walls)?.try_into().ok()?;
    Some(gaps.map(|cells| Ends { cells, choice: Choice::Gap }).into())
}

/// Turns the bytes of some items into numbers.
type Decoder = fn(&[u8], &mut Vec<f64>);

struct Array {
    size: Header,
    /// Whether the numbers come column by column.
    fortran: bool,
    item_size: usize,
    /// The size of each number whose bytes must be reversed; 1 for little-endian ones.
    swap_size: usize,
    decode: Decoder,
}

impl Array {
    fn read_header(input: &mut dyn Read, options: &Options) -> Result<Self, Error> {
        let damaged = || Error::input("this is no header of a .npy file", SAVE_AGAIN);
        let (mut opening, mut len) = ([0; 8], [0; 8]);
        fill(input, &mut opening)?;
        match opening.strip_prefix(MAGIC) {
            Some([1, _]) => fill(input, &mut len[..2])?,
            Some([2 | 3, _]) => fill(input, &mut len[..4])?,
            _ => return Err(damaged()),
        }
        let len = Some(u64::from_le_bytes(len)).filter(|&len| len <= LONGEST_HEADER);
        let mut text = vec![0; len.ok_or_else(damaged)? as usize];
        fill(input, &mut text)?;
        let text = String::from_utf8_lossy(&text).replace('"', "'").replace(' ', "");
        let value = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);

        let descr = value("descr").ok_or_else(damaged)?;
        let dtype = descr.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let dtype = dtype.unwrap_or("structured");
        let code = dtype.trim_start_matches(['<', '>', '|', '=']);
        let (item_size, decode) = decoder(code).ok_or_else(|| {
            let message = format!("an array of dtype {dtype:?} cannot be read as a maze");
            Error::input(message, "save it as booleans, integers or floats of up to 64 bits")
        })?;
        let parts = if code.starts_with('c') { 2 } else { 1 };
        let swap_size = if dtype.starts_with('>') { item_size / parts } else { 1 };

        let shape = value("shape").and_then(|rest| rest.strip_prefix('(')?.split_once(')'));
        let sides = shape.ok_or_else(damaged)?.0.split_terminator(',');
        let sides: Result<Vec<_>, _> =
            sides.map(|side| side.trim_end_matches('L').parse()).collect();
        let size = match sides.map_err(|_| damaged())?[..] {
            [rows, cols] => Header::new(rows, cols, options)?,
            ref sides => {
                let message = format!("a maze has two dimensions, but the shape is {sides:?}");
                return Err(Error::input(message, "save one maze, as rows and columns"));
            }
        };
        let fortran = value("fortran_order").ok_or_else(damaged)?.starts_with("True");
        Ok(Self { size, fortran, item_size, swap_size, decode })
    }

    fn index(&self, (row, col): Cell) -> usize {
        if self.fortran { col * self.size.rows + row } else { row * self.size.cols + col }
    }

    fn cell(&self, index: usize) -> Cell {
        let Header { rows, cols } = self.size;
        if self.fortran { (index % rows, index / rows) } else { (index / cols, index % cols) }
    }

    /// Hands over the numbers in the file's order. Memory follows what the file holds, not what
    /// its header claims.
    fn for_each_chunk(
        &self,
        input: &mut dyn Read,
        mut take: impl FnMut(&[f64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut bytes, mut values, cells) = (Vec::new(), Vec::new(), self.size.cells());
        for done in (0..cells).step_by(CELLS_AT_ONCE) {
            bytes.resize(CELLS_AT_ONCE.min(cells - done) * self.item_size, 0);
            fill(input, &mut bytes)?;
            if self.swap_size > 1 {
                bytes.chunks_exact_mut(self.swap_size).for_each(<[u8]>::reverse);
            }
            values.clear();
            (self.decode)(&bytes, &mut values);
            take(&values)?;
        }
        Ok(())
    }

    fn read_walls(&self, input: &mut dyn Read) -> Result<Bitmap, Error> {
        let mut bits = Bits::default();
        self.for_each_chunk(input, |chunk| {
            if let Some(at) = chunk.iter().position(|&value| value != 0.0 && value != 1.0) {
                let (cell, value) = (self.cell(bits.len() + at), chunk[at]);
                let message = format!("cell {cell:?} holds {value}, which is neither 0 nor 1");
                return Err(Error::input(message, costs::NEITHER_HELP));
            }
            bits.reserve(chunk.len())?;
            for cells in chunk.chunks(64) {
                let word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == 1.0));
                bits.push(word, cells.len());
            }
            Ok(())
        })?;
        let Header { rows, cols } = self.size;
        if !self.fortran {
            return bits.into_rows(cols);
        }
        let columns = bits.into_rows(rows)?;
        Ok(Bitmap::from_fn(rows, cols, |(row, col)| columns.get((col, row)))?)
    }
}

const SAVE_AGAIN: &str = "save the array again with numpy.save";

fn fill(input: &mut dyn Read, bytes: &mut [u8]) -> Result<(), Error> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => Error::input("the .npy file is cut short", SAVE_AGAIN),
        _ => error.into(),
    })
}

/// The size of an item, and how to read little-endian ones.
fn decoder(code: &str) -> Option<(usize, Decoder)> {
    macro_rules! items {
        ($type:ty) => {
            items!($type, |number| number as f64)
        };
        ($type:ty, $convert:expr) => {
            (size_of::<$type>(), |bytes, values| {
                let items = bytes.as_chunks().0.iter().map(|item| <$type>::from_le_bytes(*item));
                values.extend(items.map($convert))
            })
        };
    }
    let found: (usize, Decoder) = match code {
        "b1" => items!(u8, |byte| f64::from(byte != 0)),
        "u1" => items!(u8),
        "u2" => items!(u16),
        "u4" => items!(u32),
        "u8" => items!(u64),
        "i1" => items!(i8),
        "i2" => items!(i16),
        "i4" => items!(i32),
        "i8" => items!(i64),
        "f2" => items!(u16, half),
        "f4" => items!(f32),
        "f8" => items!(f64),
        "c8" => items!(u64, |bits| {
            real(f32::from_bits(bits as u32).into(), f32::from_bits((bits >> 32) as u32).into())
        }),
        "c16" => items!(u128, |bits| {
            real(f64::from_bits(bits as u64), f64::from_bits((bits >> 64) as u64))
        }),
        _ => return None,
    };
    Some(found)
}

/// A complex number counts only if it is real.
fn real(real: f64, imaginary: f64) -> f64 {
    if imaginary == 0.0 { real } else { f64::NAN }
}

/// An IEEE 754 half-precision number.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
