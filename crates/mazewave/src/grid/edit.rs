//! Changes to a grid. Each keeps every count and layout true.

use super::census::Census;
use super::costs::Costs;
use super::{Grid, Layouts};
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
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                let (index, spot) = (self.index((row, col)), self.plane.spot((row, col)));
                let Some(cost) = given.next().map(Into::into) else {
                    return Err(Error::Invalid(format!(
                        "there are {index} costs for {area} cells"
                    )));
                };
                if Costs::is_valid(cost) {
                    costs.store(index, cost, area)?;
                    if self.plane.get(spot) {
                        costs.count(cost);
                    }
                } else if self.plane.get(spot) {
                    Costs::check((row, col), cost)?;
                    self.plane.set(spot, false);
                }
            }
        }
        ensure!(given.next().is_none(), "there are more costs than the {area} cells");
        Ok(Self { census: Census::of(&self.plane), costs, layouts: Layouts::default(), ..self })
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
            self.costs.count(cost);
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
        self.costs.store(self.index(cell), cost, self.area())?;
        if old.is_finite() {
            self.costs.uncount(old);
            self.costs.count(cost);
        }
        self.set_wall(cell, false)
    }
}
