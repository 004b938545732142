//! Which kinds of file there are, and what each can hold.

use std::path::Path;

use super::file::is_stream;
use crate::{Error, Solution};

/// A kind of file to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A picture.
    Png,
    /// A picture that scales.
    Svg,
    /// An animation of the search.
    Gif,
    /// What the command prints.
    Text,
    /// A solution as one object.
    Json,
    /// A path's points, or a field's rows.
    Csv,
    /// A NumPy array.
    Npy,
    /// Walls at a bit a cell.
    Pbm,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Png, Self::Svg, Self::Gif, Self::Text, Self::Json, Self::Csv, Self::Npy, Self::Pbm];

    /// The kind that a path's extension names, in any case.
    ///
    /// ```
    /// use mazewave_io::save::Kind;
    ///
    /// assert_eq!(Kind::of("solved.PNG")?, Kind::Png);
    /// assert!(Kind::of("solved.doc").is_err());
    /// # Ok::<(), mazewave_io::Error>(())
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::among(Self::ALL, path.as_ref(), "write")
    }

    /// The extension, without its dot.
    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "txt", "json", "csv", "npy", "pbm"][self as usize]
    }

    fn among(kinds: &[Self], path: &Path, action: &str) -> Result<Self, Error> {
        let cause = match path.extension() {
            None if is_stream(path) => return Ok(Self::Text),
            None => "it has no extension".into(),
            Some(found) => {
                match kinds.iter().find(|kind| found.eq_ignore_ascii_case(kind.extension())) {
                    Some(&kind) => return Ok(kind),
                    None => format!("the extension .{} does not fit", found.display()),
                }
            }
        };
        Err(Error::input(format!("cannot {action} {}: {cause}", path.display()), offer(kinds)))
    }
}

/// What is to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A maze with its path, or with the lack of one.
    Solution,
    /// A maze alone.
    Maze,
    /// A distance field.
    Field,
    /// A generator's maze.
    Generated,
    /// The answers to a batch of queries.
    Table,
}

impl Subject {
    /// The kinds of file that can hold it.
    pub fn kinds(self) -> &'static [Kind] {
        use Kind::*;
        match self {
            Self::Solution => &[Png, Svg, Gif, Text, Json, Csv],
            Self::Maze | Self::Generated => &[Png, Svg, Text, Npy, Pbm],
            Self::Field => &[Png, Npy, Csv, Text],
            Self::Table => &[Csv, Text],
        }
    }

    pub(super) fn of(solution: Option<&Solution>) -> Self {
        if solution.is_some() { Self::Solution } else { Self::Maze }
    }

    pub(super) fn kind_for(self, path: &Path) -> Result<Kind, Error> {
        Kind::among(self.kinds(), path, &format!("save {} as", self.noun()))
    }

    pub(super) fn refuse(self, kind: Kind) -> Error {
        let message = format!("cannot save {} as .{}", self.noun(), kind.extension());
        Error::input(message, offer(self.kinds()))
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Solution => "a solution",
            Self::Maze | Self::Generated => "a maze",
            Self::Field => "a field",
            Self::Table => "a table",
        }
    }
}

fn offer(kinds: &[Kind]) -> String {
    let names: Vec<_> = kinds.iter().map(|kind| format!(".{}", kind.extension())).collect();
    format!("use one of {}", names.join(", "))
}
