//! Chooses the start and the goal from the markers, the gaps and the centre.

use mazewave::{Bitmap, Cell};

use super::markers::{Hue, Marker};
use super::outline::Outline;
use super::regions::Rect;
use crate::{Choice, Ends};

/// What a picture shows of its ends.
pub struct Clues<'a> {
    /// The walls, with the margin already closed if it is to be.
    pub walls: &'a Bitmap,
    pub outline: Option<&'a Outline>,
    pub markers: &'a [Marker],
}

/// The ends that the markers of one role stand for.
struct Marked {
    cells: Vec<Cell>,
    /// The gaps that they lie at.
    gaps: Vec<usize>,
}

impl Clues<'_> {
    /// The starts and the goals.
    pub fn ends(&self) -> (Ends, Ends) {
        let (starts, goals) = (self.marked(false), self.marked(true));
        let marker = |marked: Marked| Ends { cells: marked.cells, choice: Choice::Marker };
        let has_both_roles =
            [false, true].iter().all(|&is_goal| self.role(is_goal).next().is_some());
        match (starts.cells.is_empty(), goals.cells.is_empty()) {
            (false, false) => (marker(starts), marker(goals)),
            // Arrows of one colour at both gaps say no more than the gaps do.
            _ if starts.gaps.len() + goals.gaps.len() == 2 && self.gaps().len() == 2 => {
                (self.gap(0), self.gap(1))
            }
            // Both ends are marked, but one far outside: this may be a plain map after all.
            _ if has_both_roles && self.gaps().len() != 2 => (self.unclear(), self.unclear()),
            (false, true) => {
                let goals = self.opposite(&starts);
                (marker(starts), goals)
            }
            (true, false) => (self.opposite(&goals), marker(goals)),
            (true, true) => match self.gaps().len() {
                1 => (self.gap(0), self.centre()),
                2 => (self.gap(0), self.gap(1)),
                _ => (self.unclear(), self.unclear()),
            },
        }
    }

    fn gaps(&self) -> &[Vec<Cell>] {
        self.outline.map_or(&[], |outline| &outline.gaps)
    }

    fn gap(&self, index: usize) -> Ends {
        Ends { cells: self.gaps()[index].clone(), choice: Choice::Gap }
    }

    fn role(&self, is_goal: bool) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(move |marker| (marker.hue == Hue::Red) == is_goal)
    }

    /// Markers inside the maze count first, so that a legend beside it does no harm.
    fn marked(&self, is_goal: bool) -> Marked {
        let is_inside = |cell: &Cell| self.outline.is_none_or(|outline| outline.contains(*cell));
        let any_inside = self.role(is_goal).any(|marker| marker.cells.iter().any(is_inside));
        let counts =
            |cell: &Cell| if any_inside { is_inside(cell) } else { !self.walls.get(*cell) };
        let mut marked = Marked { cells: Vec::new(), gaps: Vec::new() };
        for marker in self.role(is_goal) {
            let (before, gap) = (marked.cells.len(), self.gap_at(marker));
            marked.cells.extend(marker.cells.iter().copied().filter(counts));
            if let Some(gap) = gap.filter(|gap| !marked.gaps.contains(gap)) {
                marked.gaps.push(gap);
                if marked.cells.len() == before && !any_inside {
                    marked.cells.extend(&self.gaps()[gap]);
                }
            }
        }
        marked
    }

    /// The gap that a marker lies in or points at.
    fn gap_at(&self, marker: &Marker) -> Option<usize> {
        let outline = self.outline?;
        let distance = |gap: &Vec<Cell>| marker.bounds.distance(Rect::at(middle(gap)));
        let (distance, index) = outline.gaps.iter().map(distance).zip(0..).min()?;
        let is_outside = !outline.contains(marker.bounds.centre());
        let leeway = if is_outside { outline.bounds.extent() / 4 } else { 0 };
        (distance <= 2 * outline.corridor + leeway).then_some(index)
    }

    /// The other end of a maze that has only one marked.
    fn opposite(&self, marked: &Marked) -> Ends {
        let free = Vec::from_iter((0..self.gaps().len()).filter(|gap| !marked.gaps.contains(gap)));
        match free[..] {
            [gap] => self.gap(gap),
            [] if self.gaps().len() == 1 => self.centre(),
            _ => self.unclear(),
        }
    }

    /// The open pixel nearest the centre of a round maze, which its shape marks as the goal.
    fn centre(&self) -> Ends {
        let nearest_open = self.outline.filter(|outline| outline.is_round).and_then(|outline| {
            let ((row, col), reach) = (outline.bounds.centre(), outline.corridor);
            let near =
                |place: usize, len| place.saturating_sub(reach)..(place + reach + 1).min(len);
            near(row, self.walls.rows())
                .flat_map(|row| near(col, self.walls.cols()).map(move |col| (row, col)))
                .filter(|&cell| !self.walls.get(cell))
                .min_by_key(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col))
        });
        let centre = |cell| Ends { cells: vec![cell], choice: Choice::Centre };
        nearest_open.map_or_else(|| self.unclear(), centre)
    }

    /// Says what was found.
    fn unclear(&self) -> Ends {
        let describe = |marker: &Marker| {
            let is_shut_out = marker.cells.iter().all(|&cell| self.walls.get(cell));
            let place = if is_shut_out { " in the closed margin (see --margin)" } else { "" };
            format!("{marker}{place}")
        };
        let markers = match self.markers.len() {
            0 => "no green, blue or red marker".into(),
            1..=4 => Vec::from_iter(self.markers.iter().map(describe)).join(", "),
            count => format!("{count} markers"),
        };
        let places = self.gaps().iter().map(|gap| middle(gap));
        let places = Vec::from_iter(places.map(|(row, col)| format!("{row},{col}"))).join(" and ");
        let gaps = match self.gaps().len() {
            _ if self.outline.is_none() => "no outer wall with only a few gaps".into(),
            0 => "no gap in its outer wall".into(),
            1 => format!("one gap in its outer wall, at {places}"),
            count => format!("{count} gaps in its outer wall, at {places}"),
        };
        Ends::unclear(format!("the picture has {markers}, and {gaps}"))
    }
}

fn middle(gap: &[Cell]) -> Cell {
    gap[gap.len() / 2]
}
