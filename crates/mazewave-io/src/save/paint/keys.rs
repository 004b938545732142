//! Keys and doors: a key has the colour of the doors that it opens.

use mazewave::{Cell, Keys};

use super::{KEYS, Layout, OPEN, Stroke};

/// Shapes in a cell ten units wide, from its centre.
const DOOR: [[f32; 2]; 5] = [[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0], [-4.0, -4.0]];
const BLADE: [[f32; 2]; 3] = [[-2.0, 0.0], [3.4, 0.0], [3.4, 2.0]];
/// In smaller cells the shapes cannot be told apart.
const SMALLEST_CELL: f32 = 4.0;

/// A square frame for each door, and a key for each key.
pub fn strokes(Keys { keys, doors }: &Keys, layout: &Layout) -> Vec<Stroke> {
    if layout.cell_size() < SMALLEST_CELL {
        return Vec::new();
    }
    let unit = layout.cell_size() / 10.0;
    let line = |cell: Cell, shape: &[[f32; 2]], width: f32, colour| {
        let [x, y] = layout.centre(cell);
        let points = shape.iter().map(|[right, down]| [x + right * unit, y + down * unit]);
        Stroke::new(points.collect(), width * unit, colour)
    };
    let colour = |letter: char| KEYS[(letter as usize).wrapping_sub('a' as usize) % KEYS.len()];
    let doors = doors.iter().map(|&(cell, letter)| line(cell, &DOOR, 2.0, colour(letter)));
    let keys = keys.iter().flat_map(|&(cell, letter)| {
        let (bow, colour) = (&BLADE[..1], colour(letter));
        // White first, to stand out from a path beneath.
        let parts =
            [(bow, 5.6, OPEN), (&BLADE, 2.6, OPEN), (bow, 4.4, colour), (&BLADE, 1.4, colour)];
        let parts = parts.into_iter().chain([(bow, 1.6, OPEN)]);
        parts.map(move |(shape, width, colour)| line(cell, shape, width, colour))
    });
    doors.chain(keys).collect()
}
