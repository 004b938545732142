//! The rows of a letter maze as they stand in the file, before indent and outline are known.

use std::ops::Range;

use mazewave::Cell;

use super::{
    bits::{Bits, reserve},
    legend::{Legend, Meaning, unknown_character},
    lines::Line,
};
use crate::Error;

/// Up to this many cells, every character is remembered, so that mixed spellings redraw exactly.
const SMALL: usize = 1 << 16;

/// A line of the maze.
pub struct Row {
    pub line: usize,
    /// The columns from its first character to its last, spaces aside.
    pub span: Range<usize>,
    /// Its length with trailing spaces.
    pub padded: usize,
}

pub struct Sheet<'a> {
    legend: &'a Legend,
    pub rows: Vec<Row>,
    /// The walls within the rows' spans.
    pub cells: Bits,
    /// The columns that the spans cover together.
    pub extent: Range<usize>,
    /// Every character that is more than a wall or an open cell.
    pub markers: Vec<(Cell, char)>,
    /// The text of the spans, if the maze is small.
    pub text: Option<Vec<char>>,
    /// The characters found for walls, and for open cells within the spans.
    pub walls: String,
    pub open: String,
    /// Whether every second column so far is a space, as in `S . #`.
    pub spaced: bool,
    has_digits: bool,
    /// The tabs in each row's indent.
    tabs: Option<usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self {
            legend,
            rows: Vec::new(),
            cells: Bits::default(),
            extent: 0..0,
            markers: Vec::new(),
            text: Some(Vec::new()),
            walls: String::new(),
            open: String::new(),
            spaced: true,
            has_digits: false,
            tabs: None,
        }
    }

    /// Whether open cells are spelled with something other than spaces.
    pub fn has_floor(&self) -> bool {
        self.has_digits || self.open.chars().any(|c| c != ' ')
    }

    pub fn push_row(&mut self, line: Line) -> Result<(), Error> {
        let end = line.text.trim_ascii_end().len();
        let start = end - line.text.trim_ascii().len();
        let tabs = line.text[..start].iter().filter(|&&byte| byte == b'\t').count();
        if end > 0 && *self.tabs.get_or_insert(tabs) != tabs {
            let message = "this row is indented with other tabs than the first";
            return Err(Error::input(message, "indent all rows alike").at(line.place(0)));
        }
        let span = start..start + self.read_cells(line, start..end)?;
        let text = || String::from_utf8_lossy(&line.text[start..end]);
        self.spaced =
            self.spaced && text().chars().enumerate().all(|(col, c)| (c == ' ') == (col % 2 == 1));
        match &mut self.text {
            Some(kept) if self.cells.len() <= SMALL => kept.extend(text().chars()),
            _ => self.text = None,
        }
        if self.extent.is_empty() {
            self.extent = span.clone();
        } else if !span.is_empty() {
            self.extent = self.extent.start.min(span.start)..self.extent.end.max(span.end);
        }
        reserve(&mut self.rows, 1)?;
        self.rows.push(Row { line: line.number, padded: span.end + line.text.len() - end, span });
        Ok(())
    }

    /// Takes runs of the common characters by the vector, and any other one at a time.
    fn read_cells(&mut self, line: Line, bytes: Range<usize>) -> Result<usize, Error> {
        let first = self.cells.len();
        self.cells.reserve(bytes.len())?;
        let mut at = bytes.start;
        while at < bytes.end {
            at += self.take_common(&line.text[at..bytes.end]);
            if at == bytes.end {
                break;
            }
            let (c, len) = line.char_at(at)?;
            let meaning = self.legend.meaning(c);
            let meaning = meaning.ok_or_else(|| unknown_character(c).at(line.place(at)))?;
            let found = if meaning == Meaning::Wall { &mut self.walls } else { &mut self.open };
            if !matches!(meaning, Meaning::Wall | Meaning::Open) {
                self.has_digits |= meaning == Meaning::Digit;
                reserve(&mut self.markers, 1)?;
                self.markers.push(((self.rows.len(), bytes.start + self.cells.len() - first), c));
            } else if !found.chars().any(|known| known == c) {
                found.push(c);
            }
            self.cells.push((meaning == Meaning::Wall).into(), 1);
            at += len;
        }
        Ok(self.cells.len() - first)
    }

    /// Takes the run of characters that were the first found, and returns its length in bytes.
    fn take_common(&mut self, text: &[u8]) -> usize {
        // A line end, which is in no row, stands in for a character that is missing or wide.
        let first_two = |found: &str| {
            let mut ascii = found.bytes().filter(u8::is_ascii);
            [(); 2].map(|()| ascii.next().unwrap_or(b'\n'))
        };
        let ([wall, other_wall], open) = (first_two(&self.walls), first_two(&self.open));
        match self.walls.as_bytes().first_chunk() {
            Some(&block @ [0xE0..=0xEF, _, _]) => self.cells.take_blocks(text, block, open),
            _ => self.cells.take_known(text, ([wall, other_wall, open[0], open[1]], 2)),
        }
    }
}
