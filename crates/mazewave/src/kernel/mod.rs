//! The searches, and the choice among them.

mod descent;
mod detours;
mod dijkstra;
mod jumps;
mod pocket;
pub(crate) mod queue;
mod small;
mod sweeps;
mod table;
#[cfg(test)]
mod tests;
mod wave;

use std::cell::Cell as Slot;

use fearless_simd::Level;

use crate::cell::Bounds;
use crate::prepared::{Climb, Hierarchy};
use crate::{Cell, Distance, Error, Grid, Path};

/// A checked question: its ends are open cells, and there is at least one start.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub grid: &'a Grid,
    pub starts: &'a [Cell],
    /// Empty when the question is a field.
    pub goals: &'a [Cell],
    pub limit: f64,
    /// Whether the steps are wanted. Otherwise only the length of the answer means anything.
    pub trace: bool,
    /// Whether a field measures the way to the starts. Costs make that differ from the way out.
    pub inward: bool,
    pub forced: Option<Kernel>,
    pub level: Level,
}

impl Query<'_> {
    fn has_one_pair(&self) -> bool {
        self.starts.len() == 1 && self.goals.len() == 1
    }

    /// Whether the search will take longer than a quick pass over the whole grid.
    pub fn spans_much_of_the_grid(&self) -> bool {
        if self.goals.is_empty() {
            return true;
        }
        let (rows, cols) = Bounds::around(self.starts).gap(Bounds::around(self.goals));
        let reach = (rows + cols).min(self.most_steps());
        reach.saturating_mul(reach).saturating_mul(256) >= self.grid.area()
    }

    fn hierarchy(&self) -> Option<&Hierarchy> {
        self.grid.prepared()?.hierarchy.as_ref()
    }

    /// Whether an index shows that no start shares a region with a goal.
    fn is_known_hopeless(&self) -> bool {
        let Some(index) = self.grid.prepared() else { return false };
        let region = |&cell: &Cell| index.region(self.grid, cell);
        if self.has_one_pair() {
            return region(&self.starts[0]) != region(&self.goals[0]);
        }
        let started: foldhash::HashSet<_> = self.starts.iter().map(region).collect();
        !self.goals.iter().any(|goal| started.contains(&region(goal)))
    }

    /// The limit as a number of whole steps.
    fn most_steps(&self) -> usize {
        self.limit as usize
    }
}

/// A search algorithm. Users never pick one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// A climb through the hierarchy of a prepared grid.
    Hierarchy,
    /// Breadth-first search in registers, for grids of up to 32×32.
    Small,
    /// Branch-free breadth-first search, for corridors.
    Wave,
    /// Layers of floods toward the goal on bitboards, for paths through clutter.
    Detours,
    /// Jump point search, for paths across open ground.
    Jumps,
    /// Dijkstra's algorithm, for corridors with costs or diagonals.
    Dijkstra,
    /// Vector sweeps over tiles, for fields and whatever the others cannot answer.
    Sweeps,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: [Self; 7] = [
        Self::Hierarchy,
        Self::Small,
        Self::Wave,
        Self::Detours,
        Self::Jumps,
        Self::Dijkstra,
        Self::Sweeps,
    ];

    fn can_answer(self, query: &Query) -> bool {
        let grid = query.grid;
        let counts_steps = !grid.has_costs() && !grid.has_diagonals();
        match self {
            Self::Hierarchy => query.has_one_pair() && query.hierarchy().is_some(),
            Self::Small => {
                let fits = grid.rows().max(grid.cols()) <= small::SIDE;
                counts_steps && fits && (query.goals.is_empty() || query.has_one_pair())
            }
            Self::Wave => counts_steps && grid.area() <= wave::MOST_CELLS,
            Self::Detours => counts_steps && query.has_one_pair(),
            Self::Jumps => {
                grid.is_plain() && query.has_one_pair() && grid.area() <= jumps::MOST_CELLS
            }
            Self::Dijkstra => {
                query.goals.len() <= dijkstra::MOST_GOALS && grid.area() <= dijkstra::MOST_CELLS
            }
            Self::Sweeps => true,
        }
    }

    /// The first kernel that suits the map and can answer. The thresholds come from the benchmark's
    /// `kernels` table.
    fn choose(query: &Query) -> Self {
        let census = query.grid.census;
        // Where many walls stand free, there is nearly always a short way round.
        let has_short_detours = census.has_island_per(256);
        let is_winding = census.is_corridors() && !census.has_island_per(10)
            || census.is_cluttered() && !census.has_island_per(4096);
        let suited = [
            query.forced,
            Some(Self::Small),
            Some(Self::Hierarchy),
            (census.has_few_corners() && !has_short_detours).then_some(Self::Jumps),
            (is_winding && query.spans_much_of_the_grid()).then_some(Self::Wave),
            (has_short_detours || census.is_cluttered()).then_some(Self::Detours),
            (!census.is_mostly_corners()).then_some(Self::Jumps),
            Some(Self::Detours),
            (census.is_corridors()
                && (census.has_few_corners() || !census.has_island_per(4096))
                && query.spans_much_of_the_grid())
            .then_some(Self::Dijkstra),
        ];
        suited.into_iter().flatten().find(|kernel| kernel.can_answer(query)).unwrap_or(Self::Sweeps)
    }
}

pub(crate) fn path(query: &Query) -> Result<Option<Path>, Error> {
    if query.is_known_hopeless() {
        return Ok(None);
    }
    with_buffers(query.grid, |buffers| match Kernel::choose(query) {
        Kernel::Hierarchy => query.hierarchy().map_or(Ok(None), |up| buffers.climb.path(query, up)),
        Kernel::Small => Ok(small::path(query)),
        Kernel::Wave => buffers.wave.path(query),
        Kernel::Detours => buffers.detours.path(query),
        Kernel::Jumps => buffers.jumps.path(query),
        Kernel::Dijkstra => buffers.dijkstra.path(query),
        Kernel::Sweeps => buffers.sweeps.path(query),
    })
}

pub(crate) fn field<T: Distance>(query: &Query, out: &mut [T]) -> Result<(), Error> {
    with_buffers(query.grid, |buffers| match Kernel::choose(query) {
        Kernel::Small => small::field(query, out),
        Kernel::Wave => buffers.wave.field(query, out),
        Kernel::Dijkstra => buffers.dijkstra.field(query, out),
        _ => buffers.sweeps.field(query, out),
    })
}

#[derive(Default)]
struct Buffers {
    climb: Climb,
    wave: wave::Wave,
    detours: detours::Detours,
    jumps: jumps::Jumps,
    dijkstra: dijkstra::Dijkstra,
    sweeps: sweeps::Sweeps,
}

/// Lends out the thread's buffers: fresh pages cost more than most searches.
fn with_buffers<T>(
    grid: &Grid,
    search: impl FnOnce(&mut Buffers) -> Result<T, Error>,
) -> Result<T, Error> {
    /// After a grid larger than this, the memory is worth more than the time.
    const MOST_CELLS_KEPT: usize = 1 << 28;
    thread_local!(static BUFFERS: Slot<Option<Box<Buffers>>> = const { Slot::new(None) });

    let mut buffers = BUFFERS.take().unwrap_or_default();
    // A search that failed may have left them unclean, so they are dropped with it.
    let answer = search(&mut buffers)?;
    if grid.area() <= MOST_CELLS_KEPT {
        BUFFERS.set(Some(buffers));
    }
    Ok(answer)
}
