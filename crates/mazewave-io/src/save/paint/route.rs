//! Moves a path that hugs the walls to the middle of its corridors.
//!
//! The path is treated as an elastic band: walls push it away, up to half a corridor's width,
//! and its tension smooths it. It moves in small steps and never through a wall, so it keeps the
//! shortest path's route. Lengths here count cells.

use mazewave::{Cell, Grid, Path};

use super::canvas::{Point, between, distance};

const ROUNDS: usize = 48;
/// The last rounds have tension alone, to round off the facets that the chamfer rule leaves.
const CALM_ROUNDS: usize = 2;

/// The usual width of the corridors that a path follows.
pub fn corridor_width(grid: &Grid, path: &Path) -> f32 {
    const SAMPLES: usize = 200;
    const MOST_STEPS: usize = 1 << 20;
    let longest = (grid.rows().max(grid.cols()) / 4).clamp(1, 512);
    let open_run = |(row, col): Cell, down: isize, right: isize| {
        let ahead =
            |steps| (row.wrapping_add_signed(down * steps), col.wrapping_add_signed(right * steps));
        (1..longest as isize).take_while(|&steps| !grid.is_wall(ahead(steps))).count()
    };
    let width = |cell| {
        let across = |(down, right): (isize, isize)| {
            let cells = 1 + open_run(cell, down, right) + open_run(cell, -down, -right);
            cells as f32 * (down as f32).hypot(right as f32)
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].map(across).into_iter().fold(longest as f32, f32::min)
    };
    let stride = path.steps().min(MOST_STEPS) / SAMPLES + 1;
    let mut widths: Vec<_> = path.cells().step_by(stride).take(SAMPLES).map(width).collect();
    widths.sort_by(f32::total_cmp);
    widths[widths.len() / 2]
}

/// The path along the middle of corridors of the given width. It begins and ends on `ends`
/// instead of its own, where no wall is in the way.
pub fn centred(grid: &Grid, path: &Path, width: f32, ends: [Cell; 2]) -> Vec<Point> {
    let band = Band { grid, clearance: Clearance::of(grid), room: width / 2.0 + 0.25 };
    let mut beads: Vec<_> = path.cells().map(|cell| Bead::new(middle(cell))).collect();
    for at in 1..beads.len().saturating_sub(1) {
        // Where a path turns back it has visited something, and must still be seen to.
        beads[at].is_pinned = beads[at - 1].at == beads[at + 1].at;
    }
    for end in ends.map(middle) {
        if distance(end, beads[0].at) < 3.0 * width && band.is_clear(end, beads[0].at) {
            beads.insert(0, Bead::new(end));
        }
        beads.reverse();
    }
    for round in 0..ROUNDS + CALM_ROUNDS {
        beads = band.respace(&beads);
        band.relax(&mut beads, if round < ROUNDS { 0.3 } else { 0.0 });
    }
    beads.iter().map(|bead| bead.at).collect()
}

fn middle((row, col): Cell) -> Point {
    [col as f32 + 0.5, row as f32 + 0.5]
}

#[derive(Clone, Copy)]
struct Bead {
    at: Point,
    is_pinned: bool,
}

impl Bead {
    fn new(at: Point) -> Self {
        Self { at, is_pinned: false }
    }
}

struct Band<'a> {
    grid: &'a Grid,
    clearance: Clearance,
    /// The clearance past which walls push no more.
    room: f32,
}

impl Band<'_> {
    /// Drops beads where they crowd, and adds some where the band has stretched.
    fn respace(&self, beads: &[Bead]) -> Vec<Bead> {
        let spacing = (self.room / 3.0).max(1.0);
        let mut spaced = vec![beads[0]];
        for (index, &bead) in beads.iter().enumerate().skip(1) {
            let last = spaced[spaced.len() - 1].at;
            let is_spare = |next: &Bead| {
                distance(last, next.at) < 1.3 * spacing && self.is_clear(last, next.at)
            };
            if !bead.is_pinned && beads.get(index + 1).is_some_and(is_spare) {
                continue;
            }
            if distance(last, bead.at) > 1.5 * spacing {
                spaced.push(Bead::new(between(last, bead.at, 0.5)));
            }
            spaced.push(bead);
        }
        spaced
    }

    /// Pulls each bead toward its neighbours, then moves it sideways to where there is more room.
    fn relax(&self, beads: &mut [Bead], push: f32) {
        for index in 1..beads.len().saturating_sub(1) {
            let [before, at, after] = [index - 1, index, index + 1].map(|index| beads[index].at);
            let length = distance(before, after);
            if beads[index].is_pinned || length < 0.01 {
                continue;
            }
            let taut = between(at, between(before, after, 0.5), 0.6);
            let normal = [(after[1] - before[1]) / length, (before[0] - after[0]) / length];
            let aside = |by: f32| [taut[0] + normal[0] * by, taut[1] + normal[1] * by];
            let probe = (self.clearance.at(taut) / 2.0).max(0.7);
            let room = |by| self.clearance.at(aside(by));
            let lack = (self.room - room(0.0)).max(0.0);
            let moved = aside(((room(probe) - room(-probe)) * push).clamp(-lack, lack));
            if [before, at, after].iter().all(|&from| self.is_clear(from, moved)) {
                beads[index].at = moved;
            }
        }
    }

    /// Whether a short line touches no wall.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        let length = distance(from, to);
        if self.clearance.at(to) > 1.1 * length + 2.0 {
            return true;
        }
        // The corners of small squares that cover the line.
        let count = (2.0 * length).ceil().max(1.0);
        (0..=count as usize).all(|step| {
            let [x, y] = between(from, to, step as f32 / count);
            let corners = [-0.25, 0.25].map(|down| [(y + down, x - 0.25), (y + down, x + 0.25)]);
            let is_open = |&(y, x): &(f32, f32)| {
                x.min(y) >= 0.0 && !self.grid.is_wall((y as usize, x as usize))
            };
            corners.as_flattened().iter().all(is_open)
        })
    }
}

/// Each cell's distance from the nearest wall, by the 5-7 chamfer rule. A ring of walls
/// surrounds the grid.
struct Clearance {
    stride: usize,
    fifths: Vec<u16>,
}

impl Clearance {
    fn of(grid: &Grid) -> Self {
        let stride = grid.cols() + 2;
        let mut fifths = vec![0; stride * (grid.rows() + 2)];
        let nearest = |fifths: &[u16], beside: usize, over: usize| {
            let straight = fifths[beside].min(fifths[over]).saturating_add(5);
            straight.min(fifths[over - 1].min(fifths[over + 1]).saturating_add(7))
        };
        for row in 0..grid.rows() {
            for col in (0..grid.cols()).filter(|&col| !grid.is_wall((row, col))) {
                let at = (row + 1) * stride + col + 1;
                fifths[at] = nearest(&fifths, at - 1, at - stride);
            }
        }
        for at in (stride + 1..fifths.len() - stride - 1).rev() {
            fifths[at] = fifths[at].min(nearest(&fifths, at + 1, at + stride));
        }
        Self { stride, fifths }
    }

    /// The clearance at any point, blended from the four cells around it.
    fn at(&self, [x, y]: Point) -> f32 {
        let (x, y) = ((x + 0.5).max(0.0), (y + 0.5).max(0.0));
        let first = y as usize * self.stride + (x as usize).min(self.stride - 1);
        let get = |at: usize| f32::from(self.fifths.get(at).copied().unwrap_or(0)) / 5.0;
        let row = |at: usize| get(at) + (get(at + 1) - get(at)) * x.fract();
        row(first) + (row(first + self.stride) - row(first)) * y.fract()
    }
}
