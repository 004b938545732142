use mazewave::{Cell, Direction};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::Bytes;

/// The start, length, whether it reached a goal, and steps of a path.
///
/// Each byte of the steps is a direction's place in `WAYS`, plus 8 for each step after the first.
pub type State<'py> = (Cell, f64, bool, Bytes<'py>);

const WAYS: [Direction; 8] = {
    use Direction::*;
    [Right, Left, Down, Up, DownRight, UpLeft, DownLeft, UpRight]
};

pub fn state<'py>(py: Python<'py>, path: &mazewave::Path) -> State<'py> {
    let pieces = path.runs().flat_map(|(way, steps)| {
        let code = WAYS.iter().take_while(|&&other| other != way).count();
        (0..steps).step_by(32).map(move |done| (code + 8 * ((steps - done).min(32) - 1)) as u8)
    });
    (path.start(), path.length(), path.reached(), PyBytes::new(py, &Vec::from_iter(pieces)))
}

pub fn restore((start, length, reached, steps): State) -> mazewave::Path {
    let runs = steps
        .as_bytes()
        .iter()
        .map(|&piece| (WAYS[usize::from(piece % 8)], usize::from(piece / 8) + 1));
    mazewave::Path::from_runs(start, runs, length).with_reached(reached)
}
