use mazewave::Cell;

use crate::Format;

/// How a file spelled its maze: with the grid, enough to write it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The file's format.
    pub format: Format,
    /// The characters found for walls, never empty. The first is drawn.
    pub walls: String,
    /// The characters found for open cells, never empty. The first is drawn.
    pub open: String,
    /// What stands between the cells of a row.
    pub separator: String,
    /// Whether the rows were a nested list.
    pub nested: bool,
    /// Cells drawn with a character of their own, in reading order: every marker and, in a
    /// small maze, every cell that was spelled unlike the rest.
    pub exceptions: Vec<(Cell, char)>,
    /// Whether each cell is written as the number that it costs.
    pub costs: bool,
    /// The text of a maze with drawn walls.
    pub drawing: Option<Drawing>,
}

/// Walls drawn as lines, kept as written so that a path can be printed among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// A line for each row of the grid, without the common indent.
    pub lines: Vec<String>,
    /// The characters from one wall to the next.
    pub pitch: usize,
}

impl Notation {
    /// A character a cell, with nothing between them.
    pub fn new(format: Format, walls: &str, open: &str) -> Self {
        Self {
            format,
            walls: walls.into(),
            open: open.into(),
            separator: String::new(),
            nested: false,
            exceptions: Vec::new(),
            costs: false,
            drawing: None,
        }
    }

    /// A number a cell, with spaces between them.
    pub(crate) fn costs(format: Format) -> Self {
        Self { separator: " ".into(), costs: true, ..Self::new(format, "#", ".") }
    }

    /// The character drawn for a wall or an open cell.
    pub(crate) fn symbol(&self, is_wall: bool) -> char {
        let (found, usual) = if is_wall { (&self.walls, '#') } else { (&self.open, '.') };
        found.chars().next().unwrap_or(usual)
    }

    pub(crate) fn row_start(&self, row: usize) -> &'static [u8] {
        match (self.nested, row) {
            (false, _) => b"",
            (true, 0) => b"[[",
            (true, _) => b" [",
        }
    }

    pub(crate) fn row_end(&self, is_last: bool) -> &'static [u8] {
        match (self.nested, is_last) {
            (false, _) => b"\n",
            (true, false) => b"],\n",
            (true, true) => b"]]\n",
        }
    }

    pub(crate) fn invert(&mut self) {
        std::mem::swap(&mut self.walls, &mut self.open);
    }
}
