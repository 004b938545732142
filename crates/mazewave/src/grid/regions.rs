//! Connected regions, by joining each row's open spans to those above them.

use std::ops::Range;

use super::Grid;
use crate::partition::Partition;
use crate::{Cell, Corners, Error, memory};

impl Grid {
    /// The number of separate open areas.
    pub fn region_count(&self) -> Result<usize, Error> {
        Ok(self.link_spans(|_, _, _| {})?.into_labels().1)
    }

    /// Each cell's region, row by row: 0 at walls, then 1, 2, ... in order of first appearance.
    ///
    /// ```
    /// let grid = mazewave::Grid::from_fn(1, 4, |cell| cell == (0, 1))?;
    /// assert_eq!(grid.regions()?, [1, 0, 2, 2]);
    /// assert!(grid.connected((0, 2), (0, 3))?);
    /// # Ok::<(), mazewave::Error>(())
    /// ```
    pub fn regions(&self) -> Result<Vec<u32>, Error> {
        let mut cells = memory::zeroed(self.rows(), self.cols())?;
        let links =
            self.link_spans(|row, span, label| cells[row * self.cols()..][span].fill(label + 1))?;
        let (mut labels, _) = links.into_labels();
        memory::reserve(&mut labels, 1)?;
        labels.insert(0, 0);
        cells.iter_mut().for_each(|cell| *cell = labels[*cell as usize]);
        Ok(cells)
    }

    /// Whether there is a path between two cells.
    pub fn connected(&self, a: Cell, b: Cell) -> Result<bool, Error> {
        match self.prepared() {
            Some(index) if !self.is_wall(a) && !self.is_wall(b) => {
                Ok(index.region(self, a) == index.region(self, b))
            }
            _ => Ok(self.distance(a, b)?.is_some()),
        }
    }

    /// How far past its ends a span touches the next row: only squeezing joins what four-way
    /// steps leave apart.
    pub(crate) fn reach_aslant(&self) -> usize {
        usize::from(self.corners() == Corners::Squeeze)
    }

    /// Labels every span, and returns which labels share a region.
    pub(crate) fn link_spans(
        &self,
        mut visit: impl FnMut(usize, Range<usize>, u32),
    ) -> Result<Partition, Error> {
        let mut links = Partition::default();
        let (mut above, mut here) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
        let reach = self.reach_aslant();
        for row in 0..self.rows() {
            let origin = self.plane.spot((row, 0));
            let mut passed = 0;
            for span in self.plane.spans(origin, origin + self.cols()) {
                let span = span.start - origin..span.end - origin;
                while above.get(passed).is_some_and(|(other, _)| other.end + reach <= span.start) {
                    passed += 1;
                }
                let touching =
                    above[passed..].iter().take_while(|(other, _)| other.start < span.end + reach);
                let label = match touching.map(|other| other.1).reduce(|a, b| links.join(a, b)) {
                    Some(label) => label,
                    None => links.add(1)?,
                };
                visit(row, span.clone(), label);
                here.push((span, label));
            }
            std::mem::swap(&mut above, &mut here);
            here.clear();
        }
        Ok(links)
    }
}
