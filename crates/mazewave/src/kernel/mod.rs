//! The searches, and the choice among them.

mod detours;
mod pocket;
mod queue;
mod sweeps;
#[cfg(test)]
mod tests;
mod wave;

use std::cell::Cell as Slot;

use fearless_simd::Level;

use crate::cell::Bounds;
use crate::{Cell, Distance, Error, Grid, Path};

/// A checked question: its ends are open cells, and there is at least one start.
pub(crate) struct Query<'a> {
    pub grid: &'a Grid,
    pub starts: &'a [Cell],
    /// Empty when the question is a field.
    pub goals: &'a [Cell],
    pub limit: f64,
    /// Whether the steps are wanted. Otherwise only the length of the answer means anything.
    pub trace: bool,
    pub forced: Option<Kernel>,
    pub level: Level,
}

impl Query<'_> {
    fn has_one_pair(&self) -> bool {
        self.starts.len() == 1 && self.goals.len() == 1
    }

    /// The limit as a number of whole steps.
    fn most_steps(&self) -> usize {
        self.limit as usize
    }
}

/// A search algorithm. Users never pick one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// Branch-free breadth-first search, for corridors.
    Wave,
    /// Layers of floods toward the goal on bitboards, for paths through clutter.
    Detours,
    /// Vector sweeps over tiles, for fields and whatever the others cannot answer.
    Sweeps,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: [Self; 3] = [Self::Wave, Self::Detours, Self::Sweeps];

    fn can_answer(self, query: &Query) -> bool {
        match self {
            Self::Wave => query.grid.area() <= wave::MOST_CELLS,
            Self::Detours => query.has_one_pair(),
            Self::Sweeps => true,
        }
    }

    fn choose(query: &Query) -> Self {
        let census = query.grid.census;
        let corridors = census.squares * 8 < census.open;
        let suited = [
            query.forced,
            (corridors && spans_much_of_the_grid(query)).then_some(Self::Wave),
            Some(Self::Detours),
        ];
        suited.into_iter().flatten().find(|kernel| kernel.can_answer(query)).unwrap_or(Self::Sweeps)
    }
}

/// Whether the search will take longer than a quick pass over the whole grid.
fn spans_much_of_the_grid(query: &Query) -> bool {
    if query.goals.is_empty() {
        return true;
    }
    let (rows, cols) = Bounds::around(query.starts).gap(Bounds::around(query.goals));
    let reach = (rows + cols).min(query.most_steps());
    reach.saturating_mul(reach).saturating_mul(256) >= query.grid.area()
}

pub(crate) fn path(query: &Query) -> Result<Option<Path>, Error> {
    with_buffers(query.grid, |buffers| match Kernel::choose(query) {
        Kernel::Wave => buffers.wave.path(query),
        Kernel::Detours => buffers.detours.path(query),
        Kernel::Sweeps => buffers.sweeps.path(query),
    })
}

pub(crate) fn field<T: Distance>(query: &Query, out: &mut [T]) -> Result<(), Error> {
    with_buffers(query.grid, |buffers| match Kernel::choose(query) {
        Kernel::Wave => buffers.wave.field(query, out),
        _ => buffers.sweeps.field(query, out),
    })
}

#[derive(Default)]
struct Buffers {
    wave: wave::Wave,
    detours: detours::Detours,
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
