//! Matrices of 0 and 1, or of costs: separated, packed (`0010`), or as a nested list.

use std::ops::Range;

use mazewave::Grid;

use super::{
    bits::{Bits, reserve},
    costs,
    lines::{Line, Lines},
    opening::{Header, blank_line},
    words::{is_delimiter, list_start, not_a_cell},
};
use crate::{Ends, Error, Format, Maze, Notation, Options};

pub fn read(lines: &mut Lines, header: Option<Header>, options: &Options) -> Result<Maze, Error> {
    let mut reader = Reader::new(header, options);
    while !(options.interactive && reader.is_complete())
        && let Some(line) = lines.piece()?
    {
        reader.read_piece(line)?;
    }
    let Reader { cells, costs, opens_with_digits, width, separator, depth, nested, .. } = reader;
    if depth > 0 {
        let help = "add the missing rows or closing brackets";
        return Err(Error::input("the list is never closed", help).at(lines.end()));
    }
    let cols = match (header, width) {
        (Some(header), _) if cells.len() == header.cells() => header.cols,
        (Some(header), _) => return Err(header.too_few(cells.len()).at(lines.end())),
        (None, Some(width)) => width,
        (None, None) => return Err(Error::input("the matrix is empty", "give rows of 0 and 1")),
    };
    let (rows, separator) = (cells.len() / cols, separator.unwrap_or(" ").into());
    let (grid, notation) = if options.costs {
        if opens_with_digits && header.is_none() && !nested {
            costs::check_first_row(&costs, Header { rows, cols })?;
        }
        (costs::grid(rows, cols, costs)?, Notation::costs(Format::Matrix))
    } else {
        let (mut walls, mut notation) =
            (cells.into_rows(cols)?, Notation::new(Format::Matrix, "1", "0"));
        if options.invert {
            walls.invert();
            notation.invert();
        }
        (Grid::new(&walls)?, notation)
    };
    let notation = Notation { separator, nested, ..notation };
    let ends = Ends::corners(&grid);
    Ok(Maze::new(grid, ends, notation))
}

struct Reader<'a> {
    options: &'a Options,
    header: Option<Header>,
    cells: Bits,
    /// Each cell's cost, if the numbers are costs.
    costs: Vec<f64>,
    /// Whether the first cost is spelled as a header's number would be.
    opens_with_digits: bool,
    /// Where the current row begins in `cells`.
    row_start: usize,
    /// The length of the first row.
    width: Option<usize>,
    /// What the first two cells had between them.
    separator: Option<&'static str>,
    /// The commas and semicolons since the last cell: how many, and the last.
    marks: (usize, u8),
    /// A packed run that began the row, and the error it is if the row goes on.
    packed: Option<Error>,
    /// The first blank line after a row.
    blank: Option<usize>,
    /// How many brackets are open.
    depth: usize,
    nested: bool,
    /// A list of lists has closed.
    closed: bool,
}

impl<'a> Reader<'a> {
    fn new(header: Option<Header>, options: &'a Options) -> Self {
        Self {
            options,
            header,
            cells: Bits::default(),
            costs: Vec::new(),
            opens_with_digits: false,
            row_start: 0,
            width: None,
            separator: None,
            marks: (0, b' '),
            packed: None,
            blank: None,
            depth: 0,
            nested: false,
            closed: false,
        }
    }

    fn is_complete(&self) -> bool {
        let announced = self.header.is_some_and(|header| self.row_start == header.cells());
        self.depth == 0 && (self.closed || announced)
    }

    fn row_len(&self) -> usize {
        self.cells.len() - self.row_start
    }

    fn read_piece(&mut self, line: Line) -> Result<(), Error> {
        let text = line.text;
        self.cells.reserve(text.len())?;
        if line.is_blank() && line.skipped == 0 && self.header.is_none() && !self.nested {
            self.blank.get_or_insert(line.number);
        }
        let is_first = self.cells.len() == 0 && !self.nested;
        let mut at = if is_first { list_start(text).unwrap_or(0) } else { 0 };
        let mut last_cell_end = None;
        while let Some(&byte) = text.get(at) {
            match byte {
                b' ' | b'\t' | b'"' | b'\'' => {}
                // In a flat list a semicolon ends the row, as in MATLAB.
                b';' if self.depth == 1 => self.end_row(line, at)?,
                b',' | b';' => self.marks = (self.marks.0 + 1, byte),
                b'[' | b'(' | b'{' => self.open_list().map_err(|error| error.at(line.place(at)))?,
                b']' | b')' | b'}' => {
                    self.closed |= self.depth == 2;
                    self.depth = self.depth.saturating_sub(1);
                    self.end_row(line, at)?;
                }
                _ if self.closed && self.depth == 0 => {
                    if !text[at..].starts_with(b"dtype=") {
                        return Err(text_after_list().at(line.place(at)));
                    }
                    at = text.len();
                }
                _ => {
                    let gap = last_cell_end.map_or(&[][..], |end| &text[end..at]);
                    self.check_gap(gap, line, at)?;
                    // Cells that repeat the gap just checked need no checks of their own.
                    if !self.options.costs && self.row_len() > 0 && text[at + 1..].starts_with(gap)
                    {
                        let taken = self.cells.take_spaced_digits(&text[at..], gap);
                        if taken > 0 {
                            at += taken;
                            last_cell_end = Some(at - gap.len());
                            continue;
                        }
                    }
                    at = self.read_word(line, at)?;
                    (last_cell_end, self.marks) = (Some(at), (0, b' '));
                    continue;
                }
            }
            at += 1;
        }
        if line.ends && self.depth < 2 {
            self.end_row(line, text.len())?;
        }
        let width = self.width.unwrap_or(self.cells.len()).max(1);
        (self.options.check_size(self.cells.len().div_ceil(width), width))
            .map_err(|error| error.at(line.place(0)))
    }

    fn open_list(&mut self) -> Result<(), Error> {
        if self.closed && self.depth == 0 {
            return Err(text_after_list());
        }
        if self.depth == 2 || self.row_len() > 0 {
            let help = "a maze is a list of rows, and a row a list of 0 and 1";
            return Err(Error::input("the list is nested too deeply", help));
        }
        (self.depth, self.nested) = (self.depth + 1, true);
        Ok(())
    }

    /// Checks what stands before the cell at `at`.
    fn check_gap(&mut self, gap: &[u8], line: Line, at: usize) -> Result<(), Error> {
        let refuse = |message, help| Err(Error::input(message, help).at(line.place(at)));
        let (count, mark) = self.marks;
        if let Some(number) = self.blank {
            return Err(blank_line(number));
        }
        if let Some(error) = self.packed.take() {
            return Err(error);
        }
        if count > usize::from(self.row_len() > 0 || self.nested) {
            let help = match self.options.costs {
                true => "write its cost, or inf for a wall",
                false => "write 0 for open or 1 for a wall",
            };
            return refuse("the cell before this one is empty", help);
        }
        if self.row_len() > 0 {
            let found = match (mark, gap) {
                (b',', b",") => ",",
                (b',', _) => ", ",
                (b';', b"; ") => "; ",
                (b';', _) => ";",
                (_, b"\t") => "\t",
                _ => " ",
            };
            let first = *self.separator.get_or_insert(found);
            let help = "use one separator, a line for each row, and a point in decimals";
            if first.starts_with(';') != found.starts_with(';') {
                return refuse("semicolons are mixed with other separators", help);
            }
            // Among costs, a comma may be a decimal mark: `1,5 2,5` or `"1,5","2,5"`.
            let is_mixed = first.starts_with(',') != found.starts_with(',');
            let closes_quote =
                || line.text[at..].iter().find(|byte| !byte.is_ascii_digit()) == Some(&b'"');
            if self.options.costs && (is_mixed || gap == b"," && closes_quote()) {
                return refuse("a comma stands inside a number, or among other separators", help);
            }
        }
        Ok(())
    }

    /// Reads one number or one packed run of digits, and returns where it ends.
    fn read_word(&mut self, line: Line, start: usize) -> Result<usize, Error> {
        let text = line.text;
        let ends_word = |at: usize| text.get(at).is_none_or(|&byte| is_delimiter(byte.into()));
        let word = || start..(start..).find(|&at| ends_word(at)).unwrap_or(text.len());
        if self.options.costs {
            return self.read_cost(line, word());
        }
        if let [b'0' | b'1', b'0' | b'1', ..] = text[start..] {
            let is_first = self.row_len() == 0;
            let count = self.cells.take_known(&text[start..], (*b"10", 1));
            let end = start + count;
            // With a header, packed rows may share a line.
            let is_row = self.header.is_some_and(|header| header.cols == count);
            if !ends_word(end) || !(is_first || is_row) {
                return Err(not_a_cell(line, word()));
            }
            if !is_row && !text[end..].trim_ascii().is_empty() {
                self.packed = Some(not_a_cell(line, start..end));
            }
            self.separator.get_or_insert("");
            return Ok(end);
        }
        let word = word();
        let is_wall = match &text[word.clone()] {
            [digit @ (b'0' | b'1')] => *digit == b'1',
            spelled => match str::from_utf8(spelled).map(str::parse::<f64>) {
                Ok(Ok(0.0)) => false,
                Ok(Ok(1.0)) => true,
                _ => return Err(not_a_cell(line, word)),
            },
        };
        self.cells.push(is_wall.into(), 1);
        Ok(word.end)
    }

    fn read_cost(&mut self, line: Line, word: Range<usize>) -> Result<usize, Error> {
        let spelled = &line.text[word.clone()];
        let Some(cost) = costs::parse(spelled) else {
            let help = "a cost is a number above 0, or inf for a wall";
            return Err(Error::input("this is not a cost", help).at(line.place(word.start)));
        };
        if self.costs.is_empty() {
            self.opens_with_digits = spelled.iter().all(u8::is_ascii_digit);
        }
        reserve(&mut self.costs, 1)?;
        self.costs.push(cost);
        self.cells.push(0, 1);
        Ok(word.end)
    }

    fn end_row(&mut self, line: Line, at: usize) -> Result<(), Error> {
        let len = self.row_len();
        (self.row_start, self.marks, self.packed) = (self.cells.len(), (0, b' '), None);
        if len == 0 {
            return Ok(());
        }
        let width = *self.width.get_or_insert(len);
        let error = match self.header {
            Some(header) if self.cells.len() - len == header.cells() => header.too_many(),
            Some(header) if !header.allows_width(len) => header.wrong_width(len),
            _ if len != width => Error::input(
                format!("this row has {len} cells, but the first has {width}"),
                "give every row the same number of cells",
            ),
            _ => return Ok(()),
        };
        Err(error.at(line.place(at)))
    }
}

fn text_after_list() -> Error {
    Error::input("there is more after the end of the list", "remove it: a file holds one maze")
}
