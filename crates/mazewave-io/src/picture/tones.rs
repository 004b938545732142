//! Reduces a picture to its dark pixels and its markers, and keeps how it looked.

use std::io::{BufReader, Read};

use image::DynamicImage;
use mazewave::Bitmap;

use super::bilevel::{self, Bilevel};
use super::markers::{self, Marker};
use super::threshold::dark_pixels;
use super::{Backdrop, decode};
use crate::{Error, Options};

pub struct Tones {
    pub dark: Bitmap,
    pub markers: Vec<Marker>,
    /// `None` if the dark pixels are all there is to see.
    pub backdrop: Option<Backdrop>,
    /// How dark was told from light.
    pub threshold: String,
}

impl Tones {
    pub fn read(mut input: impl Read, options: &Options) -> Result<Self, Error> {
        let mut first_bytes = Vec::new();
        input.by_ref().take(32).read_to_end(&mut first_bytes)?;
        let input = first_bytes.chain(input);
        if bilevel::can_stream(&first_bytes) {
            let input = BufReader::with_capacity(1 << 16, input);
            Self::of_bilevel(bilevel::read(input, options.max_cells)?, options.threshold)
        } else {
            Self::of_image(decode(input, options.max_cells)?, options.threshold)
        }
    }

    fn of_bilevel(Bilevel { mut bits, levels }: Bilevel, given: Option<u8>) -> Result<Self, Error> {
        let (is_dark, threshold) = dark_pixels(&levels, 2, given)?;
        let [clear_is_dark, set_is_dark] = [0, 1].map(|bit| is_dark.get((0, bit)));
        if clear_is_dark == set_is_dark {
            (0..bits.rows()).for_each(|row| bits.row_mut(row).fill(0));
        }
        if clear_is_dark {
            bits.invert();
        }
        Ok(Self { dark: bits, markers: Vec::new(), backdrop: None, threshold })
    }

    fn of_image(image: DynamicImage, given: Option<u8>) -> Result<Self, Error> {
        let (rows, cols) = (image.height() as usize, image.width() as usize);
        let (grey, colour) = match image.color() {
            kind if kind.has_color() && kind.has_alpha() => {
                split_colour(flatten::<4>(image.into_rgba8().into_raw()))
            }
            kind if kind.has_color() => split_colour(image.into_rgb8().into_raw()),
            kind if kind.has_alpha() => (flatten::<2>(image.into_luma_alpha8().into_raw()), None),
            _ => (image.into_luma8().into_raw(), None),
        };
        let (dark, threshold) = dark_pixels(&grey, cols, given)?;
        let (markers, backdrop) = match colour {
            Some(rgb) => (markers::find(rgb.as_chunks().0, rows, cols)?, Backdrop::Colour(rgb)),
            None => (Vec::new(), Backdrop::Grey(grey)),
        };
        let is_ink = |grey: &[u8]| grey.iter().all(|level| matches!(level, 0 | 255));
        let is_all_dark_shows = matches!(&backdrop, Backdrop::Grey(grey) if is_ink(grey));
        Ok(Self { dark, markers, backdrop: (!is_all_dark_shows).then_some(backdrop), threshold })
    }
}

/// The grey levels of RGB pixels, and the pixels themselves unless they are all grey.
fn split_colour(rgb: Vec<u8>) -> (Vec<u8>, Option<Vec<u8>>) {
    let pixels = rgb.as_chunks().0;
    let grey = pixels.iter().map(|&pixel| luma(pixel)).collect();
    let has_colour = pixels.iter().any(|[red, green, blue]| red != green || green != blue);
    (grey, has_colour.then_some(rgb))
}

/// Drops the alpha that ends each pixel of `N` bytes, by laying the picture on white or, if
/// nothing would show there, on black.
fn flatten<const N: usize>(mut bytes: Vec<u8>) -> Vec<u8> {
    let is_white =
        |pixel: &[u8; N]| pixel[N - 1] == 0 || pixel[..N - 1].iter().all(|&it| it == 255);
    let pixels = bytes.as_chunks().0;
    let is_hidden = pixels.iter().all(is_white) && pixels.iter().any(|pixel| pixel[N - 1] > 0);
    let (count, ground) = (pixels.len(), if is_hidden { 0 } else { 255 });
    for index in 0..count {
        let pixel: [u8; N] = bytes.as_chunks().0[index];
        for (byte, &level) in bytes[index * (N - 1)..].iter_mut().zip(&pixel[..N - 1]) {
            *byte = on_ground(level, pixel[N - 1], ground);
        }
    }
    bytes.truncate(count * (N - 1));
    bytes.shrink_to_fit();
    bytes
}

/// How a partly transparent level looks over another.
#[inline]
pub fn on_ground(level: u8, alpha: u8, ground: u8) -> u8 {
    let [level, alpha, ground] = [level, alpha, ground].map(u16::from);
    ((level * alpha + ground * (255 - alpha) + 127) / 255) as u8
}

/// A colour's grey level, with the weights that JPEG uses.
#[inline]
pub fn luma(pixel: [u8; 3]) -> u8 {
    let [red, green, blue] = pixel.map(u16::from);
    ((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8
}
