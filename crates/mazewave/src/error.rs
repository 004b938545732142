use crate::Cell;

/// Why a question could not be answered. "No path" is an answer, and not among these.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cell lies outside the grid.
    #[error(
        "cell {cell:?} is outside the grid of {rows} rows and {cols} columns{}",
        swap_hint(*cell, *rows, *cols)
    )]
    Outside {
        /// The cell asked for.
        cell: Cell,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        cols: usize,
    },
    /// A field was asked for from a wall.
    #[error("the source {0:?} is a wall")]
    SourceOnWall(Cell),
    /// An argument has a value that means nothing; the text names it.
    #[error("{0}")]
    Invalid(String),
    /// A distance is too large for the type that was to hold it.
    #[error("a distance of {distance} does not fit {type_name}; use a wider type or a limit")]
    Overflow {
        /// A distance that does not fit.
        distance: f64,
        /// The type, as NumPy names it.
        type_name: &'static str,
    },
    /// The system refused an allocation.
    #[error("out of memory: could not allocate {bytes} bytes")]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u128,
    },
    /// A search over states used up its budget. There may still be a path.
    #[error("the search found {budget} states and no answer yet; raise the maximum of states")]
    TooManyStates {
        /// The most states that it was allowed.
        budget: usize,
    },
    /// One query of a batch failed: the first, if several would.
    #[error("query {index}: {cause}")]
    InBatch {
        /// Its place in the batch, from 0.
        index: usize,
        /// What was wrong with it.
        cause: Box<Error>,
    },
    /// The caller's watcher asked to stop.
    #[error("interrupted")]
    Interrupted,
}

fn swap_hint((row, col): Cell, rows: usize, cols: usize) -> String {
    if col < rows && row < cols {
        format!("; cells are (row, col), so did you swap them and mean ({col}, {row})?")
    } else {
        String::new()
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
