use std::fmt;

/// Why a maze could not be read or solved. The messages are fit to show.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be opened or read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The input is not a maze, or is ambiguous.
    #[error(transparent)]
    Input(Box<Problem>),
    /// The grid refused a cell, or memory ran out.
    #[error(transparent)]
    Grid(#[from] mazewave::Error),
}

impl Error {
    pub(crate) fn input(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Input(Box::new(Problem { message: message.into(), place: None, help: help.into() }))
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        if let Self::Input(problem) = &mut self {
            problem.place = Some(place);
        }
        self
    }
}

/// What is wrong with an input, where, and what to do about it.
#[derive(Debug, thiserror::Error)]
pub struct Problem {
    /// The cause.
    pub message: String,
    /// Where it is, unless it concerns the whole input.
    pub place: Option<Place>,
    /// What settles it.
    pub help: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        writeln!(f, "{}", self.message)?;
        if let Some(Place { line, excerpt: Some((text, caret)), .. }) = &self.place {
            let gutter = line.to_string().len();
            writeln!(f, "  {line} | {text}\n  {:gutter$} | {:caret$}^", "", "")?;
        }
        write!(f, "help: {}", self.help)
    }
}

/// A position in a text, counted from 1 as editors do.
#[derive(Clone, Debug)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
    /// The text around the position, and how many of its characters come before it.
    pub(crate) excerpt: Option<(String, usize)>,
}

impl Place {
    /// A position in a line whose text is gone.
    pub(crate) fn new(line: usize, column: usize) -> Self {
        Self { line, column, excerpt: None }
    }
}
