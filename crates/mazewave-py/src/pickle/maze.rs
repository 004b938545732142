use std::sync::Arc;

use mazewave::{Cell, Keys};
use mazewave_io::picture::Backdrop;
use mazewave_io::{Choice, Drawing, Ends, Format, Frame, Maze, Notation, Placement};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::{Bytes, damaged, grids};
use crate::errors::OrRaise;

/// The grid, starts, goals, frame, notation, keys and doors, backdrop and notes of a maze.
pub type State<'py> = (
    grids::State<'py>,
    EndsState,
    EndsState,
    FrameState,
    NotationState,
    Option<(Lettered, Lettered)>,
    Option<(u8, Bytes<'py>)>,
    Vec<(String, String)>,
);
type Lettered = Vec<(Cell, char)>;
/// The cells, and one of `CHOICES` or else why they are unclear.
type EndsState = (Vec<Cell>, String);
/// Whether it counts rooms, and for metres the resolution, origin and yaw.
type FrameState = (bool, Option<(f64, (f64, f64), f64)>);
type NotationState =
    (String, String, String, String, bool, Vec<(Cell, char)>, bool, Option<(Vec<String>, usize)>);

const CHOICES: [(&str, Choice); 6] = [
    ("given", Choice::Given),
    ("marker", Choice::Marker),
    ("gap", Choice::Gap),
    ("corner", Choice::Corner),
    ("centre", Choice::Centre),
    ("every key", Choice::EveryKey),
];

pub fn state<'py>(py: Python<'py>, maze: &Maze) -> PyResult<State<'py>> {
    let Maze { grid, starts, goals, frame, notation, keys, backdrop, notes } = maze;
    let keys = keys.clone().map(|Keys { keys, doors }| (keys, doors));
    let ends = |Ends { cells, choice }: &Ends| {
        let name = CHOICES.into_iter().find(|known| known.1 == *choice);
        (cells.clone(), name.map_or_else(|| choice.to_string(), |known| known.0.into()))
    };
    let frame = match *frame {
        Frame::Metres(Placement { resolution, origin, yaw, .. }) => {
            (false, Some((resolution, origin, yaw)))
        }
        frame => (frame == Frame::Rooms, None),
    };
    let Notation { format, walls, open, separator, nested, exceptions, costs, drawing } =
        notation.clone();
    let drawing = drawing.map(|Drawing { lines, pitch }| (lines, pitch));
    let notation = (format.to_string(), walls, open, separator, nested, exceptions, costs, drawing);
    // A backdrop is its bytes a pixel, or 0 for a bit, and its pixels.
    let backdrop = match backdrop.as_deref() {
        None => None,
        Some(Backdrop::Ink(ink)) => {
            let lines = (0..ink.rows()).map(|row| ink.row(row).iter().copied());
            Some((0, grids::pack_rows(py, ink.rows(), ink.cols(), lines)?))
        }
        Some(Backdrop::Grey(pixels)) => Some((1, PyBytes::new(py, pixels))),
        Some(Backdrop::Colour(pixels)) => Some((3, PyBytes::new(py, pixels))),
    };
    Ok((
        grids::state(py, std::slice::from_ref(grid))?,
        ends(starts),
        ends(goals),
        frame,
        notation,
        keys,
        backdrop,
        notes.clone(),
    ))
}

pub fn restore(
    (grid, starts, goals, frame, notation, keys, backdrop, notes): State,
) -> PyResult<Maze> {
    let grid = grids::restore(grid)?.remove(0);
    let (rows, cols) = (grid.rows(), grid.cols());
    let ends = |(cells, name): EndsState| {
        let known = CHOICES.into_iter().find(|known| known.0 == name);
        Ends { cells, choice: known.map_or(Choice::Unclear(name), |known| known.1) }
    };
    let frame = match frame {
        (_, Some((resolution, origin, yaw))) => {
            Frame::Metres(Placement { resolution, origin, yaw, rows })
        }
        (true, None) => Frame::Rooms,
        (false, None) => Frame::Cells,
    };
    let (format, walls, open, separator, nested, exceptions, costs, drawing) = notation;
    let (format, drawing) = (
        format.parse::<Format>().or_raise()?,
        drawing.map(|(lines, pitch)| Drawing { lines, pitch }),
    );
    let notation = Notation { format, walls, open, separator, nested, exceptions, costs, drawing };
    let backdrop =
        match backdrop.as_ref().map(|(depth, pixels)| (usize::from(*depth), pixels.as_bytes())) {
            None => None,
            Some((0, bits)) => Some(Backdrop::Ink(grids::unpack_rows(rows, cols, bits)?)),
            Some((depth, pixels)) if pixels.len() != depth * rows * cols => return Err(damaged()),
            Some((1, pixels)) => Some(Backdrop::Grey(pixels.to_vec())),
            Some((_, pixels)) => Some(Backdrop::Colour(pixels.to_vec())),
        };
    Ok(Maze {
        grid: grid.into(),
        starts: ends(starts),
        goals: ends(goals),
        frame,
        notation,
        keys: keys.map(|(keys, doors)| Keys { keys, doors }),
        backdrop: backdrop.map(Arc::new),
        notes,
    })
}
