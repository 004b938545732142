//! Numbers drawn with strokes, so that a legend needs no font.

use super::canvas::between;
use super::{Colour, Point, Stroke};

/// Each digit's lines, as `xy` points in a box 4 wide and 8 high. Corners are rounded when drawn,
/// so a sharp one is where two lines meet.
const DIGITS: [&[&[u8]]; 10] = [
    &[&[20, 40, 44, 48, 8, 4, 0, 20]],
    &[&[12, 30], &[30, 38]],
    &[&[2, 0, 40, 43, 8], &[8, 48]],
    &[&[1, 10, 40, 44, 14], &[14, 44, 48, 18, 7]],
    &[&[38, 30], &[30, 6], &[6, 46]],
    &[&[40, 10], &[10, 4], &[4, 13, 43, 48, 18, 7]],
    &[&[30, 0, 8, 48, 43, 13, 5]],
    &[&[0, 40], &[40, 18]],
    &[&[24, 4, 0, 40, 44, 24], &[24, 4, 8, 48, 44, 24]],
    &[&[18, 48, 40, 0, 5, 35, 43]],
];
const POINT: &[&[u8]] = &[&[8]];

/// The width of a number whose digits are `height` high.
pub fn text_width(number: &str, height: f32) -> f32 {
    (number.bytes().map(advance).sum::<f32>() - 2.0) * height / 8.0
}

/// The strokes of a number whose top left corner is at `corner`.
pub fn text(
    number: &str,
    corner: Point,
    height: f32,
    colour: Colour,
) -> impl Iterator<Item = Stroke> {
    let (unit, mut pen) = (height / 8.0, 0.0);
    number.bytes().flat_map(move |symbol| {
        let left = pen;
        pen += advance(symbol);
        let place = move |&xy: &u8| {
            [corner[0] + (left + f32::from(xy / 10)) * unit, corner[1] + f32::from(xy % 10) * unit]
        };
        let (lines, width) = match symbol {
            b'0'..=b'9' => (DIGITS[usize::from(symbol - b'0')], 0.9 * unit),
            _ => (POINT, 1.4 * unit),
        };
        let curve = move |line: &[u8]| round(&round(&Vec::from_iter(line.iter().map(place))));
        lines.iter().map(move |line| Stroke::new(curve(line), width, colour))
    })
}

fn advance(symbol: u8) -> f32 {
    if symbol.is_ascii_digit() { 6.0 } else { 2.0 }
}

/// Cuts each corner of a line, as in Chaikin's method.
fn round(line: &[Point]) -> Vec<Point> {
    let cuts =
        line.windows(2).flat_map(|pair| [0.25, 0.75].map(|at| between(pair[0], pair[1], at)));
    line.first().copied().into_iter().chain(cuts).chain(line.last().copied()).collect()
}
