//! Notches: blank bays in one side of a letter maze, which look like gaps but lead nowhere.

use std::{collections::HashSet, ops::RangeInclusive};

use mazewave::{Bitmap, Cell};

use super::outline::{Outline, sides};

/// A blank rectangle, at least two cells each way, with walls on three sides.
pub struct Notch {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
    /// The markers that are set into its walls.
    markers: usize,
}

impl Notch {
    /// The notch whose mouth is this gap, if it is one. The gap's cells are in reading order.
    pub fn behind(
        gap: &[Cell],
        outline: &Outline,
        walls: &Bitmap,
        marked: &HashSet<Cell>,
    ) -> Option<Self> {
        let is_open = |cell: &Cell| outline.is_open(walls, *cell);
        let is_blank = |cell: &Cell| is_open(cell) && !marked.contains(cell);
        let (first, last) = (gap[0], gap[gap.len() - 1]);
        if first == last || first.0 != last.0 && first.1 != last.1 {
            return None;
        }
        let is_across = |side: &Cell| (side.0 == first.0) != (first.0 == last.0);
        let (way, _) =
            sides(first).enumerate().find(|(_, side)| is_across(side) && is_blank(side))?;
        let inward = |&cell: &Cell| sides(cell).nth(way).filter(is_blank);
        let far = std::iter::successors(Some(first), inward).last()?;
        let rows = first.0.min(far.0)..=last.0.max(far.0);
        let notch = Self { rows, cols: first.1.min(far.1)..=last.1.max(far.1), markers: 0 };
        let is_beyond = |side: &Cell| !notch.contains(*side) && is_open(side);
        // A marker in a wall has the notch on one side of it, and the maze on the other.
        let is_in_wall =
            |cell| marked.contains(&cell) && sides(cell).filter(is_beyond).count() == 1;
        let mut markers = 0;
        for cell in notch.cells() {
            let mut openings = sides(cell).filter(is_beyond).inspect(|_| markers += 1);
            if !(is_blank(&cell) && openings.all(is_in_wall)) {
                return None;
            }
        }
        Some(Self { markers, ..notch })
    }

    /// Walls the notch up if it would join two markers round the outside of the maze.
    pub fn close_shortcut(&self, walls: &mut Bitmap) {
        if self.markers > 1 {
            self.cells().for_each(|cell| walls.set(cell, true));
        }
    }

    fn contains(&self, (row, col): Cell) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| (row, col)))
    }
}
