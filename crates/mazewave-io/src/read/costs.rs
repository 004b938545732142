//! Numbers that are the costs of entering their cells.

use mazewave::{Cell, Grid};

use super::opening::Header;
use crate::Error;

pub const NEITHER_HELP: &str =
    "0 is an open cell and 1 a wall; if the numbers are costs, use --costs";

/// An open grid with these costs, row by row. Infinity is a wall.
pub fn grid(rows: usize, cols: usize, costs: impl IntoIterator<Item = f64>) -> Result<Grid, Error> {
    Ok(Grid::from_fn(rows, cols, |_| false)?.with_costs(costs)?)
}

/// A letter maze's grid in which each digit is its cell's cost. Other open cells cost 1.
pub fn with_digits(grid: Grid, symbols: &[(Cell, char)]) -> Result<Grid, Error> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut symbols = symbols.iter().peekable();
    let costs = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).map(|cell| {
        let symbol = symbols.next_if(|(at, _)| *at == cell);
        symbol.and_then(|(_, c)| c.to_digit(10)).unwrap_or(1)
    });
    Ok(grid.with_costs(costs)?)
}

/// The cost that a word spells. A number too large to hold must not pass for a wall.
pub fn parse(word: &[u8]) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = word {
        return Some((digit - b'0').into());
    }
    let word = str::from_utf8(word).ok()?;
    if matches!(word, "#" | "∞" | "np.inf" | "math.inf") {
        return Some(f64::INFINITY);
    }
    let has_digits = || word.bytes().any(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|cost: &f64| cost.is_finite() || !has_digits())
}

/// Refuses two columns whose first row could as well be a header.
pub fn check_first_row(costs: &[f64], size: Header) -> Result<(), Error> {
    let rows = size.rows - 1;
    if size.cols == 2 && rows > 1 && costs[..2] == [rows as f64, 2.0] {
        return Err(Error::input(
            format!("the first line, \"{rows} 2\", may be a header or a row of costs"),
            format!("write a header as \"{rows}x2\", or the costs as \"{rows}.0 2.0\""),
        ));
    }
    Ok(())
}
