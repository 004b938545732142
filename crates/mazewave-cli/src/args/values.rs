//! The values that options take.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Two numbers. Only the maze can tell whether they are a cell, a place in metres, or outside it.
pub type Point = (f64, f64);

pub fn point(text: &str) -> Result<Point, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = text.trim_matches(['(', ')', '[', ']']).split_once(',');
    pair.and_then(|(first, second)| number(first).zip(number(second)))
        .ok_or("a cell is ROW,COL, such as 0,3; with --metres, a point is X,Y")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |text: &str| text.trim().parse().ok();
    (text.split_once(['x', 'X', '×']).and_then(|(rows, cols)| side(rows).zip(side(cols))))
        .ok_or("a size is ROWSxCOLS, such as 21x41")
}

/// One of some named values, which help and completions list.
pub fn choice<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown name")
    })
}
