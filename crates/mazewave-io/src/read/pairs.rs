//! The starts and goals of a batch: CSV, or a Moving AI scenario file.

use std::io::Read;

use super::{bits::reserve, lines::Lines};
use crate::{Error, Pair, Pairs, Place};

const CSV_HELP: &str =
    "give the columns start_row,start_col,goal_row,goal_col, or a Moving AI .scen";
const SCENARIO_HELP: &str =
    "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, length";
/// Bounds the length of a line, at a megabyte.
const CELLS_IN_A_LINE: u64 = 0;

impl Pairs {
    /// Reads a CSV table or a Moving AI `.scen`; the content decides.
    ///
    /// A table's header names the columns `start_row`, `start_col`, `goal_row` and `goal_col` or,
    /// for `metres`, `start_x`, `start_y`, `goal_x` and `goal_y`. They may stand in any order
    /// among others. A table of just those four needs no header.
    pub fn read(mut input: impl Read, metres: bool) -> Result<Self, Error> {
        let mut lines = Lines::new(&mut input, CELLS_IN_A_LINE);
        loop {
            lines.mark();
            let Some(line) = lines.line()? else {
                return Err(Error::input("there are no queries", CSV_HELP));
            };
            let text = line.as_str()?.to_owned();
            let words = || text.split([',', ';', '\t', ' ', '"']).filter(|word| !word.is_empty());
            let numbers = words().filter(|word| word.parse::<f64>().is_ok()).count();
            let is_version = numbers == 1 && text.trim().to_lowercase().starts_with("version");
            let is_scenario = numbers == 8 && text.contains(".map");
            if is_version || is_scenario {
                if metres {
                    return Err(Error::input("a .scen counts cells, not metres", "drop --metres"));
                }
                lines.rewind(0);
                if is_version {
                    lines.line()?;
                }
                return read_scenarios(&mut lines);
            }
            let is_row = 2 * numbers > words().count();
            let lower = text.to_lowercase();
            let mentions = lower.matches("start").count() + lower.matches("goal").count();
            if is_row || mentions > 2 {
                lines.rewind(0);
                return read_table(&mut lines, &text, !is_row, metres);
            }
        }
    }
}

fn read_scenarios(lines: &mut Lines) -> Result<Pairs, Error> {
    let (mut pairs, mut map_shape) = (Vec::new(), None);
    while let Some(line) = lines.line()? {
        let refuse = |message: &str| Error::input(message, SCENARIO_HELP).at(line.place(0));
        // From the end, since a map's name may hold spaces.
        let words: Vec<_> = line.as_str()?.split_whitespace().collect();
        if words.is_empty() {
            continue;
        }
        let Some(last) = words.last_chunk::<7>().filter(|_| words.len() >= 9) else {
            return Err(refuse(&format!("this line has {} fields, not 9", words.len())));
        };
        let mut numbers = [0.0; 7];
        for (value, word) in numbers.iter_mut().zip(last) {
            *value = number(word).ok_or_else(|| refuse(&format!("{word:?} is not a number")))?;
        }
        let [width, height, start_x, start_y, goal_x, goal_y, length] = numbers;
        let shape = (height as usize, width as usize);
        if *map_shape.get_or_insert(shape) != shape {
            return Err(refuse("this scenario is for a map of another size than the first"));
        }
        reserve(&mut pairs, 1)?;
        let (start, goal) = ((start_y, start_x), (goal_y, goal_x));
        pairs.push(Pair { line: line.number, start, goal, published: Some(length) });
    }
    if pairs.is_empty() {
        return Err(Error::input("there are no scenarios", SCENARIO_HELP));
    }
    Ok(Pairs { pairs, map_shape })
}

fn read_table(
    lines: &mut Lines,
    first: &str,
    has_header: bool,
    metres: bool,
) -> Result<Pairs, Error> {
    let (mut text, above) = (Vec::new(), lines.end().line - 1);
    let mut separators = b"\t;, ".iter().copied();
    let count = |separator| first.trim().bytes().filter(|&byte| byte == separator).count();
    let separator = separators.find(|&separator| count(separator) >= 3).unwrap_or(b',');
    while let Some(line) = lines.line()? {
        reserve(&mut text, line.text.len() + 1)?;
        text.extend(line.text);
        text.push(b'\n');
    }
    let mut table = csv::ReaderBuilder::new();
    let mut table =
        table.delimiter(separator).has_headers(false).flexible(true).from_reader(&text[..]);
    let (mut pairs, mut record) = (Vec::new(), csv::ByteRecord::new());
    let (mut columns, mut width) = (None, 0);
    while table.read_byte_record(&mut record).map_err(std::io::Error::from)? {
        // The reader stands after the record; where it began would count blank lines above it.
        let line = above + table.position().line() as usize - 1;
        let refuse = |message: String, help| Error::input(message, help).at(Place::new(line, 1));
        let fields = record.iter().map(<[u8]>::trim_ascii);
        let fields: Vec<_> =
            fields.filter(|field| separator != b' ' || !field.is_empty()).collect();
        let Some(last) = fields.iter().rposition(|field| !field.is_empty()) else { continue };
        if fields[0].starts_with(b"#") && columns.is_some() && last < 3 {
            continue;
        }
        let wanted = match columns {
            Some(columns) => columns,
            None if has_header => {
                let found = find_columns(&fields, metres);
                (columns, width) =
                    (Some(found.map_err(|error| error.at(Place::new(line, 1)))?), fields.len());
                continue;
            }
            None => {
                width = 4;
                *columns.insert([0, 1, 2, 3])
            }
        };
        if last >= width {
            let message = format!("this row has {} fields, not {width}", last + 1);
            return Err(refuse(message, CSV_HELP));
        }
        let mut values = [0.0; 4];
        for ((value, column), name) in values.iter_mut().zip(wanted).zip(column_names(metres)) {
            let field = String::from_utf8_lossy(fields.get(column).unwrap_or(&&[][..]));
            let wrong = || refuse(format!("{name} is {field:?}, not a number"), "correct the row");
            *value = number(&field).ok_or_else(wrong)?;
        }
        reserve(&mut pairs, 1)?;
        let (start, goal) = ((values[0], values[1]), (values[2], values[3]));
        pairs.push(Pair { line, start, goal, published: None });
    }
    Ok(Pairs { pairs, map_shape: None })
}

pub fn column_names(metres: bool) -> [&'static str; 4] {
    if metres {
        ["start_x", "start_y", "goal_x", "goal_y"]
    } else {
        ["start_row", "start_col", "goal_row", "goal_col"]
    }
}

/// Where each needed column stands, however its name is cased or spaced.
fn find_columns(header: &[&[u8]], metres: bool) -> Result<[usize; 4], Error> {
    let letters = |name: &[u8]| {
        let letters = name.iter().filter(|byte| byte.is_ascii_alphanumeric());
        letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect::<String>()
    };
    let header: Vec<_> = header.iter().map(|name| letters(name).replace("column", "col")).collect();
    let (names, mut columns) = (column_names(metres), [0; 4]);
    for (column, name) in columns.iter_mut().zip(names) {
        let mut found = (0..header.len()).filter(|&at| header[at] == letters(name.as_bytes()));
        let (Some(only), None) = (found.next(), found.next()) else {
            let message = format!("the header needs exactly one column named {name}");
            let with = if metres { "with" } else { "without" };
            let help = format!("{with} --metres, the columns are {}", names.join(","));
            return Err(Error::input(message, help));
        };
        *column = only;
    }
    Ok(columns)
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
