//! Breadth-first search of a whole small grid at once, one bit a cell, in vector registers.
//!
//! A level is a few shifts of the reached cells. Distances are recorded in Gray code, in which one
//! bit changes from a level to the next: each level flips that bit's plane in every reached cell.

use fearless_simd::{dispatch, i8x64, mask8x64, mask16x32, prelude::*, u16x32, u32x16};

use super::Query;
use crate::field::check_fits;
use crate::path::Trail;
use crate::{Cell, Distance, Error, Path};

pub(super) const SIDE: usize = 32;
/// Enough bits for the number of cells.
const PLANES: usize = 11;

/// A bit for each cell: the even rows in one vector, the odd rows in the other.
#[derive(Clone, Copy)]
struct Board<S: Simd>(u32x16<S>, u32x16<S>);

impl<S: Simd> Board<S> {
    #[inline(always)]
    fn of_rows(simd: S, rows: &[u32; SIDE]) -> Self {
        let (top, bottom) =
            (u32x16::from_slice(simd, &rows[..16]), u32x16::from_slice(simd, &rows[16..]));
        let (even, odd) = top.deinterleave(bottom);
        Self(even, odd)
    }

    #[inline(always)]
    fn of_cells(simd: S, cells: &[Cell]) -> Self {
        let (none, pairs) = (u32x16::splat(simd, 0), u32x16::from_fn(simd, |pair| 2 * pair as u32));
        let mut board = Self(none, none);
        for &(row, col) in cells {
            board.0 = pairs.simd_eq(row as u32).select(board.0 | 1 << col, board.0);
            board.1 = (pairs + 1).simd_eq(row as u32).select(board.1 | 1 << col, board.1);
        }
        board
    }

    #[inline(always)]
    fn of_open_cells(simd: S, query: &Query) -> Self {
        let (plane, mut rows) = (&query.grid.plane, [0; SIDE]);
        for (row, bits) in rows.iter_mut().enumerate().take(plane.rows) {
            *bits = plane.word(plane.spot((row, 0))) as u32;
        }
        Self::of_rows(simd, &rows)
    }

    #[inline(always)]
    fn rows(self) -> [u32; SIDE] {
        let (top, bottom) = self.0.interleave(self.1);
        bytemuck::cast([top.to_array(), bottom.to_array()])
    }

    /// For each cell, the bit of the one to its right, to its left, and below it.
    #[inline(always)]
    fn neighbours(self) -> [Self; 3] {
        let (Self(even, odd), none) = (self, u32x16::splat(self.0.simd, 0));
        [Self(even >> 1, odd >> 1), Self(even << 1, odd << 1), Self(odd, even.slide::<1>(none))]
    }

    /// These cells and their open neighbours.
    #[inline(always)]
    fn grown(self, open: Self) -> Self {
        let (Self(even, odd), none) = (self, u32x16::splat(self.0.simd, 0));
        let both = even | odd;
        Self(
            (even << 1 | even >> 1 | both | none.slide::<15>(odd)) & open.0,
            (odd << 1 | odd >> 1 | both | even.slide::<1>(none)) & open.1,
        )
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).simd_eq(0).any_false()
    }
}

pub(super) fn field<T: Distance>(query: &Query, out: &mut [T]) -> Result<(), Error> {
    dispatch!(query.level, simd => fill_field(simd, query, out))
}

#[inline(always)]
fn fill_field<S: Simd, T: Distance>(simd: S, query: &Query, out: &mut [T]) -> Result<(), Error> {
    let (open, none) = (Board::of_open_cells(simd, query), Board::of_cells(simd, &[]));
    let (mut reached, mut flips) = (Board::of_cells(simd, query.starts), [none; PLANES]);
    let (mut farthest, limit) = (0usize, query.most_steps());
    while farthest < limit {
        let grown = reached.grown(open);
        if !grown.xor(reached).any() {
            break;
        }
        farthest += 1;
        let plane = &mut flips[farthest.trailing_zeros() as usize];
        (*plane, reached) = (plane.xor(reached), grown);
    }
    check_fits::<T>(farthest as f64)?;

    // The flips hold a cell's code against the farthest one's, and so do these binary digits.
    let count = (usize::BITS - farthest.leading_zeros()) as usize;
    let (mut digits, mut digit) = ([[0; SIDE]; PLANES], none);
    for plane in (0..count).rev() {
        digit = digit.xor(flips[plane]);
        digits[plane] = digit.rows();
    }
    let (reached, cols) = (reached.rows(), query.grid.cols());
    let mut distances = [0u16; SIDE * SIDE + SIDE];
    for row in 0..query.grid.rows() {
        let mut line = u16x32::splat(simd, farthest as u16);
        for (plane, digit) in digits[..count].iter().enumerate() {
            line = mask16x32::from_bitmask(simd, digit[row].into()).select(line ^ 1 << plane, line);
        }
        let line = mask16x32::from_bitmask(simd, reached[row].into())
            .select(line, u16x32::splat(simd, u16::MAX));
        line.store_slice(&mut distances[row * cols..][..SIDE]);
    }
    for (out, &distance) in out.iter_mut().zip(&distances) {
        *out = if distance == u16::MAX { T::UNREACHABLE } else { T::from_u32(distance.into()) };
    }
    Ok(())
}

/// One end's search: what it reached, and the lowest Gray bit, which is all that tracing needs.
#[derive(Clone, Copy)]
struct Side<S: Simd> {
    reached: Board<S>,
    flips: Board<S>,
    radius: usize,
}

impl<S: Simd> Side<S> {
    /// `flip` must be set whenever the radius is even.
    #[inline(always)]
    fn advance(&mut self, open: Board<S>, flip: bool) {
        if flip {
            self.flips = self.flips.xor(self.reached);
        }
        (self.reached, self.radius) = (self.reached.grown(open), self.radius + 1);
    }

    /// For each reached cell, what a step toward `end` adds to its row times 32 plus its column.
    #[inline(always)]
    fn ways_down(self, simd: S, end: Cell) -> [i8; SIDE * SIDE] {
        // The cell before has the same Gray bit if this one is at an even distance, else the other.
        let colour = u32x16::splat(simd, 0xAAAA_AAAA >> ((end.0 + end.1) % 2));
        let wanted = self.flips.xor(Board(colour, !colour));
        let (reached, flips) = (self.reached.neighbours(), self.flips.neighbours());
        let mut ways = [[0u64; SIDE / 2]; 3];
        for (way, cells) in ways.iter_mut().enumerate() {
            *cells =
                bytemuck::cast(reached[way].xor(reached[way].and(flips[way].xor(wanted))).rows());
        }
        let [right, left, down] = ways;
        let mut offsets = [0; SIDE * SIDE];
        for (pair, offsets) in offsets.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut best = i8x64::splat(simd, -32);
            for (cells, offset) in [(down[pair], 32), (left[pair], -1), (right[pair], 1)] {
                best = mask8x64::from_bitmask(simd, cells).select(i8x64::splat(simd, offset), best);
            }
            best.store_array(offsets);
        }
        offsets
    }
}

pub(super) fn path(query: &Query) -> Option<Path> {
    dispatch!(query.level, simd => search(simd, query))
}

#[inline(always)]
fn search<S: Simd>(simd: S, query: &Query) -> Option<Path> {
    let (start, goal) = (query.starts[0], query.goals[0]);
    let (open, flips) = (Board::of_open_cells(simd, query), Board::of_cells(simd, &[]));
    let mut out = Side { reached: Board::of_cells(simd, &[start]), flips, radius: 0 };
    let mut back = Side { reached: Board::of_cells(simd, &[goal]), flips, radius: 0 };
    // Every path between two cells has the parity of their Manhattan distance.
    let is_odd = crate::cell::manhattan(start, goal) % 2 == 1;
    if is_odd {
        back.advance(open, true);
    }
    'grow: loop {
        let before = out.reached.xor(back.reached);
        for is_even in [true, false, true, false] {
            if out.reached.and(back.reached).any() {
                break 'grow;
            }
            out.advance(open, is_even);
            back.advance(open, is_even != is_odd);
        }
        if !before.xor(out.reached.xor(back.reached)).any() {
            return None;
        }
    }
    let length = out.radius + back.radius;
    if length > query.most_steps() {
        return None;
    }
    let mut trail = Trail::default();
    if query.trace {
        let met: [u64; SIDE / 2] = bytemuck::cast(out.reached.and(back.reached).rows());
        let pair = met.iter().position(|&cells| cells != 0)?;
        let mut places = [pair * 64 + met[pair].trailing_zeros() as usize; 2];
        let (offsets, mut taken) =
            ([out.ways_down(simd, start), back.ways_down(simd, goal)], [0; SIDE * SIDE]);
        let mut step = |side: usize| {
            let offset = offsets[side][places[side] % (SIDE * SIDE)];
            places[side] = places[side].wrapping_add_signed(offset.into());
            offset
        };
        for steps in 0..out.radius {
            (taken[out.radius - 1 - steps], taken[out.radius + steps]) = (-step(0), step(1));
        }
        if is_odd {
            taken[length - 1] = step(1);
        }
        let code = |&offset: &i8| u8::from(offset % 2 == 0) * 2 + u8::from(offset < 0);
        trail = Trail::of_codes(taken[..length].iter().map(code).collect());
    }
    Some(Path::new(start, trail, length as f64))
}
