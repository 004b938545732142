//! Recognises picture files and decodes them.

use std::io::{self, Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::{Error, Options};

/// Whether a file that begins with these bytes is a picture. The first 32 are enough.
pub fn is_picture(first_bytes: &[u8]) -> bool {
    match first_bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        // The length of the second header: no text has these bytes.
        [b'B', b'M', rest @ ..] => matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])),
        [b'P', b'7', b'\n', rest @ ..] => rest.starts_with(b"WIDTH"),
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            // Comments and then the width, where a titled text maze has walls.
            let mut lines = rest.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
            let is_comment = |line: &[u8]| {
                line.starts_with(b"#") && line.iter().any(|byte| !b"#. SGEAB".contains(byte))
            };
            lines
                .find(|line| !line.is_empty() && line != b"#")
                .is_some_and(|line| matches!(line[0], b'1'..=b'9') || is_comment(line))
        }
        _ => false,
    }
}

/// Refuses by name the pictures that cannot be decoded, which would otherwise pass for bad text.
pub fn refuse_other_kinds(first_bytes: &[u8]) -> Result<(), Error> {
    let kind = match first_bytes {
        [b'<', b's', b'v', b'g', ..] | [b'<', b'?', b'x', b'm', b'l', ..] => "SVG and other XML",
        [b'%', b'P', b'D', b'F', b'-', ..] => "PDF",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => "HEIC and AVIF",
        _ => return Ok(()),
    };
    Err(Error::input(format!("{kind} files cannot be read"), "convert the picture to PNG"))
}

/// Decodes a picture and turns it upright. Its size is checked before any pixel is stored.
pub fn decode(mut input: impl Read, max_cells: u64) -> Result<DynamicImage, Error> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| {
        let cause = if bytes.is_empty() { "is empty" } else { "is not a picture of a known kind" };
        Error::input(format!("the file {cause}"), "use PNG, JPEG, GIF, BMP, WebP, PBM, PGM or PPM")
    })?;
    if lacks_ending(format, &bytes) {
        return Err(cut_short());
    }
    let reader = ImageReader::with_format(Cursor::new(&bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    check_size(rows as usize, cols as usize, max_cells)?;
    let pixels = u64::from(rows) * u64::from(cols);
    // Only WebP can pack more pixels into a byte than deflate does at one bit each.
    if format != ImageFormat::WebP && pixels / (8 * 1032) > bytes.len() as u64 {
        return Err(cut_short());
    }
    let memory = decoder.total_bytes().saturating_add(pixels).saturating_mul(3);
    check_memory(memory)?;
    // A GIF's frame may claim to be larger than its picture.
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(memory);
    decoder.set_limits(limits).map_err(damaged)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a file stops early in a format whose decoder would make up the rest.
fn lacks_ending(format: ImageFormat, bytes: &[u8]) -> bool {
    match (format, bytes) {
        (ImageFormat::Jpeg, [_, _, segments @ ..]) => {
            // Skip to the first scan, past any thumbnail with an ending of its own.
            let mut rest = segments;
            while let &[0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = rest {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or(&[]);
            }
            memchr::memmem::find(rest, &[0xff, 0xd9]).is_none()
        }
        (ImageFormat::WebP, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            rest.len() < u32::from_le_bytes([a, b, c, d]) as usize
        }
        _ => false,
    }
}

/// The decoders abort when memory runs out, so ask for as much as they may need beforehand.
fn check_memory(bytes: u64) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(probe);
    Ok(granted.map_err(|_| mazewave::Error::OutOfMemory { bytes: bytes.into() })?)
}

pub(super) fn check_size(rows: usize, cols: usize, max_cells: u64) -> Result<(), Error> {
    if rows == 0 || cols == 0 {
        return Err(damaged(io::Error::other("it has no pixels")));
    }
    Options { max_cells, ..Options::default() }.check_size(rows, cols)
}

pub(super) fn cut_short() -> Error {
    Error::input("the picture is truncated: the file ends too soon", "copy or save it again")
}

/// A decoder's failure. One that comes from the system stays as it is.
pub(super) fn damaged(error: impl Into<ImageError>) -> Error {
    match error.into() {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => cut_short(),
        ImageError::IoError(error) if error.raw_os_error().is_some() => error.into(),
        error => Error::input(
            format!("the picture is damaged or truncated: {}", error.to_string().trim_end()),
            "copy or save it again",
        ),
    }
}
