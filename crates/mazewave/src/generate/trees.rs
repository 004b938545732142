//! Random spanning trees over a maze's rooms, held whole.

use super::dice::Dice;
use crate::partition::Partition;
use crate::{Error, memory};

/// A room's byte has a bit for each open door, numbered as the directions are.
pub(super) const RIGHT: u8 = 1;
pub(super) const DOWN: u8 = 4;
/// Set in a room that has joined the tree.
const JOINED: u8 = 0x10;
/// Set in the frame round the rooms.
const FRAME: u8 = 0x20;
/// The top two bits hold a direction that the algorithm wants to remember.
const NOTE_SHIFT: u8 = 6;

/// A byte for each room, in a frame.
pub(super) struct Rooms {
    rows: usize,
    cols: usize,
    bytes: Vec<u8>,
    moves: [usize; 4],
}

impl Rooms {
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        let stride = cols + 1;
        let mut bytes = memory::zeroed(rows + 2, stride)?;
        bytes[..stride].fill(FRAME);
        bytes[(rows + 1) * stride..].fill(FRAME);
        bytes.iter_mut().skip(cols).step_by(stride).for_each(|byte| *byte = FRAME);
        Ok(Self { rows, cols, bytes, moves: [1, usize::MAX, stride, stride.wrapping_neg()] })
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.bytes[self.room(row, 0)..][..self.cols]
    }

    /// Walks into new rooms while there are any, and backs up when there are none.
    pub fn carve_depth_first(&mut self, dice: &mut Dice) {
        let first = self.random_room(dice);
        let mut room = first;
        self.bytes[room] |= JOINED;
        loop {
            let ways = self.ways_without(room, JOINED | FRAME);
            if ways != 0 {
                let way = dice.one_of(ways);
                room = self.open_door(room, way);
                self.bytes[room] |= JOINED | (way as u8 ^ 1) << NOTE_SHIFT;
            } else if room != first {
                room = room.wrapping_add(self.moves[self.note(room)]);
            } else {
                break;
            }
        }
    }

    /// Opens doors in random order, each unless its two rooms are joined already.
    pub fn carve_kruskal(&mut self, dice: &mut Dice) -> Result<(), Error> {
        let mut joined = Partition::of(self.bytes.len())?;
        let mut doors: Vec<usize> = Vec::new();
        memory::reserve(&mut doors, 2 * self.rows * self.cols)?;
        for room in self.rooms() {
            let ways = self.ways_without(room, FRAME) & (RIGHT | DOWN);
            doors.extend(crate::bitmap::ones(ways.into()).map(|way| room * 4 + way));
        }
        while !doors.is_empty() {
            let door = doors.swap_remove(dice.below(doors.len()));
            let (room, way) = (door / 4, door % 4);
            let (here, there) =
                (joined.root(room as u32), joined.root((room + self.moves[way]) as u32));
            if here != there {
                joined.join(here, there);
                self.open_door(room, way);
            }
        }
        Ok(())
    }

    /// Joins each room to the tree by a random walk with its loops erased.
    pub fn carve_wilson(&mut self, dice: &mut Dice) {
        let root = self.random_room(dice);
        self.bytes[root] |= JOINED;
        for first in self.rooms() {
            let mut room = first;
            // Remembering only the last way out of each room erases the loops.
            while self.bytes[room] & JOINED == 0 {
                let way = dice.below(4);
                let next = room.wrapping_add(self.moves[way]);
                self.bytes[room] = (way as u8) << NOTE_SHIFT;
                room = if self.bytes[next] == FRAME { room } else { next };
            }
            room = first;
            while self.bytes[room] & JOINED == 0 {
                self.bytes[room] |= JOINED;
                room = self.open_door(room, self.note(room));
            }
        }
    }

    fn room(&self, row: usize, col: usize) -> usize {
        (row + 1) * (self.cols + 1) + col
    }

    fn rooms(&self) -> impl Iterator<Item = usize> + use<> {
        let (cols, stride) = (self.cols, self.cols + 1);
        (1..=self.rows).flat_map(move |row| row * stride..row * stride + cols)
    }

    fn random_room(&self, dice: &mut Dice) -> usize {
        self.room(dice.below(self.rows), dice.below(self.cols))
    }

    fn note(&self, room: usize) -> usize {
        usize::from(self.bytes[room] >> NOTE_SHIFT)
    }

    /// A bit for each way that leads to a room with none of these flags.
    fn ways_without(&self, room: usize, flags: u8) -> u8 {
        let clear = |way: usize| self.bytes[room.wrapping_add(self.moves[way])] & flags == 0;
        (0..4).map(|way| u8::from(clear(way)) << way).sum()
    }

    /// Returns the room behind the door.
    fn open_door(&mut self, room: usize, way: usize) -> usize {
        let next = room.wrapping_add(self.moves[way]);
        self.bytes[room] |= 1 << way;
        self.bytes[next] |= 1 << (way ^ 1);
        next
    }
}
