//! Breadth-first search of a whole small grid at once, one bit a cell, in vector registers.
//!
//! A level is a few shifts of the reached cells. Distances are recorded in Gray code, in which one
//! bit changes from a level to the next: each level flips that bit's plane in every reached cell.

use fearless_simd::{dispatch, mask16x32, prelude::*, u16x32, u32x16};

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
    /// False if there was nowhere to go.
    #[inline(always)]
    fn advance(&mut self, open: Board<S>) -> bool {
        let before = self.reached;
        if self.radius.is_multiple_of(2) {
            self.flips = self.flips.xor(before);
        }
        (self.reached, self.radius) = (before.grown(open), self.radius + 1);
        self.reached.xor(before).any()
    }
}

/// A way down to one end, from a cell at the rim of its search.
struct Walker {
    /// The reached cells with the Gray bit of the rim, and with the other, in a frame.
    shades: [[u64; 2 * SIDE]; 2],
    /// The row times 64, plus the column.
    place: usize,
    radius: usize,
}

impl Walker {
    #[inline(always)]
    fn new<S: Simd>(side: Side<S>, (row, col): Cell) -> Self {
        let mut shades = [[0; 2 * SIDE]; 2];
        for (shade, board) in shades.iter_mut().zip([side.reached.xor(side.flips), side.flips]) {
            shade[1..]
                .iter_mut()
                .zip(board.rows())
                .for_each(|(to, bits)| *to = u64::from(bits) << 1);
        }
        Self { shades, place: row * 64 + col, radius: side.radius }
    }

    /// Steps from a cell at `distance` to one nearer, and returns the direction's number.
    #[inline(always)]
    fn step(&mut self, distance: usize) -> u8 {
        let shade = &self.shades[(self.radius.div_ceil(2) - distance / 2) % 2];
        let (row, col) = (self.place / 64 % SIDE, self.place % 64);
        let (beside, below) = (shade[row + 1] >> col, shade[row + 2] >> col);
        let pick = std::hint::select_unpredictable::<(u8, usize)>;
        let across = pick(beside & 4 != 0, (0, 1), (1, usize::MAX));
        let along = pick(below & 2 != 0, (2, 64), (3, 64usize.wrapping_neg()));
        let (code, offset) = pick(beside & 5 != 0, across, along);
        self.place = self.place.wrapping_add(offset);
        code
    }
}

pub(super) fn path(query: &Query) -> Option<Path> {
    dispatch!(query.level, simd => search(simd, query))
}

#[inline(always)]
fn search<S: Simd>(simd: S, query: &Query) -> Option<Path> {
    let (open, flips) = (Board::of_open_cells(simd, query), Board::of_cells(simd, &[]));
    let mut out = Side { reached: Board::of_cells(simd, query.starts), flips, radius: 0 };
    let mut back = Side { reached: Board::of_cells(simd, query.goals), flips, radius: 0 };
    // Every path between two cells has the parity of their Manhattan distance.
    if crate::cell::manhattan(query.starts[0], query.goals[0]) % 2 == 1 {
        back.advance(open);
    }
    while !out.reached.and(back.reached).any() {
        if !(out.advance(open) & back.advance(open)) {
            return None;
        }
    }
    let length = out.radius + back.radius;
    if length > query.most_steps() {
        return None;
    }
    let mut trail = Trail::default();
    if query.trace {
        let met = out.reached.and(back.reached).rows();
        let row = met.iter().position(|&bits| bits != 0)?;
        let middle = (row, met[row].trailing_zeros() as usize);
        let (mut home, mut onward) = (Walker::new(out, middle), Walker::new(back, middle));
        let mut codes = [0; SIDE * SIDE];
        if back.radius > out.radius {
            codes[out.radius] = onward.step(back.radius);
        }
        for distance in (1..=out.radius).rev() {
            codes[distance - 1] = home.step(distance) ^ 1;
            codes[length - distance] = onward.step(distance);
        }
        trail = Trail::of_codes(&codes[..length]);
    }
    Some(Path::new(query.starts[0], trail, length as f64))
}
