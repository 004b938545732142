//! Decides which pixels are the walls, and whether they enclose a maze.

use mazewave::Bitmap;

use super::Margin;
use super::clutter::{is_loose_blocks, without_long_marks};
use super::markers::Marker;
use super::outline::{Outline, corridor_width};
use super::rectangle::rectangle;
use super::regions::Rect;
use super::trace::trace;
use crate::{Error, Options};

pub struct Layout {
    pub walls: Bitmap,
    /// Whether the walls are the light pixels.
    pub is_inverted: bool,
    /// `None` for a plain map.
    pub outline: Option<Outline>,
}

impl Layout {
    pub fn of(dark: Bitmap, markers: &[Marker], options: &Options) -> Result<Self, Error> {
        let mut layout = Self { walls: dark, is_inverted: false, outline: None };
        layout.clear(markers);
        // An outer wall or a margin would take the picture's corners.
        let is_map = !markers.is_empty() && markers.iter().all(|it| it.is_in_corner(&layout.walls));
        let all_lie_on =
            |dark| !markers.is_empty() && markers.iter().all(|it| it.lies_on(&layout.walls, dark));
        let (on_dark, on_light) = (!is_map && all_lie_on(true), all_lie_on(false));
        if options.invert || on_dark {
            layout.invert(markers);
        }
        if !is_map {
            layout.find_outline(markers, !(options.invert || on_dark || on_light))?;
        }
        if layout.outline.is_none() && options.margin == Some(Margin::Closed) {
            layout.outline = trace(&layout.walls)?.map(|(outline, _)| outline);
        }
        Ok(layout)
    }

    fn clear(&mut self, markers: &[Marker]) {
        markers.iter().flat_map(Marker::covered).for_each(|&cell| self.walls.set(cell, false));
    }

    fn invert(&mut self, markers: &[Marker]) {
        self.walls.invert();
        self.is_inverted = !self.is_inverted;
        self.clear(markers);
    }

    /// Takes the walls as they are, unless their negative makes a better maze.
    fn find_outline(&mut self, markers: &[Marker], may_invert: bool) -> Result<(), Error> {
        self.outline = innermost_outline(&self.walls)?;
        let (dark, all) = (self.walls.count(), Rect::whole(&self.walls).area());
        let is_settled = self.outline.as_ref().is_some_and(|outline| {
            let is_gapped = !outline.gaps.is_empty() && 3 * dark < 2 * all;
            outline.outside.is_none() && (is_gapped || is_huge(outline))
        });
        // The corridors of a light maze would make a good part of the picture dark, and would bend.
        let is_bar = || Rect::around(&self.walls).is_some_and(|bounds| bounds.area() == dark);
        if is_settled || !may_invert || 5 * dark < all || is_bar() {
            return Ok(());
        }
        let share_to_beat = match &self.outline {
            Some(outline) if outline.shows_ends() => outline.network_share(&self.walls)?,
            _ => 0.0,
        };
        if share_to_beat < 0.45 {
            self.invert(markers);
            match light_maze(&self.walls, share_to_beat)? {
                Some(outline) => self.outline = Some(outline),
                None => self.invert(markers),
            }
        }
        Ok(())
    }
}

/// Whether an unbroken wall is too large to doubt: it is neither a frame nor the dark ground
/// around a light maze, so no more than its border is looked at.
fn is_huge(outline: &Outline) -> bool {
    outline.bounds.area() > 1 << 26
}

/// The outline of a maze that stands clear of the frames and rules around it, or else that of
/// all the walls.
fn innermost_outline(walls: &Bitmap) -> Result<Option<Outline>, Error> {
    let plain = rectangle(walls, false);
    let is_clear = |outline: &Outline| !outline.gaps.is_empty() || is_huge(outline);
    let whole = Rect::whole(walls);
    let is_speckled = || is_loose_blocks(walls, whole, 1) && corridor_width(walls, whole) <= 3;
    if plain.as_ref().is_some_and(is_clear) || is_speckled() {
        return Ok(plain);
    }
    if let Some(rest) = without_long_marks(walls)?
        && let Some(inner) = outline(&rest)?
        && inner.shows_ends()
        && 4 * inner.bounds.extent() > whole.extent()
        && is_intricate(&rest, &inner)
        && inner.network_share(walls)? > 0.0
    {
        return Ok(Some(inner));
    }
    outline(walls)
}

fn outline(walls: &Bitmap) -> Result<Option<Outline>, Error> {
    if let Some(outline) = rectangle(walls, false) {
        return Ok(Some(outline));
    }
    let traced = trace(walls)?.and_then(|(outline, is_maze)| is_maze.then_some(outline));
    Ok(traced.or_else(|| rectangle(walls, true).filter(|outline| !outline.has_margin(walls))))
}

/// The outline of these light walls, if they are clearly a maze.
fn light_maze(walls: &Bitmap, share_to_beat: f64) -> Result<Option<Outline>, Error> {
    let Some(outline) = innermost_outline(walls)? else { return Ok(None) };
    // A few stray shapes can pass for a small maze, so one must not win without corridors.
    let least_share = match (outline.shows_ends(), is_intricate(walls, &outline)) {
        (true, true) => 0.3,
        (false, true) => 0.55,
        (true, false) if outline.outside.is_none() && share_to_beat == 0.0 => 0.3,
        _ => return Ok(None),
    };
    Ok((outline.network_share(walls)? > share_to_beat.max(least_share)).then_some(outline))
}

/// Whether an outline holds corridors, as against being one room.
fn is_intricate(walls: &Bitmap, outline: &Outline) -> bool {
    outline.bounds.extent() >= 4 * corridor_width(walls, outline.bounds)
}
