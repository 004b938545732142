//! Letter mazes: a character a cell, such as `#`, `.`, `S` and `G`.

use std::ops::Range;

use mazewave::{Bitmap, Cell, Grid};

use super::{
    costs, ends, keys,
    layout::Layout,
    legend::{Legend, Meaning},
    lines::{Line, Lines},
    notch::Notch,
    opening::{Header, blank_line},
    outline::Outline,
    sheet::Sheet,
};
use crate::{Choice, Ends, Error, Format, Maze, Notation, Options, Place};

pub fn read(
    lines: &mut Lines,
    header: Option<Header>,
    legend: &Legend,
    options: &Options,
) -> Result<Maze, Error> {
    let sheet = read_rows(lines, header, legend, options)?;
    let layout = Layout::of(&sheet, header);
    let cells = sheet.rows.len() * layout.width;
    if let Some(header) = header.filter(|header| layout.wraps && cells != header.cells()) {
        let place = Place::new(sheet.rows[0].line, sheet.extent.end + 1);
        return Err(match layout.width {
            1 if sheet.rows.len() != header.rows => header.too_few(cells).at(lines.end()),
            width => header.wrong_width(width).at(place),
        });
    }
    let mut walls = layout.walls(&sheet)?;
    let markers: Vec<_> = sheet.markers.iter().map(|&(at, c)| (layout.cell(at), c)).collect();
    let marked = |meaning| -> Vec<Cell> {
        let markers = markers.iter().filter(|(_, c)| legend.meaning(*c) == Some(meaning));
        markers.map(|&(cell, _)| cell).collect()
    };
    let mut marked = (marked(Meaning::Start), marked(Meaning::Goal));
    let keys = options.keys.then(|| keys::sort(&markers, legend, &mut marked, options));
    let ends = [&marked.0[..], &marked.1[..]].concat();

    let mut notation = notation(&sheet, layout);
    let outline = if options.invert {
        walls.invert();
        ends.iter().for_each(|&cell| walls.set(cell, false));
        notation.invert();
        Outline::rectangle(&walls)
    } else {
        Outline::find(&walls, &layout.spans(&sheet, &walls), &ends)
    };
    check_widths(&sheet, layout, &outline)?;
    if let Some(header) = header {
        if walls.cols() != header.cols {
            let place = Place::new(sheet.rows[0].line, sheet.extent.end + 1);
            return Err(header.wrong_width(walls.cols()).at(place));
        }
        if walls.rows() != header.rows {
            return Err(header.too_few(walls.rows() * walls.cols()).at(lines.end()));
        }
    }
    let gaps = gaps(&outline, &mut walls, &notation, &ends);
    let is_bare = ends.is_empty() && gaps.is_err();
    let collects = marked.1.is_empty()
        && options.goal_char.is_none()
        && keys.as_ref().is_some_and(|found| !found.keys.is_empty());
    let mut ends = ends::choose(marked, gaps, options);
    if collects {
        ends.1 = Ends { cells: Vec::new(), choice: Choice::EveryKey };
    }
    let spellings = layout.spellings(&sheet);
    drop(sheet);
    outline.close_outside(&mut walls);
    notation.exceptions = spellings.unwrap_or(markers);
    let usual = [notation.symbol(false), notation.symbol(true)];
    notation.exceptions.retain(|&(cell, c)| {
        c != usual[usize::from(walls.get(cell))]
            || !matches!(legend.meaning(c), Some(Meaning::Wall | Meaning::Open))
    });
    let mut grid = Grid::new(&walls)?;
    if options.costs {
        grid = costs::with_digits(grid, &notation.exceptions)?;
        // Packed digits are a matrix of numbers too.
        if is_bare && !options.names_ends() {
            ends = Ends::corners(&grid);
        }
    }
    let notes = keys.as_ref().map(keys::notes).unwrap_or_default();
    Ok(Maze { keys, notes, ..Maze::new(grid, ends, notation) })
}

fn read_rows<'a>(
    lines: &mut Lines,
    header: Option<Header>,
    legend: &'a Legend,
    options: &Options,
) -> Result<Sheet<'a>, Error> {
    let mut sheet = Sheet::new(legend);
    // The first blank line since the last row, and how many there have been.
    let mut blanks: Option<(usize, usize)> = None;
    let is_full = |sheet: &Sheet, header: Header| {
        let layout = Layout::of(sheet, Some(header));
        sheet.rows.len() >= if layout.wraps { header.cells() / layout.width } else { header.rows }
    };
    while !(options.interactive && header.is_some_and(|header| is_full(&sheet, header)))
        && let Some(line) = lines.line()?
    {
        if line.is_blank() {
            blanks.get_or_insert((line.number, 0)).1 += 1;
            continue;
        }
        match (header, blanks.take()) {
            (Some(header), _) if is_full(&sheet, header) => {
                return Err(header.too_many().at(line.place(0)));
            }
            // Only a header tells a row of spaces from the gap between two mazes.
            (None, Some((number, _))) => return Err(blank_line(number)),
            (Some(header), Some((number, count))) if !sheet.has_floor() => {
                let missing = header.rows.saturating_sub(sheet.rows.len());
                for number in number..number + count.min(missing) {
                    sheet.push_row(Line { text: b"", number, ..line })?;
                }
                if is_full(&sheet, header) {
                    return Err(header.too_many().at(line.place(0)));
                }
            }
            _ => {}
        }
        sheet.push_row(line)?;
        let cols = Layout::of(&sheet, header).width;
        options.check_size(sheet.rows.len(), cols).map_err(|error| error.at(line.place(0)))?;
    }
    Ok(sheet)
}

fn notation(sheet: &Sheet, layout: Layout) -> Notation {
    let spaced = layout.pitch == 2;
    let open = if spaced { sheet.open.replace(' ', "") } else { sheet.open.clone() };
    let is_ragged = sheet.rows.iter().any(|row| row.span != sheet.extent);
    let usual_open = if is_ragged { " " } else { "." };
    let walls = if sheet.walls.is_empty() { "#" } else { &sheet.walls };
    let open = if open.is_empty() { usual_open } else { &open };
    let separator = if spaced { " " } else { "" }.into();
    Notation { separator, ..Notation::new(Format::Letters, walls, open) }
}

/// Short rows are open up to the outer wall where space is open, and an error elsewhere.
fn check_widths(sheet: &Sheet, layout: Layout, outline: &Outline) -> Result<(), Error> {
    let Range { start, end } = sheet.extent;
    if !sheet.has_floor() || sheet.open.contains(' ') && layout.pitch == 1 {
        return Ok(());
    }
    // Trailing spaces are cells if they end exactly where the whole rows do.
    let pads_are_cells = sheet.rows.iter().all(|row| row.padded == end);
    let mut short = sheet.rows.iter().filter(|row| row.span != sheet.extent);
    // One short row is a slip; several may trace the outer wall of a maze that is no rectangle.
    if layout.pitch == 1 && (pads_are_cells || outline.is_shaped() && short.clone().count() > 1) {
        return Ok(());
    }
    let Some(row) = short.next() else { return Ok(()) };
    let longest = sheet.rows.iter().max_by_key(|row| row.span.len()).unwrap_or(row);
    let (column, message) = if row.span.len() == longest.span.len() {
        (row.span.start, "this row is indented unlike the others".into())
    } else {
        let (len, line, full) = (row.span.len(), longest.line, longest.span.len());
        let column = if row.span.start > start { row.span.start } else { row.span.end };
        (column, format!("this row has {len} characters, but line {line} has {full}"))
    };
    let help = "give every row the same indent and the same number of cells";
    Err(Error::input(message, help).at(Place::new(row.line, column + 1)))
}

/// The gaps in the outer wall, or why they cannot stand for the ends. Closes the notches that a
/// path could cut across.
fn gaps(
    outline: &Outline,
    walls: &mut Bitmap,
    notation: &Notation,
    markers: &[Cell],
) -> Result<Vec<Vec<Cell>>, &'static str> {
    if notation.open.contains(' ') && notation.open.contains('.') {
        return Err(
            "both '.' and space fill the maze; if '.' is a marker, use --goal-char or --start-char",
        );
    }
    let mut gaps = outline.gaps(walls).ok_or(ends::NO_OUTER_WALL)?;
    if notation.open == " " {
        let marked = markers.iter().copied().collect();
        gaps.retain(|gap| {
            let notch = Notch::behind(gap, outline, walls, &marked);
            notch.inspect(|notch| notch.close_shortcut(walls)).is_none()
        });
    }
    Ok(gaps)
}
