//! Finds an outer wall of any shape: round, tilted, warped or zigzag.

use mazewave::{Bitmap, Cell};

use super::ball;
use super::clutter::{is_loose_blocks, without_small_marks};
use super::outline::{MOST_GAPS, Outline, corridor_width};
use super::regions::{Rect, Touch, combine, copy, fill, groups, regions, row_ends, runs, take};
use crate::Error;

/// The outline of whatever walls there are, and whether they enclose a maze.
pub fn trace(all_walls: &Bitmap) -> Result<Option<(Outline, bool)>, Error> {
    let walls = without_small_marks(all_walls)?;
    let Some(bounds) = Rect::around(&walls) else { return Ok(None) };
    let corridor = corridor_width(&walls, bounds);
    // The ball needs room on every side, so one as long as a thin strip would dwarf the picture.
    let widest = corridor.min(bounds.rows()).min(bounds.cols());
    let mut outside = ball::outside(&walls, (2 * widest + 1).min(bounds.extent() / 2))?;
    let (wall_area, is_loose) = (walls.count(), is_loose_blocks(&walls, bounds, corridor));

    let mut open = walls;
    open.invert();
    let thickness = corridor_width(&open, bounds);
    combine(&mut open, &outside, |open, outside| open & !outside);
    let open_area = open.count();
    let (rim, entered_area) = entrances(open, &mut outside, corridor)?;
    let perimeter = 2 * (bounds.rows() + bounds.cols());
    let breach = rim.count();
    let gaps = (6 * breach <= perimeter).then(|| gaps(rim, all_walls, corridor)).flatten();
    let gaps = gaps.filter(|gaps| gaps.len() <= 2 || 14 * breach <= perimeter);

    let mut body = copy(&outside)?;
    body.invert();
    let (area, is_round) = (body.count(), is_round(&body, bounds));
    let nook_area = wall_area + open_area - area;
    let largest_part = regions(&body, Touch::Corners)?.map(|part| part.area).max().unwrap_or(0);

    // Obstacles enclose some space by chance. Each of these tells a maze from them.
    let is_one_shape = 5 * largest_part >= 4 * area && 2 * wall_area > all_walls.count();
    let has_corridors = bounds.rows() + bounds.cols() >= 6 * corridor;
    let gaps_lead_in = 2 * entered_area > open_area && 7 * entered_area > area;
    let has_thin_walls = thickness <= 3 * corridor;
    let has_few_nooks = 3 * nook_area < open_area;
    let is_maze = is_one_shape
        && has_corridors
        && has_few_nooks
        && !(is_loose && 5 * thickness > corridor)
        && gaps.as_ref().is_some_and(|gaps| gaps.is_empty() || gaps_lead_in && has_thin_walls);
    let (outside, gaps) = (Some(outside), gaps.unwrap_or_default());
    Ok(Some((Outline { bounds, outside, gaps, corridor, is_round }, is_maze)))
}

/// The open pixels beside the outside that lead far in, and the area they lead to. The others
/// belong to nooks that the ball was too large for, which join the outside.
fn entrances(
    mut open: Bitmap,
    outside: &mut Bitmap,
    corridor: usize,
) -> Result<(Bitmap, usize), Error> {
    let (mut rim, open_area, mut entered_area) = (rim(&open, outside)?, open.count(), 0);
    let mut nooks = copy(&open)?;
    for row in 0..open.rows() {
        for seed in Vec::from_iter(runs(rim.row(row), 0..rim.cols()).map(|run| (row, run.start))) {
            if !open.get(seed) {
                continue;
            }
            let mut mouth = 0;
            let measure = |row, run| mouth += runs(rim.row(row), run).flatten().count();
            let area = take(&mut open, seed, Touch::Sides, measure).area;
            let depth = area / (mouth * corridor);
            if depth >= 8 || 10 * area >= open_area && (depth >= 2 || 2 * area > open_area) {
                entered_area += area;
            } else {
                take(&mut nooks, seed, Touch::Sides, |row, run| {
                    fill(rim.row_mut(row), run.clone(), false);
                    fill(outside.row_mut(row), run, true);
                });
            }
        }
    }
    Ok((rim, entered_area))
}

/// The open pixels that have the outside, or the picture's edge, on one of their sides.
fn rim(open: &Bitmap, outside: &Bitmap) -> Result<Bitmap, Error> {
    let (rows, cols) = (open.rows(), open.cols());
    let mut rim = Bitmap::new(rows, cols)?;
    for row in 0..rows {
        let words = rim.row_mut(row);
        let beside = runs(outside.row(row), 0..cols).chain([0..0, cols..cols]);
        beside
            .for_each(|run| fill(words, run.start.saturating_sub(1)..cols.min(run.end + 1), true));
        for other in [row.wrapping_sub(1), row + 1] {
            if other < rows {
                words.iter_mut().zip(outside.row(other)).for_each(|(word, more)| *word |= more);
            } else {
                fill(words, 0..cols, true);
            }
        }
    }
    combine(&mut rim, open, |rim, open| rim & open);
    Ok(rim)
}

/// The rim's stretches as gaps, or `None` if there are more than a few.
fn gaps(mut rim: Bitmap, walls: &Bitmap, corridor: usize) -> Option<Vec<Vec<Cell>>> {
    let mut stretches = Vec::new();
    for seed in Vec::from_iter(rim.ones()) {
        if rim.get(seed) {
            let mut cells = Vec::new();
            let collect = |row, run| cells.extend(Iterator::map(run, |col| (row, col)));
            stretches.push((take(&mut rim, seed, Touch::Corners, collect).bounds, cells));
        }
        if stretches.len() > 32 * MOST_GAPS {
            return None;
        }
    }
    // A speck or an arrow may split a gap, and a flaw in a scanned line is none.
    let joined = groups(stretches, |a, b| 3 * a.0.distance(b.0) <= corridor).into_iter();
    let open_cells = |group: Vec<(Rect, Vec<Cell>)>| {
        let mut cells = Vec::from_iter(group.into_iter().flat_map(|stretch| stretch.1));
        cells.retain(|&cell| !walls.get(cell));
        cells.sort_unstable();
        cells
    };
    let gaps = Vec::from_iter(joined.map(open_cells).filter(|gap| 5 * gap.len() > corridor));
    (gaps.len() <= MOST_GAPS).then_some(gaps)
}

/// Whether a shape's edge keeps close to the ellipse that fills its bounds.
fn is_round(body: &Bitmap, bounds: Rect) -> bool {
    let offset = |place: usize, first: usize, length: usize| {
        2.0 * (place as f64 + 0.5 - first as f64) / length as f64 - 1.0
    };
    let is_astray = |&(row, col): &Cell| {
        let down = offset(row, bounds.top, bounds.rows());
        (down.hypot(offset(col, bounds.left, bounds.cols())) - 1.0).abs() > 0.08
    };
    row_ends(body).filter(is_astray).count() <= bounds.rows() / 5
}
