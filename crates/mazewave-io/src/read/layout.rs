//! Where the cells of a letter maze stand in its text.

use std::ops::Range;

use mazewave::{Bitmap, Cell};

use super::{opening::Header, sheet::Sheet};
use crate::Error;

/// How positions in the file become cells.
#[derive(Clone, Copy)]
pub struct Layout {
    indent: usize,
    /// Columns of text a cell: 2 where spaces separate the cells.
    pub pitch: usize,
    /// Cells a line.
    pub width: usize,
    /// Cells a row.
    cols: usize,
    /// Whether lines are not rows: the cells are all on one line, or one a line.
    pub wraps: bool,
}

impl Layout {
    pub fn of(sheet: &Sheet, header: Option<Header>) -> Self {
        let span = sheet.extent.len();
        let spaced =
            span > 1 && sheet.spaced && sheet.has_floor() && header.is_none_or(|h| h.cols != span);
        let pitch = if spaced { 2 } else { 1 };
        let width = span.div_ceil(pitch);
        let wrapped = header.filter(|header| header.cols != width && header.allows_width(width));
        let cols = wrapped.map_or(width, |header| header.cols);
        Self { indent: sheet.extent.start, pitch, width, cols, wraps: wrapped.is_some() }
    }

    fn is_plain(self) -> bool {
        self.pitch == 1 && !self.wraps
    }

    pub fn cell(self, (line, column): Cell) -> Cell {
        let index = line * self.width + (column - self.indent) / self.pitch;
        (index / self.cols, index % self.cols)
    }

    pub fn walls(self, sheet: &Sheet) -> Result<Bitmap, Error> {
        let mut text = Bitmap::new(sheet.rows.len(), sheet.extent.len())?;
        let mut start = 0;
        for (index, row) in sheet.rows.iter().enumerate() {
            let col = row.span.start.saturating_sub(self.indent);
            sheet.cells.copy_to(start..start + row.span.len(), text.row_mut(index), col);
            start += row.span.len();
        }
        if self.is_plain() {
            return Ok(text);
        }
        Ok(Bitmap::from_fn(text.rows() * self.width / self.cols, self.cols, |(row, col)| {
            let index = row * self.cols + col;
            text.get((index / self.width, index % self.width * self.pitch))
        })?)
    }

    /// The columns that each row of the grid has written out; a blank row counts as whole.
    pub fn spans(self, sheet: &Sheet, walls: &Bitmap) -> Vec<Range<usize>> {
        let span = |row: usize| match sheet.rows.get(row).map(|row| &row.span) {
            Some(span) if self.is_plain() && !span.is_empty() => {
                span.start - self.indent..span.end - self.indent
            }
            _ => 0..self.cols,
        };
        (0..walls.rows()).map(span).collect()
    }

    /// Every cell with its character, if the sheet kept them.
    pub fn spellings(self, sheet: &Sheet) -> Option<Vec<(Cell, char)>> {
        let mut text = sheet.text.as_ref()?.iter().copied();
        if sheet.rows.len() * self.width > 4 * text.len() {
            return None;
        }
        let mut spellings = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate() {
            for column in sheet.extent.clone() {
                let c = if row.span.contains(&column) { text.next()? } else { ' ' };
                if (column - self.indent).is_multiple_of(self.pitch) {
                    spellings.push((self.cell((index, column)), c));
                }
            }
        }
        Some(spellings)
    }
}
