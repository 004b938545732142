//! Changes to a grid. Each keeps every count and layout true.

use fearless_simd::{Level, dispatch};

use super::census::Census;
use super::costs::{Costs, which};
use super::{Grid, Layouts};
use crate::bitmap::ones;
use crate::error::ensure;
use crate::{Bitmap, Cell, Corners, Error, Moves};

impl Grid {
    /// The same grid with another rule for moving. Four-way moves take no corner rule but the
    /// default.
    ///
    /// ```
    /// use mazewave::{Corners, Grid, Moves};
    ///
    /// let grid = Grid::from_fn(2, 2, |cell| cell == (0, 1))?;
    /// let grid = grid.with_moves(Moves::Octile, Corners::Cut)?;
    /// assert_eq!(grid.distance((0, 0), (1, 1))?, Some(2f64.sqrt()));
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn with_moves(self, moves: Moves, corners: Corners) -> Result<Self, Error> {
        ensure!(
            moves != Moves::Four || corners == Corners::Block,
            "corners \"{corners}\" needs diagonal steps: set moves to \"eight\" or \"octile\""
        );
        Ok(Self { moves, corners, layouts: Layouts::default(), ..self })
    }

    /// The same grid with a cost for entering each cell, given row by row.
    ///
    /// Infinity makes a wall. Zero, negative and NaN costs are refused, except on walls.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(2, 3, |_| false)?.with_costs([1, 5, 1, 1, 1, 1])?;
    /// assert_eq!(grid.path((0, 0), (0, 2))?.unwrap().direction_text(), "DRRU");
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn with_costs(mut self, costs: impl IntoIterator<Item: Into<f64>>) -> Result<Self, Error> {
        let (mut given, mut costs, area) = (costs.into_iter(), Costs::uncounted(), self.area());
        let mut chunk = [1.0; 64];
        dispatch!(Level::new(), _ => {
            for row in 0..self.rows() {
                for col in (0..self.cols()).step_by(64) {
                    let (first, len) = (self.index((row, col)), (self.cols() - col).min(64));
                    let slots = chunk[..len].iter_mut();
                    let read = first + slots.zip(&mut given).map(|(to, cost)| *to = cost.into()).count();
                    ensure!(read == first + len, "there are {read} costs for {area} cells");
                    let open = self.wall_off((row, col), &mut chunk[..len])?;
                    costs.store(first, &chunk[..len], area)?;
                    costs.count(&chunk[..len], open);
                }
            }
            Ok(())
        })?;
        ensure!(given.next().is_none(), "there are more costs than the {area} cells");
        Ok(Self { census: Census::of(&self.plane), costs, layouts: Layouts::default(), ..self })
    }

    /// Walls those of up to 64 cells that cost infinity, and returns which stay open. Any wall without a
    /// valid cost gets 1.
    #[inline(always)]
    fn wall_off(&mut self, (row, col): Cell, costs: &mut [f64]) -> Result<u64, Error> {
        let (valid, infinite) =
            (which(costs, Costs::is_valid), which(costs, |cost| cost == f64::INFINITY));
        let open = self.plane.word(self.plane.spot((row, col)));
        ones(open & !valid & !infinite)
            .try_for_each(|bit| Costs::check((row, col + bit), costs[bit]))?;
        costs.iter_mut().for_each(|cost| *cost = if Costs::is_valid(*cost) { *cost } else { 1.0 });
        self.plane.set_word(row, col / 64, open & valid);
        Ok(open & valid)
    }

    /// A grid with this one's movement and costs, and other walls.
    pub(super) fn with_walls(&self, walls: &Bitmap) -> Result<Self, Error> {
        let grid = Self::new(walls)?.with_moves(self.moves, self.corners)?;
        match self.costs() {
            Some(costs) => grid.with_costs(costs),
            None => Ok(grid),
        }
    }

    /// Walls a cell, or opens it at the cost it last had. The time does not grow with the grid.
    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) -> Result<(), Error> {
        self.check(cell)?;
        if self.is_wall(cell) == is_wall {
            return Ok(());
        }
        self.layouts.index.take();
        let (spot, cost) = (self.plane.spot(cell), self.costs.get(self.index(cell)));
        if is_wall {
            self.costs.uncount(cost);
        } else {
            self.costs.count(&[cost], 1);
        }
        self.census.track(&mut self.plane, spot, |plane| plane.set(spot, !is_wall));
        if let Some(blocks) = self.layouts.blocks.get_mut() {
            let (block, bit) = blocks.locate(cell);
            blocks.open[block] ^= bit;
        }
        if let Some(stops) = self.layouts.stops.get_mut() {
            stops.update(&self.plane, cell);
        }
        Ok(())
    }

    /// Sets what it costs to enter a cell. Infinity walls it, and any other cost opens it.
    ///
    /// The time does not grow with the grid, but for the first cost that is fractional or above
    /// 65,535, which moves all the costs to wider numbers.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<(), Error> {
        self.check(cell)?;
        Costs::check(cell, cost)?;
        if cost == f64::INFINITY {
            return self.set_wall(cell, true);
        }
        self.layouts.index.take();
        let old = self.cost(cell);
        self.costs.store(self.index(cell), &[cost], self.area())?;
        if old.is_finite() {
            self.costs.uncount(old);
            self.costs.count(&[cost], 1);
        }
        self.set_wall(cell, false)
    }
}
