//! Tells a maze's own walls from whatever else is on the page.

use std::{f64::consts::TAU, ops::Range};

use mazewave::{Bitmap, Cell};

use super::regions::{Rect, Region, Touch, combine, copy, regions, row_ends, runs, transfer};
use crate::Error;

/// The long walls and whatever lies among them, without the captions, arrows and specks around.
pub fn without_small_marks(walls: &Bitmap) -> Result<Bitmap, Error> {
    let (mut kept, mut rest, _) = split_by_length(walls, |piece| piece.bounds.extent())?;
    let hull = Hull::around(&kept);
    for piece in regions(&rest, Touch::Corners)?.filter(|it| hull.contains(it.bounds.centre())) {
        transfer(&mut rest, &mut kept, piece.seed, Touch::Corners);
    }
    Ok(kept)
}

/// The walls without frames, rules and page edges, or `None` if none are clearly that.
///
/// The parts of a maze reach into one another. A long piece that stands clear of the intricate
/// ones, and of all that reach into those, is probably no part of it.
pub fn without_long_marks(walls: &Bitmap) -> Result<Option<Bitmap>, Error> {
    let may_be_frame = |bounds: Rect| 2 * bounds.area() > Rect::whole(walls).area();
    // A row crosses a mere line once, and a frame twice.
    let intricacy = |&Region { runs, bounds, .. }: &Region| {
        runs.saturating_sub(bounds.rows() * if may_be_frame(bounds) { 2 } else { 1 })
    };
    let (mut apart, small, Some(first)) = split_by_length(walls, intricacy)? else {
        return Ok(None);
    };
    let mut kept = Bitmap::new(walls.rows(), walls.cols())?;
    let is_intricate = |piece: &Region| 10 * intricacy(piece) > intricacy(&first);
    let mut seeds =
        Vec::from_iter(regions(&apart, Touch::Corners)?.filter(is_intricate).map(|it| it.seed));
    while !seeds.is_empty() {
        for seed in seeds {
            transfer(&mut apart, &mut kept, seed, Touch::Corners);
        }
        let hull = Hull::around(&kept);
        let within = |row| runs(apart.row(row), hull.span(row)).map(move |run| (row, run.start));
        seeds = (0..walls.rows()).flat_map(|row| within(row).next()).collect();
    }
    // What is no more intricate than a letter may be a caption, and the shape beside it the maze.
    let is_shape = |Region { bounds, .. }| {
        !may_be_frame(bounds) && 3 * bounds.rows().min(bounds.cols()) > bounds.extent()
    };
    if intricacy(&first) < 2 * first.bounds.rows() && regions(&apart, Touch::Corners)?.any(is_shape)
    {
        return Ok(None);
    }
    combine(&mut kept, &small, |kept, small| kept | small);
    Ok(Rect::around(&apart).map(|_| kept))
}

/// Whether the walls are blocks scattered about this far apart, which often touch at a corner
/// only. So do thin slanting lines, but they cover less.
pub fn is_loose_blocks(walls: &Bitmap, bounds: Rect, spacing: usize) -> bool {
    let pairs = (1..walls.rows()).flat_map(|row| walls.row(row - 1).iter().zip(walls.row(row)));
    let chequered = |(above, here): (&u64, &u64)| {
        (above ^ here) & (above ^ above >> 1) & (here ^ here >> 1) & u64::MAX >> 1
    };
    let corners: usize = pairs.map(|pair| chequered(pair).count_ones() as usize).sum();
    5 * walls.count() > bounds.area() && 40 * corners * spacing * spacing > bounds.area()
}

/// The pieces at least a quarter as long as the one that ranks first, the others, and that one.
fn split_by_length(
    walls: &Bitmap,
    rank: impl Fn(&Region) -> usize,
) -> Result<(Bitmap, Bitmap, Option<Region>), Error> {
    let first = regions(walls, Touch::Corners)?.max_by_key(rank);
    let is_long =
        |it: &Region| first.is_some_and(|first| 4 * it.bounds.extent() >= first.bounds.extent());
    let (mut long, mut small) = (Bitmap::new(walls.rows(), walls.cols())?, copy(walls)?);
    for piece in regions(walls, Touch::Corners)?.filter(is_long) {
        transfer(&mut small, &mut long, piece.seed, Touch::Corners);
    }
    Ok((long, small, first))
}

/// A convex polygon around some pixels: for each of many directions, how far they reach.
struct Hull {
    sides: [((f64, f64), f64); 64],
    cols: usize,
}

impl Hull {
    fn around(bits: &Bitmap) -> Self {
        let ends = Vec::from_iter(row_ends(bits));
        let sides = std::array::from_fn(|index| {
            let (down, right) = (index as f64 * TAU / 64.0).sin_cos();
            let reaches = ends.iter().map(|&(row, col)| row as f64 * down + col as f64 * right);
            ((down, right), reaches.fold(f64::MIN, f64::max) + 0.5)
        });
        Self { sides, cols: bits.cols() }
    }

    /// The columns of a row that lie inside.
    fn span(&self, row: usize) -> Range<usize> {
        self.sides.iter().fold(0..self.cols, |span, &((down, right), reach)| {
            let limit = (reach - row as f64 * down) / right;
            if right > 0.0 {
                span.start..span.end.min((limit + 1.0) as usize)
            } else {
                span.start.max(limit.ceil() as usize)..span.end
            }
        })
    }

    fn contains(&self, (row, col): Cell) -> bool {
        self.span(row).contains(&col)
    }
}
