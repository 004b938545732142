//! Moving AI benchmark maps: `type octile`, `height`, `width`, `map`, then the rows.

use mazewave::Grid;

use super::{bits::Bits, lines::Lines, opening::Header};
use crate::{Ends, Error, Format, Maze, Notation, Options};

const WALLS: &str = "@OTW";
const OPEN: &str = ".GS";
const TERRAIN: ([u8; 7], usize) = (*b"@OTW.GS", WALLS.len());

pub fn read(lines: &mut Lines, options: &Options) -> Result<Maze, Error> {
    let header = read_header(lines, options)?;
    let mut cells = Bits::default();
    while !(options.interactive && cells.len() == header.cells())
        && let Some(line) = lines.line()?
    {
        let row = line.text.trim_ascii();
        let indent = line.text.trim_ascii_end().len() - row.len();
        if row.is_empty() {
            continue;
        }
        if cells.len() == header.cells() {
            return Err(header.too_many().at(line.place(indent)));
        }
        cells.reserve(row.len())?;
        let taken = cells.take_known(row, TERRAIN);
        if taken < row.len() {
            let message = format!("{:?} has no meaning in a map", line.char_at(indent + taken)?.0);
            let help = format!("walls are any of {WALLS}, and open cells any of {OPEN}");
            return Err(Error::input(message, help).at(line.place(indent + taken)));
        }
        if taken != header.cols {
            let message = format!("this row has {taken} cells, but the width is {}", header.cols);
            let swapped = taken == header.rows;
            let help = if swapped { "height and width are swapped" } else { "correct the row" };
            return Err(Error::input(message, help).at(line.place(indent + taken.min(header.cols))));
        }
    }
    if cells.len() < header.cells() {
        return Err(header.too_few(cells.len()).at(lines.end()));
    }
    let mut walls = cells.into_rows(header.cols)?;
    let mut notation = Notation::new(Format::Map, WALLS, OPEN);
    if options.invert {
        walls.invert();
        notation.invert();
    }
    let ends = Ends::unclear("a map marks none");
    let grid = Grid::new(&walls)?;
    Ok(Maze::new(grid, (ends.clone(), ends), notation))
}

fn read_header(lines: &mut Lines, options: &Options) -> Result<Header, Error> {
    let help = "a map opens with the lines \"type octile\", \"height N\", \"width N\" and \"map\"";
    let (mut height, mut width) = (None, None);
    while let Some(line) = lines.line()? {
        let text = String::from_utf8_lossy(line.text);
        let words: Vec<_> = text.split_whitespace().take(3).collect();
        let refuse = |message: &str, help| Error::input(message, help).at(line.place(0));
        let size = |word: &str| word.parse().map_err(|_| refuse("this is not a size", help));
        match (words.as_slice(), height, width) {
            ([] | ["type", "octile"], ..) => {}
            (["type", kind], ..) => {
                let help = "only \"type octile\" maps, whose characters are cells, can be read";
                return Err(refuse(&format!("maps of type {kind:?} are not supported"), help));
            }
            (["height", word], None, _) => height = Some(size(word)?),
            (["width", word], _, None) => width = Some(size(word)?),
            (["map"], Some(rows), Some(cols)) => {
                return Header::new(rows, cols, options).map_err(|error| error.at(line.place(0)));
            }
            _ => return Err(refuse("this line does not belong in a map's header", help)),
        }
    }
    Err(Error::input("the map ends in its header", help).at(lines.end()))
}
