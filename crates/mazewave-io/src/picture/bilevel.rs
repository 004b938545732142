//! Reads pictures of one bit a pixel row by row, so that a huge one fits in memory.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::metadata::Orientation;
use mazewave::Bitmap;

use super::decode::{check_size, cut_short, damaged};
use super::tones::{luma, on_ground};
use crate::Error;

/// A picture of two tones.
pub struct Bilevel {
    pub bits: Bitmap,
    /// The grey levels of a clear bit and a set one.
    pub levels: [u8; 2],
}

/// Whether a file that begins with these bytes, 29 or more, is one for [`read`].
pub fn can_stream(first_bytes: &[u8]) -> bool {
    match first_bytes {
        [b'P', b'1' | b'4', ..] => true,
        // One bit deep, and not interlaced.
        [0x89, b'P', b'N', b'G', ..] => matches!(first_bytes.get(24..29), Some([1, _, _, _, 0])),
        _ => false,
    }
}

pub fn read(mut input: impl BufRead, max_cells: u64) -> Result<Bilevel, Error> {
    if input.fill_buf()?.starts_with(b"P") { pbm(input, max_cells) } else { png(input, max_cells) }
}

fn pbm(input: impl BufRead, max_cells: u64) -> Result<Bilevel, Error> {
    let (mut input, header) = PnmDecoder::new(input).map_err(damaged)?.into_inner();
    let (rows, cols) = (header.height() as usize, header.width() as usize);
    check_size(rows, cols, max_cells)?;
    let (mut bits, mut bytes) = (Bitmap::new(0, cols)?, Vec::new());
    for _ in 0..rows {
        bytes.clear();
        if header.subtype() == PnmSubtype::Bitmap(SampleEncoding::Ascii) {
            pack_digits(&mut input, cols, &mut bytes)?;
        } else if input.by_ref().take(cols.div_ceil(8) as u64).read_to_end(&mut bytes)? * 8 < cols {
            return Err(cut_short());
        }
        push_bytes(&mut bits, &bytes)?;
    }
    Ok(Bilevel { bits, levels: [255, 0] })
}

/// Reads a row of a plain PBM into the bytes that a binary one would have.
fn pack_digits(input: &mut impl BufRead, cols: usize, bytes: &mut Vec<u8>) -> Result<(), Error> {
    let mut col = 0;
    while col < cols {
        match input.bytes().next().ok_or_else(cut_short)?? {
            digit @ (b'0' | b'1') => {
                bytes.resize(col / 8 + 1, 0);
                bytes[col / 8] |= (digit - b'0') << (7 - col % 8);
                col += 1;
            }
            b'#' => _ = input.skip_until(b'\n')?,
            space if space.is_ascii_whitespace() => {}
            other => {
                let cause = format!("a PBM pixel is 0 or 1, not {:?}", char::from(other));
                return Err(damaged(io::Error::other(cause)));
            }
        }
    }
    Ok(())
}

/// Adds a row whose first pixel is its first byte's highest bit.
fn push_bytes(bits: &mut Bitmap, bytes: &[u8]) -> Result<(), Error> {
    let (whole, rest) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let words = whole.iter().chain([&last]).map(|&bytes| u64::from_be_bytes(bytes).reverse_bits());
    Ok(bits.push_row(&Vec::from_iter(words))?)
}

fn png(input: impl BufRead, max_cells: u64) -> Result<Bilevel, Error> {
    let failed = |error| match error {
        png::DecodingError::IoError(error) => damaged(error),
        error => damaged(io::Error::other(error)),
    };
    let mut decoder = png::Decoder::new(Forward(input));
    let (cols, rows) = decoder.read_header_info().map_err(failed)?.size();
    check_size(rows as usize, cols as usize, max_cells)?;
    let mut reader = decoder.read_info().map_err(failed)?;
    let mut bits = Bitmap::new(0, cols as usize)?;
    while let Some(row) = reader.next_row().map_err(failed)? {
        push_bytes(&mut bits, row.data())?;
    }
    if bits.rows() < rows as usize {
        return Err(cut_short());
    }
    let exif = reader.info().exif_metadata.as_deref();
    let bits = match exif.and_then(Orientation::from_exif_chunk) {
        None | Some(Orientation::NoTransforms) => bits,
        Some(orientation) => upright(&bits, orientation)?,
    };
    Ok(Bilevel { bits, levels: levels(reader.info()) })
}

/// The grey levels of a PNG's two colours, on white unless that hides them both.
fn levels(info: &png::Info) -> [u8; 2] {
    let transparency = info.trns.as_deref().unwrap_or_default();
    let level = |bit: usize, ground| {
        let (colour, alpha) = if info.color_type == png::ColorType::Indexed {
            let palette = info.palette.as_deref().unwrap_or_default().as_chunks().0;
            (palette.get(bit).map_or(0, |&rgb| luma(rgb)), *transparency.get(bit).unwrap_or(&255))
        } else {
            (255 * bit as u8, if transparency.last() == Some(&(bit as u8)) { 0 } else { 255 })
        };
        on_ground(colour, alpha, ground)
    };
    let on_white = [0, 1].map(|bit| level(bit, 255));
    if on_white == [255; 2] { [0, 1].map(|bit| level(bit, 0)) } else { on_white }
}

fn upright(bits: &Bitmap, orientation: Orientation) -> Result<Bitmap, Error> {
    let (code, rows, cols) = (orientation.to_exif(), bits.rows(), bits.cols());
    let stored = |row: usize, col: usize| {
        let row = if matches!(code, 3 | 4 | 6 | 7) { rows - 1 - row } else { row };
        bits.get((row, if matches!(code, 2 | 3 | 7 | 8) { cols - 1 - col } else { col }))
    };
    Ok(match code {
        ..5 => Bitmap::from_fn(rows, cols, |(row, col)| stored(row, col))?,
        _ => Bitmap::from_fn(cols, rows, |(row, col)| stored(col, row))?,
    })
}

/// A stream for the PNG decoder, which asks for [`Seek`] but reads rows in order.
struct Forward<R>(R);

impl<R: Read> Read for Forward<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: BufRead> BufRead for Forward<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }
}

impl<R> Seek for Forward<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
