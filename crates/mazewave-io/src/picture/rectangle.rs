//! Finds an upright, rectangular outer wall by looking only along it.

use mazewave::{Bitmap, Cell};

use super::outline::{MOST_GAPS, Outline};
use super::regions::{Rect, groups};

/// The outline, if straight walls run along the sides of the ink. One side may have none.
///
/// A wall that is tilted, rounded or rough has dents that lead nowhere. Unless they are
/// `forgiven`, such a wall is left to [`trace`](super::trace::trace).
pub fn rectangle(walls: &Bitmap, forgiven: bool) -> Option<Outline> {
    let bounds = Rect::around(walls).filter(|bounds| bounds.rows().min(bounds.cols()) >= 3)?;
    let Rect { top, left, bottom, right } = bounds;
    let (across, down) = (|| left..=right, || top..=bottom);
    let sides = [
        Side::along(walls, across().map(|col| [(top, col), (top + 1, col)])),
        Side::along(walls, down().map(|row| [(row, left), (row, left + 1)])),
        Side::along(walls, down().map(|row| [(row, right), (row, right - 1)])),
        Side::along(walls, across().map(|col| [(bottom, col), (bottom - 1, col)])),
    ];
    let (walled, bare): (Vec<_>, Vec<_>) = sides.into_iter().partition(|side| side.is_wall);
    if !forgiven && walled.iter().any(|side| side.has_dents) {
        return None;
    }
    // A gap may turn a corner.
    let gaps = walled.into_iter().flat_map(|side| side.gaps).collect();
    let meet = |a: &Vec<Cell>, b: &Vec<Cell>| a.contains(&b[0]) || a.contains(&b[b.len() - 1]);
    let mut gaps = Vec::from_iter(groups(gaps, meet).iter().map(|parts| parts.concat()));
    for gap in &mut gaps {
        gap.sort_unstable();
        gap.dedup();
    }
    gaps.sort_unstable();
    let is_enclosed = match &bare[..] {
        [] => gaps.len() <= MOST_GAPS,
        // A cropped maze shows the stumps of its walls; a cup-shaped obstacle has none.
        [side] => gaps.len() == 2 && (side.gaps.len() > 1 || bounds == Rect::whole(walls)),
        _ => false,
    };
    let corridor = gaps.iter().map(Vec::len).min().unwrap_or(1);
    is_enclosed.then_some(Outline { bounds, outside: None, gaps, corridor, is_round: false })
}

struct Side {
    gaps: Vec<Vec<Cell>>,
    has_dents: bool,
    is_wall: bool,
}

impl Side {
    /// Surveys the pixels from corner to corner, each given with the one behind it.
    fn along(walls: &Bitmap, pixels: impl Iterator<Item = [Cell; 2]>) -> Self {
        let mut pixels = Vec::from_iter(pixels.map(|[cell, behind]| Pixel {
            cell,
            is_open: !walls.get(cell),
            leads_in: !walls.get(behind),
        }));
        // A missing corner is no dent.
        for corner in [0, pixels.len() - 1] {
            pixels[corner].is_open &= pixels[corner].leads_in;
        }
        let stretches = pixels.chunk_by(|a, b| a.is_open == b.is_open);
        let gaps = stretches.filter(|stretch| stretch.iter().any(|it| it.is_open && it.leads_in));
        let gaps = Vec::from_iter(gaps.map(|gap| gap.iter().map(|it| it.cell).collect()));
        let open = || pixels.iter().filter(|it| it.is_open);
        let is_wall = gaps.len() <= MOST_GAPS / 2 && 2 * open().count() < pixels.len();
        Self { gaps, has_dents: open().any(|it| !it.leads_in), is_wall }
    }
}

struct Pixel {
    cell: Cell,
    is_open: bool,
    leads_in: bool,
}
