//! Recognises picture files and decodes them.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::{Error, Options};

/// Whether a file that begins with these bytes is a picture. The first 32 are enough.
pub fn is_picture(first_bytes: &[u8]) -> bool {
    match first_bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        // The length of the second header: no text has these bytes.
        [b'B', b'M', rest @ ..] => matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])),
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

/// Decodes a picture, once its size is known to be within the limit.
pub(crate) fn decode(mut input: impl Read, max_cells: u64) -> Result<DynamicImage, Error> {
    let damaged = |error: image::ImageError| {
        Error::input(format!("the picture cannot be read: {error}"), "save it again")
    };
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    Options { max_cells, ..Options::default() }.check_size(rows as usize, cols as usize)?;
    DynamicImage::from_decoder(decoder).map_err(damaged)
}
