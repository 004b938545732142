/// A place in a grid: `(row, col)`, from 0 at the top left.
pub type Cell = (usize, usize);

/// One cell or several: a [`Cell`], or an array, slice or vector of them.
pub trait Cells {
    /// The cells as a slice.
    fn as_cells(&self) -> &[Cell];
}

impl Cells for Cell {
    fn as_cells(&self) -> &[Cell] {
        std::slice::from_ref(self)
    }
}

impl Cells for [Cell] {
    fn as_cells(&self) -> &[Cell] {
        self
    }
}

impl<const N: usize> Cells for [Cell; N] {
    fn as_cells(&self) -> &[Cell] {
        self
    }
}

impl Cells for Vec<Cell> {
    fn as_cells(&self) -> &[Cell] {
        self
    }
}

impl<T: Cells + ?Sized> Cells for &T {
    fn as_cells(&self) -> &[Cell] {
        (**self).as_cells()
    }
}

pub(crate) fn manhattan(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// The smallest rectangle around some cells, edges included.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub first: Cell,
    pub last: Cell,
}

impl Bounds {
    pub fn around(cells: &[Cell]) -> Self {
        let (mut first, mut last) = (cells[0], cells[0]);
        for &(row, col) in cells {
            first = (first.0.min(row), first.1.min(col));
            last = (last.0.max(row), last.1.max(col));
        }
        Self { first, last }
    }

    #[inline]
    pub fn contains(self, (row, col): Cell) -> bool {
        (self.first.0..=self.last.0).contains(&row) && (self.first.1..=self.last.1).contains(&col)
    }

    /// The rows and the columns that part this rectangle from another.
    pub fn gap(self, other: Self) -> (usize, usize) {
        let apart = |a: Cell, b: Cell| (a.0.saturating_sub(b.0), a.1.saturating_sub(b.1));
        let (before, after) = (apart(other.first, self.last), apart(self.first, other.last));
        (before.0 + after.0, before.1 + after.1)
    }
}
