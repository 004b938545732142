//! Finds the coloured spots that mark a start or a goal.

use std::fmt;

use mazewave::{Bitmap, Cell};

use super::regions::{Rect, Region, Touch, groups, regions, take};
use crate::Error;

/// A colour in more pieces than this is ink or noise.
const MOST_PIECES: usize = 256;

/// A primary colour, numbered as its channel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hue {
    Red = 0,
    Green = 1,
    Blue = 2,
}

impl Hue {
    /// How far a pixel is from grey, if it is within 22° of this hue, and 0 otherwise.
    #[inline]
    fn chroma(self, pixel: [u8; 3]) -> u32 {
        self.chroma_within(22, pixel)
    }

    #[inline]
    fn chroma_within(self, degrees: u32, pixel: [u8; 3]) -> u32 {
        let [own, a, b] = [0, 1, 2].map(|turn| u32::from(pixel[(self as usize + turn) % 3]));
        let chroma = own.saturating_sub(a.min(b));
        if 60 * a.abs_diff(b) <= degrees * chroma { chroma } else { 0 }
    }

    #[inline]
    fn is_strong_in(self, pixel: [u8; 3]) -> bool {
        let chroma = self.chroma(pixel);
        chroma >= 80 && 5 * chroma >= 3 * u32::from(pixel[self as usize])
    }
}

pub struct Marker {
    pub hue: Hue,
    pub bounds: Rect,
    pub cells: Vec<Cell>,
    /// The tinted pixels around it, which would otherwise wall it in.
    fringe: Vec<Cell>,
}

impl Marker {
    /// The pixels that are open whatever their grey level.
    pub fn covered(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().chain(&self.fringe)
    }

    pub fn is_in_corner(&self, picture: &Bitmap) -> bool {
        let (own, whole) = (self.bounds, Rect::whole(picture));
        (own.top == 0 || own.bottom == whole.bottom) && (own.left == 0 || own.right == whole.right)
    }

    /// Whether the marker is surrounded by dark pixels or, if not `is_dark`, by light ones.
    pub fn lies_on(&self, dark: &Bitmap, is_dark: bool) -> bool {
        let mut own = Vec::from_iter(self.covered().copied());
        own.sort_unstable();
        let around = own.iter().flat_map(|&cell| square(Rect::at(cell), 1, Rect::whole(dark)));
        let ring = Vec::from_iter(around.filter(|cell| own.binary_search(cell).is_err()));
        let alike = ring.iter().filter(|&&cell| dark.get(cell) == is_dark).count();
        // One that fills a whole cell may simply be walled in.
        let fills_cell = self.cells.len() == 1 || ring.is_empty();
        !fills_cell && 20 * alike >= 19 * ring.len()
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, col) = self.bounds.centre();
        write!(f, "a {} marker at {row},{col}", ["red", "green", "blue"][self.hue as usize])
    }
}

/// The markers among pixels given row by row.
pub fn find(pixels: &[[u8; 3]], rows: usize, cols: usize) -> Result<Vec<Marker>, Error> {
    let is_vivid = |&[r, g, b]: &[u8; 3]| r.max(g).max(b) - r.min(g).min(b) >= 80;
    let vivid_rows = pixels.chunks(cols).enumerate().filter(|row| row.1.iter().any(is_vivid));
    let (vivid_rows, mut markers) = (Vec::from_iter(vivid_rows), Vec::new());
    let (pixel, mut has_coloured_ink) = (|(row, col): Cell| pixels[row * cols + col], false);
    let mut is_near_ink = [false; 3];
    for hue in [Hue::Green, Hue::Blue, Hue::Red] {
        let (mut strong, mut tinged) = (Bitmap::new(rows, cols)?, 0);
        for &(row, pixels) in &vivid_rows {
            for col in (0..cols).filter(|&col| hue.chroma_within(40, pixels[col]) >= 80) {
                strong.set((row, col), hue.is_strong_in(pixels[col]));
                tinged += 1;
            }
        }
        let spots = spots(&strong)?;
        has_coloured_ink |= spots.is_none();
        // Brown walls are not red, but a few of their pixels are.
        is_near_ink[hue as usize] = tinged > 10 * strong.count().max(10);
        for spot in spots.into_iter().flatten() {
            markers.push(marker(hue, spot, &mut strong, pixel));
        }
    }
    // Noise and JPEG leave dull specks of colour, and a few brighter ones among them or beside
    // coloured walls.
    let reaches =
        |it: &Marker, least| it.cells.iter().any(|&cell| it.hue.chroma(pixel(cell)) >= least);
    let is_noisy = markers.extract_if(.., |it| !reaches(it, 110)).count() >= 3;
    let is_doubtful = |it: &Marker| {
        has_coloured_ink || is_near_ink[it.hue as usize] || is_noisy && it.cells.len() < 16
    };
    markers.retain(|it| !is_doubtful(it) || reaches(it, 180));
    Ok(markers)
}

/// The pieces of one colour that are spots or arrows, and not writing. `None` if the walls or
/// the ground have that colour.
fn spots(strong: &Bitmap) -> Result<Option<Vec<Region>>, Error> {
    let mut pieces = Vec::from_iter(regions(strong, Touch::Corners)?.take(MOST_PIECES + 1));
    let is_ink = |piece: &Region| {
        let extent = piece.bounds.extent();
        // One cell of a tiny maze is large too, but it is a solid square.
        let is_cell = piece.area == extent * extent && 2 * piece.area <= Rect::whole(strong).area();
        3 * extent > Rect::whole(strong).extent() && !is_cell
    };
    if pieces.len() > MOST_PIECES || pieces.iter().any(is_ink) {
        return Ok(None);
    }
    let are_letters = |a: &Region, b: &Region| {
        let (small, large) = (a.area.min(b.area), a.area.max(b.area));
        let height = a.bounds.rows().max(b.bounds.rows());
        10 * small >= large && a.bounds.distance(b.bounds) <= height
    };
    let (words, others): (Vec<_>, Vec<_>) =
        groups(pieces, are_letters).into_iter().partition(|group| group.len() >= 3);
    // Writing breaks up unevenly, so a piece near a word is a letter too, unless it is a dot.
    let is_dot = |piece: &Region| {
        let extent = piece.bounds.extent();
        extent >= 6 && 10 * piece.area >= 7 * extent * extent
    };
    let is_by_word = |piece: &Region| {
        let reach = |letter: &Region| 3 * letter.bounds.rows().max(piece.bounds.rows());
        words.iter().flatten().any(|letter| letter.bounds.distance(piece.bounds) <= reach(letter))
    };
    pieces = [words.concat(), others.concat()].concat();
    pieces.retain(|piece| is_dot(piece) || !is_by_word(piece));
    // Compression leaves crumbs of colour, and a rule under a title is no arrow.
    let largest = pieces.iter().map(|piece| piece.area).max().unwrap_or(0);
    pieces.retain(|it| 10 * it.area >= largest && 20 * it.area >= it.bounds.extent().pow(2));
    Ok(Some(pieces))
}

fn marker(hue: Hue, spot: Region, strong: &mut Bitmap, pixel: impl Fn(Cell) -> [u8; 3]) -> Marker {
    let mut cells = Vec::new();
    take(strong, spot.seed, Touch::Corners, |row, run| cells.extend(run.map(|col| (row, col))));
    // Colour that has bled onto a black wall is dimmer than the marker itself.
    let level = |cell| usize::from(pixel(cell)[hue as usize]);
    let mean = cells.iter().map(|&cell| level(cell)).sum::<usize>() / cells.len();
    let is_bright = |&cell: &Cell| 4 * level(cell) >= 3 * mean;
    cells.retain(is_bright);
    cells.sort_unstable();
    let is_tinted = |&cell: &Cell| hue.chroma(pixel(cell)) >= 40;
    let fringe = square(spot.bounds, 2, Rect::whole(strong))
        .filter(|cell| is_bright(cell) && is_tinted(cell) && cells.binary_search(cell).is_err())
        .collect();
    Marker { hue, bounds: spot.bounds, cells, fringe }
}

/// The pixels of a picture that lie within `reach` of a rectangle.
fn square(around: Rect, reach: usize, picture: Rect) -> impl Iterator<Item = Cell> {
    let cols = around.left.saturating_sub(reach)..=picture.right.min(around.right + reach);
    let rows = around.top.saturating_sub(reach)..=picture.bottom.min(around.bottom + reach);
    rows.flat_map(move |row| cols.clone().map(move |col| (row, col)))
}
