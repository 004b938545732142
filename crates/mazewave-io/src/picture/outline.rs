//! The outer wall of a maze: what lies outside it, and where its gaps are.

use mazewave::{Bitmap, Cell};

use super::regions::{Rect, Touch, combine, fill, regions, take};
use crate::Error;

/// Walls with more gaps than this enclose nothing.
pub const MOST_GAPS: usize = 8;

pub struct Outline {
    pub bounds: Rect,
    /// Set outside the maze. Without it, the maze fills its bounds.
    pub outside: Option<Bitmap>,
    /// The open pixels across each gap, in reading order.
    pub gaps: Vec<Vec<Cell>>,
    /// About how wide the corridors are.
    pub corridor: usize,
    pub is_round: bool,
}

impl Outline {
    pub fn contains(&self, cell: Cell) -> bool {
        match &self.outside {
            Some(outside) => !outside.get(cell),
            None => self.bounds.distance(Rect::at(cell)) == 0,
        }
    }

    pub fn has_margin(&self, walls: &Bitmap) -> bool {
        let has_any = |outside: &Bitmap| outside.ones().next().is_some();
        self.outside.as_ref().map_or(self.bounds != Rect::whole(walls), has_any)
    }

    /// Turns every pixel outside into a wall.
    pub fn close(&self, walls: &mut Bitmap) {
        if let Some(outside) = &self.outside {
            return combine(walls, outside, |wall, outside| wall | outside);
        }
        let (Rect { top, left, bottom, right }, cols) = (self.bounds, walls.cols());
        for row in 0..walls.rows() {
            let before = if (top..=bottom).contains(&row) { left } else { cols };
            fill(walls.row_mut(row), 0..before, true);
            fill(walls.row_mut(row), right + 1..cols, true);
        }
    }

    /// Whether the outline alone tells where a path begins and ends.
    pub fn shows_ends(&self) -> bool {
        self.gaps.len() >= 2 || self.gaps.len() == 1 && self.is_round
    }

    /// Whether this is a few rooms with one door, whose surroundings belong to the map. No path
    /// can leave by one door and come back by another.
    pub fn is_building(&self, walls: &Bitmap) -> bool {
        let across = self.bounds.rows().min(self.bounds.cols());
        self.gaps.len() == 1 && !self.is_round && across < 8 * corridor_width(walls, self.bounds)
    }

    /// The share of the inside that is one network of corridors, reached by every gap.
    ///
    /// This tells a maze from its negative, whose "corridors" are the separate branches of wall.
    pub fn network_share(&self, walls: &Bitmap) -> Result<f64, Error> {
        let mut open = Bitmap::new(walls.rows(), walls.cols())?;
        self.close(&mut open);
        let inside = Rect::whole(walls).area() - open.count();
        combine(&mut open, walls, |outside, wall| outside | wall);
        open.invert();
        let all = open.count();
        let seed = match self.gaps.first() {
            Some(gap) => Some(gap[gap.len() / 2]).filter(|&cell| open.get(cell)),
            None => regions(&open, Touch::Sides)?.max_by_key(|it| it.area).map(|it| it.seed),
        };
        let area = seed.map_or(0, |seed| take(&mut open, seed, Touch::Sides, |_, _| {}).area);
        let joins_gaps = self.gaps.iter().all(|gap| gap.iter().any(|&cell| !open.get(cell)));
        Ok(if joins_gaps && 3 * area > 2 * all { area as f64 / inside as f64 } else { 0.0 })
    }
}

/// About how wide the corridors are: a fifth of the space between walls, sampled along rows and
/// columns, lies in stretches no longer than this.
pub fn corridor_width(walls: &Bitmap, bounds: Rect) -> usize {
    let Rect { top, left, bottom, right } = bounds;
    let (step, mut widths) = ((bounds.extent() / 48) | 1, Vec::new());
    let mut measure = |line: &mut dyn Iterator<Item = Cell>| {
        let mut last_wall = None;
        for (place, _) in line.enumerate().filter(|&(_, cell)| walls.get(cell)) {
            let width = last_wall.replace(place).map(|last| place - last - 1);
            widths.extend(width.filter(|&width| width > 0));
        }
    };
    (top..=bottom).step_by(step).for_each(|row| measure(&mut (left..=right).map(|col| (row, col))));
    (left..=right).step_by(step).for_each(|col| measure(&mut (top..=bottom).map(|row| (row, col))));
    widths.sort_unstable();
    let (fifth, mut sum) = (widths.iter().sum::<usize>() / 5, 0);
    let passes_fifth = |&width: &usize| {
        sum += width;
        sum > fifth
    };
    widths.into_iter().find(passes_fifth).unwrap_or(bounds.extent())
}
