//! Walls drawn as lines between the cells: `+--+`, `o---o` and box-drawing characters.
//!
//! Lines of posts and lines of rooms take turns. The grid has a cell for every post, every stretch
//! of wall and every room, so rooms are the cells whose row and column are both odd.

use mazewave::{Bitmap, Cell, Grid};

use super::{
    bits::reserve,
    ends,
    legend::{Legend, Meaning},
    lines::{Line, Lines},
    opening::blank_line,
    outline::{Outline, sides},
    strokes::{self, Stroke, arrow},
};
use crate::{Drawing, Error, Format, Frame, Maze, Notation, Options, Place};

const SHAPE: &str = "lines of posts, such as +--+, and lines of cells, such as |  |, take turns; \
                     to count each character as a cell, use --wall-chars";

pub fn read(lines: &mut Lines, legend: &Legend, options: &Options) -> Result<Maze, Error> {
    let text = Text::read(lines, options)?;
    let (mut walls, marks) = text.trace(legend, options)?;
    let spans: Vec<_> = (0..walls.rows())
        .map(|row| {
            let mut drawn = (0..walls.cols()).filter(|&col| walls.get((row, col)));
            let first = drawn.next();
            first.map_or(0..walls.cols(), |first| first..drawn.next_back().unwrap_or(first) + 1)
        })
        .collect();
    let outline = Outline::find(&walls, &spans, &[]);
    let gaps = outline.gaps(&walls);
    outline.close_outside(&mut walls);
    for row in (0..walls.rows()).step_by(2) {
        (0..walls.cols()).step_by(2).for_each(|col| walls.set((row, col), true));
    }
    let grid = Grid::new(&walls)?;
    let rooms_at = |cell: Cell| {
        let is_room = |&(row, col): &Cell| row % 2 == 1 && col % 2 == 1;
        sides(cell).chain([cell]).filter(is_room).filter(|&room| !grid.is_wall(room))
    };

    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for Mark { cell, symbol, offset } in marks {
        let refuse = |message: &str| {
            let help =
                "put a marker in a cell, and a marker or an arrow in a gap of the outer wall";
            Error::input(format!("{symbol:?} {message}"), help).at(text.place(cell.0, offset))
        };
        let [room] = rooms_at(cell).collect::<Vec<_>>()[..] else {
            return Err(refuse("is neither in a cell nor in the outer wall"));
        };
        let inward = (room.0 as isize - cell.0 as isize, room.1 as isize - cell.1 as isize);
        match (arrow(symbol), legend.meaning(symbol)) {
            (Some(step), _) if step == inward => starts.push(room),
            (Some((down, right)), _) if (-down, -right) == inward => goals.push(room),
            (_, Some(Meaning::Start)) => starts.push(room),
            (_, Some(Meaning::Goal)) => goals.push(room),
            _ => return Err(refuse("points neither into the maze nor out of it")),
        }
    }
    let rooms_behind = |gap: Vec<Cell>| gap.into_iter().flat_map(rooms_at).collect::<Vec<_>>();
    let gaps = gaps.map(|gaps| gaps.into_iter().map(rooms_behind).collect());
    let ends = ends::choose((starts, goals), gaps.ok_or(ends::NO_OUTER_WALL), options);
    let lines = text.lines.iter().map(|line| text.unindented(line).into()).collect();
    let drawing = Some(Drawing { lines, pitch: text.pitch });
    let notation = Notation { drawing, ..Notation::new(Format::Drawn, "#", ".") };
    Ok(Maze { frame: Frame::Rooms, ..Maze::new(grid, ends, notation) })
}

/// A marker or an arrow, with its cell in the grid and its byte in the line.
struct Mark {
    cell: Cell,
    symbol: char,
    offset: usize,
}

struct Text {
    lines: Vec<String>,
    first_line: usize,
    /// The columns left of the outer wall.
    indent: usize,
    /// The columns from the left wall to the right one, both included.
    width: usize,
    pitch: usize,
}

impl Text {
    fn read(input: &mut Lines, options: &Options) -> Result<Self, Error> {
        let (mut lines, mut first_line, mut blank) = (Vec::new(), 1, None);
        let (mut indent, mut end) = (usize::MAX, 0);
        while let Some(line) = input.line()? {
            if line.is_blank() {
                blank.get_or_insert(line.number);
                continue;
            }
            if let Some(number) = blank {
                return Err(blank_line(number));
            }
            let text = line.as_str()?.trim_end();
            for (column, c) in text.chars().enumerate() {
                if Stroke::of(c).is_some() {
                    (indent, end) = (indent.min(column), end.max(column + 1));
                }
            }
            first_line = line.number - lines.len();
            reserve(&mut lines, 1)?;
            lines.push(text.to_owned());
            // The rooms cannot be counted yet, but there are at least this many.
            options.check_size(lines.len() / 2, (end.saturating_sub(indent) / 8).max(1))?;
        }
        if lines.len() < 3 || lines.len() % 2 == 0 || end < indent.saturating_add(3) {
            return Err(
                Error::input("the drawing ends before its bottom wall", SHAPE).at(input.end())
            );
        }
        // A few long lines among short ones would make a huge grid of a small file.
        let written: usize = lines.iter().map(String::len).sum();
        if lines.len().saturating_mul(end - indent) > (1 << 20) + 32 * written {
            return Err(Error::input("most lines are far shorter than the drawing is wide", SHAPE));
        }
        let mut text = Self { lines, first_line, indent, width: end - indent, pitch: 2 };
        let unindented: Vec<_> = text.lines.iter().map(|line| text.unindented(line)).collect();
        text.pitch = strokes::pitch(&unindented, text.width);
        Ok(text)
    }

    fn unindented<'a>(&self, line: &'a str) -> &'a str {
        line.char_indices().nth(self.indent).map_or("", |(offset, _)| &line[offset..])
    }

    fn place(&self, row: usize, offset: usize) -> Place {
        let (text, number) = (self.lines[row].as_bytes(), self.first_line + row);
        Line { text, number, skipped: 0, ends: true }.place(offset)
    }

    /// The walls as drawn, and the marks among them.
    fn trace(&self, legend: &Legend, options: &Options) -> Result<(Bitmap, Vec<Mark>), Error> {
        let (pitch, rooms) = (self.pitch, (self.width - 1).div_ceil(self.pitch));
        options.check_size(self.lines.len() / 2, rooms)?;
        let (mut walls, mut marks) = (Bitmap::new(self.lines.len(), 2 * rooms + 1)?, Vec::new());
        for (row, line) in self.lines.iter().enumerate() {
            let refuse = |offset, message: String, help: &str| {
                Err(Error::input(message, help).at(self.place(row, offset)))
            };
            let mut after_wall = false;
            // The space at the end shows up a wall that stops short.
            for (column, (offset, c)) in line.char_indices().chain([(line.len(), ' ')]).enumerate()
            {
                let is_blank = c == ' ' || legend.meaning(c) == Some(Meaning::Open);
                let Some(column) =
                    column.checked_sub(self.indent).filter(|&at| at <= rooms * pitch)
                else {
                    if is_blank || c.is_whitespace() {
                        continue;
                    }
                    let help = "remove it, or put a marker or an arrow in the gap itself";
                    return refuse(offset, format!("{c:?} is outside the outer wall"), help);
                };
                let (within, stroke) = (column % pitch, Stroke::of(c));
                let cell = (row, column / pitch * 2 + usize::from(within > 0));
                let is_mark = arrow(c).is_some()
                    || matches!(legend.meaning(c), Some(Meaning::Start | Meaning::Goal));
                match (stroke, row % 2 == 0, within == 0) {
                    _ if is_mark => {
                        reserve(&mut marks, 1)?;
                        marks.push(Mark { cell, symbol: c, offset });
                    }
                    (Some(_), true, true)
                    | (Some(Stroke::Across), true, false)
                    | (Some(Stroke::Upright), false, true) => walls.set(cell, true),
                    (Some(_), ..) => {
                        let message =
                            format!("{c:?} is out of line with walls {pitch} columns apart");
                        return refuse(offset, message, SHAPE);
                    }
                    _ if is_blank => {}
                    _ => {
                        let help = "correct it, or name a marker with --start-char or --goal-char";
                        return refuse(offset, format!("{c:?} has no meaning in a drawing"), help);
                    }
                }
                let is_wall = stroke.is_some() && !is_mark;
                if within > 1 && is_wall != after_wall {
                    let help = "draw it from post to post, or leave the whole stretch open";
                    return refuse(offset, "this wall is only partly drawn".into(), help);
                }
                after_wall = is_wall;
            }
        }
        Ok((walls, marks))
    }
}
