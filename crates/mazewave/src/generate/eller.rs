//! Eller's algorithm: a perfect maze, one row of rooms at a time.

use super::dice::Dice;
use super::trees::{DOWN, RIGHT};
use crate::{Error, memory};

/// Which rooms of the current row are joined by the rows above.
///
/// Joined rooms form a ring in order of column. Corridors cannot cross, so two neighbours are in
/// one ring exactly when each is next to the other in it.
pub(super) struct Eller {
    next: Vec<usize>,
    previous: Vec<usize>,
    doors: Vec<u8>,
}

impl Eller {
    pub fn new(cols: usize) -> Result<Self, Error> {
        let alone = || {
            let mut ring = Vec::new();
            memory::reserve(&mut ring, cols)?;
            ring.extend(0..cols);
            Ok::<_, Error>(ring)
        };
        Ok(Self { next: alone()?, previous: alone()?, doors: memory::zeroed(1, cols)? })
    }

    /// The doors of the next row of rooms. The last row joins all that is still apart.
    pub fn row(&mut self, dice: &mut Dice, is_last: bool) -> &[u8] {
        let cols = self.doors.len();
        for room in 0..cols {
            self.doors[room] = 0;
            if room + 1 < cols && self.next[room] != room + 1 && (is_last || dice.chance(0.5)) {
                self.link(self.previous[room + 1], self.next[room]);
                self.link(room, room + 1);
                self.doors[room] |= RIGHT;
            }
            // The last room of a ring must lead down, or its part of the maze would be cut off.
            if is_last || self.next[room] != room && dice.chance(0.6) {
                self.link(self.previous[room], self.next[room]);
                self.link(room, room);
            } else {
                self.doors[room] |= DOWN;
            }
        }
        &self.doors
    }

    fn link(&mut self, left: usize, right: usize) {
        (self.next[left], self.previous[right]) = (right, left);
    }
}
