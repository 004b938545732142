//! PNG files, written row by row.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::paint::{Canvas, Colour};
use crate::Error;

/// Above this many pixels, compression is chosen for speed.
const MANY_PIXELS: usize = 1 << 21;

/// How a row's bytes stand for its pixels.
#[derive(Clone, Copy)]
pub enum Pixels {
    /// A bit each, highest first, set where it is white.
    Bits,
    /// Two bits each, as [`pack_pairs`] lays them out.
    Pairs([Colour; 4]),
    /// Red, green and blue.
    Colours,
}

pub fn write(out: &mut dyn Write, canvas: &Canvas) -> Result<(), Error> {
    let rows = |png: &mut dyn Write| Ok(png.write_all(canvas.pixels.as_flattened())?);
    stream(out, (canvas.height, canvas.width), Pixels::Colours, rows)
}

/// Compresses the rows that `rows` writes, as they come.
pub fn stream(
    out: &mut dyn Write,
    (height, width): (usize, usize),
    pixels: Pixels,
    rows: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    if height.max(width) > i32::MAX as usize {
        return Err(Error::input("a PNG cannot have a side of 2^31 pixels", "use .pbm or .txt"));
    }
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    let level = if width * height > MANY_PIXELS { 1 } else { 6 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    let (colour, depth, filter) = match pixels {
        Pixels::Bits => (ColorType::Grayscale, BitDepth::One, Filter::NoFilter),
        Pixels::Pairs(palette) => {
            encoder.set_palette(palette.concat());
            (ColorType::Indexed, BitDepth::Two, Filter::NoFilter)
        }
        Pixels::Colours => (ColorType::Rgb, BitDepth::Eight, Filter::Up),
    };
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut png = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    rows(&mut png)?;
    png.finish().map_err(failed)?;
    Ok(writer.finish().map_err(failed)?)
}

/// Fills `bytes` with a row of two-bit pixels, from words of their low and their high bits.
pub fn pack_pairs(bytes: &mut Vec<u8>, cols: usize, words: impl Iterator<Item = (u64, u64)>) {
    /// A byte's bits in reverse order, each with a gap above it.
    const SPREAD: [u16; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte / 2] >> 2 | (byte as u16 & 1) << 14;
            byte += 1;
        }
        table
    };
    bytes.clear();
    for (low, high) in words {
        let (low, high) = (low.to_le_bytes(), high.to_le_bytes());
        let pair = |at: usize| SPREAD[usize::from(low[at])] | SPREAD[usize::from(high[at])] << 1;
        let pairs: [_; 8] = std::array::from_fn(|at| pair(at).to_be_bytes());
        bytes.extend_from_slice(pairs.as_flattened());
    }
    bytes.truncate(cols.div_ceil(4));
}

fn failed(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
