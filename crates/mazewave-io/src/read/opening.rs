//! What may come before the first row (blank lines, a title, a header), and which format follows.

use super::{
    costs,
    legend::{Legend, Meaning, unknown_character},
    lines::{Line, Lines},
    ros, strokes,
    words::{is_delimiter, list_start},
};
use crate::{Error, Format, Options, Place};

/// How much of a line decides what kind of line it is.
const SAMPLE: usize = 4096;

/// The size that a file announces.
#[derive(Clone, Copy)]
pub struct Header {
    pub rows: usize,
    pub cols: usize,
}

impl Header {
    pub fn new(rows: usize, cols: usize, options: &Options) -> Result<Self, Error> {
        options.check_size(rows, cols)?;
        if rows == 0 || cols == 0 {
            let message = format!("the header announces {rows} by {cols} cells");
            return Err(Error::input(message, "a maze needs at least one row and one column"));
        }
        Ok(Self { rows, cols })
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether lines of `width` cells can fill the maze: as rows, all in one, or one a line.
    pub fn allows_width(self, width: usize) -> bool {
        [self.cols, self.cells(), 1].contains(&width)
    }

    pub fn wrong_width(self, width: usize) -> Error {
        let Self { rows, cols } = self;
        let help = if width == rows {
            format!("the row fits the header swapped: rows come first, so write \"{cols} {rows}\"")
        } else {
            "correct the row or the header".into()
        };
        Error::input(format!("this row has {width} cells, but the header announces {cols}"), help)
    }

    pub fn too_few(self, cells: usize) -> Error {
        let Self { rows, cols } = self;
        Error::input(
            format!("the header announces {rows} rows of {cols}, but only {cells} cells follow"),
            "add the missing rows, or correct the header",
        )
    }

    pub fn too_many(self) -> Error {
        let Self { rows, cols } = self;
        Error::input(
            format!("the header announces {rows} rows of {cols}, but more follows"),
            "remove the rest, or correct the header",
        )
    }
}

pub fn blank_line(number: usize) -> Error {
    let help = "remove it: a file holds one maze";
    Error::input("there is a blank line inside the maze", help).at(Place::new(number, 1))
}

/// Reads up to the first row, and leaves `lines` there.
pub fn read(
    lines: &mut Lines,
    legend: &Legend,
    options: &Options,
) -> Result<(Format, Option<Header>), Error> {
    let mut header = None;
    let mut title = Title::default();
    loop {
        lines.mark();
        let Some(line) = lines.piece()? else {
            return Err(title.as_row.unwrap_or_else(|| match header {
                Some(header) => Header::too_few(header, 0).at(lines.end()),
                None => Error::input("the input is empty", "give a maze, such as S..G or 0 0 0"),
            }));
        };
        if line.is_blank() {
            continue;
        }
        let text = sample(line);
        if let Some(format) = headless_format(&text, legend, options) {
            lines.rewind(0);
            return Ok((format, None));
        }
        let format = row_format(&text, legend, options);
        if header.is_none() && line.skipped == 0 {
            let place = line.place(0);
            let take = if options.costs { take_header_of_costs } else { take_header };
            if let Some((rows, cols)) = take(lines, &text)? {
                header = Some(Header::new(rows, cols, options).map_err(|error| error.at(place))?);
                continue;
            }
        }
        lines.rewind(0);
        match (format, title.as_row) {
            (Some(_), Some(error)) if !title.has_words => return Err(error),
            (Some(format), _) => return Ok((options.format.unwrap_or(format), header)),
            (None, as_row) => title.as_row = as_row,
        }
        if let Some(line) = lines.line()? {
            title.add(line, legend);
        }
    }
}

/// The format that begins with this line, among those that take no `rows cols` header.
fn headless_format(text: &str, legend: &Legend, options: &Options) -> Option<Format> {
    let is_drawn = || {
        let is_named = |c| strokes::Stroke::of(c).is_some() && legend.meaning(c).is_some();
        strokes::is_top_wall(text) && !text.chars().any(|c| c != 'o' && is_named(c))
    };
    match options.format {
        Some(Format::Letters | Format::Matrix) => None,
        Some(Format::Drawn)
            if text.chars().filter(|c| c.is_alphabetic() && *c != 'o').count() > 2 =>
        {
            None
        }
        Some(format) => Some(format),
        None if text.trim_start().starts_with("type octile") => Some(Format::Map),
        None if ros::is_setting(text) => Some(Format::Ros),
        None => is_drawn().then_some(Format::Drawn),
    }
}

fn sample(line: Line) -> String {
    let indent = line.text.len() - line.text.trim_ascii_start().len();
    String::from_utf8_lossy(&line.text[..line.text.len().min(indent + SAMPLE)]).into_owned()
}

/// The lines above the maze. Without words they are no title, but rows of unknown characters.
#[derive(Default)]
struct Title {
    has_words: bool,
    /// What is wrong with the first line, taken as a row.
    as_row: Option<Error>,
}

impl Title {
    fn add(&mut self, line: Line, legend: &Legend) {
        let text = sample(line);
        let mut letters = text.chars().filter(|c| c.is_alphabetic());
        self.has_words |= letters.next().is_some_and(|first| letters.any(|c| c != first));
        let mut offset = 0;
        while self.as_row.is_none() && offset < line.text.len() {
            match line.char_at(offset) {
                Ok((c, len)) if legend.meaning(c).is_some() => offset += len,
                Ok((c, _)) => self.as_row = Some(unknown_character(c).at(line.place(offset))),
                Err(error) => self.as_row = Some(error),
            }
        }
    }
}

/// The format of which this is a row, typos allowed; `None` for a title.
fn row_format(text: &str, legend: &Legend, options: &Options) -> Option<Format> {
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    // Keys and costs give letters and digits a meaning, which must not turn titles into rows.
    let is_row = !text.trim().contains(' ') || text.contains(['#', '@', '█']);
    let is_known = |c| match legend.meaning(c) {
        Some(Meaning::Letter) => is_row,
        Some(Meaning::Digit) => !text.trim().contains(is_delimiter),
        meaning => meaning.is_some(),
    };
    let known = || marks().filter(|&c| is_known(c));
    let (all, letters) = (marks().count(), known().count());
    let is_cost = |word: &str| costs::parse(word.as_bytes()).is_some();
    let is_number = |word: &&str| {
        word.parse::<f64>().is_ok()
            || options.costs && *word != "#" && is_cost(word)
            || 2 * word.bytes().filter(u8::is_ascii_digit).count() > word.len()
    };
    let words = || text.split(is_delimiter).filter(|word| !word.is_empty());
    let numbers = words().filter(is_number).count();
    // A lone `7` or `1.5` is one cost, where `123` is three.
    let is_one_cost =
        options.costs && (all == 1 || text.contains('.')) && text.trim().parse::<f64>().is_ok();
    if is_one_cost || options.costs && numbers > 0 && words().count() > 1 && words().all(is_cost) {
        Some(Format::Matrix)
    } else if letters == all {
        Some(Format::Letters)
    } else if 2 * numbers > words().count() || list_start(text.as_bytes()).is_some() {
        Some(Format::Matrix)
    } else if 2 * letters > all || 2 * letters == all && known().any(|c| !c.is_alphabetic()) {
        Some(Format::Letters)
    } else {
        options.format.filter(|_| numbers == words().count())
    }
}

/// If the marked line, just read, begins with `rows cols`, moves past them. Otherwise the mark
/// stays.
fn take_header(lines: &mut Lines, text: &str) -> Result<Option<(usize, usize)>, Error> {
    let is_binary = |text: &str| text.trim().chars().all(|c| matches!(c, '0' | '1'));
    let Some((rows, rest)) = leading_number(text) else { return Ok(None) };
    if rest.trim().is_empty() {
        // A number a line, unless both lines could be rows.
        let next = lines.piece()?.map(sample).unwrap_or_default();
        let cols = leading_number(&next).filter(|(_, rest)| rest.trim().is_empty());
        let is_header = !(is_binary(text) && is_binary(&next));
        return Ok(cols.filter(|_| is_header).map(|(cols, _)| (rows, cols)));
    }
    let is_gap = |c| " \t,;".contains(c);
    let rest = rest.trim_start_matches(is_gap);
    let times = rest.strip_prefix(['x', '×']).filter(|_| rows > 1);
    let Some((cols, rest)) = leading_number(times.unwrap_or(rest)) else { return Ok(None) };
    if !(rest.is_empty() || rest.starts_with(is_gap)) {
        return Ok(None);
    }
    let cells = rest.trim_start_matches(is_gap);
    let is_header = match (rows, cols) {
        // `1 1` is also a row of two walls, unless exactly one cell follows.
        (1, 1) => {
            let is_one_cell = |text: &str| {
                let text = text.trim();
                text.chars().count() == 1 || text.contains('.') && text.parse::<f64>().is_ok()
            };
            let alone = cells.is_empty();
            (alone || is_one_cell(cells)) && {
                let next = next_sample(lines)?;
                if alone { is_one_cell(&next) } else { next.is_empty() }
            }
        }
        (0 | 1, 0 | 1) => false,
        (0, _) | (_, 0) => cells.is_empty(),
        _ => true,
    };
    if is_header {
        lines.rewind(text.len() - cells.len());
    }
    Ok(is_header.then_some((rows, cols)))
}

/// Like [`take_header`] where any number may be a cell. Then `RxC` is a header, and so are two
/// numbers above a line that does not hold two.
fn take_header_of_costs(lines: &mut Lines, text: &str) -> Result<Option<(usize, usize)>, Error> {
    let count = |text: &str| text.split(is_delimiter).filter(|word| !word.is_empty()).count();
    let is_header = text.contains(['x', '×'])
        || count(text) == 2 && ![0, 2].contains(&count(&next_sample(lines)?));
    if is_header { take_header(lines, text) } else { Ok(None) }
}

/// The start of the next line that is not blank; empty at the end of input.
fn next_sample(lines: &mut Lines) -> Result<String, Error> {
    while let Some(line) = lines.piece()? {
        if !line.is_blank() {
            return Ok(sample(line));
        }
    }
    Ok(String::new())
}

/// A whole number without leading zeros, and the text after it.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_number = digits == "0" || digits.starts_with(|c| c != '0');
    is_number.then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}
