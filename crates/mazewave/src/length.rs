//! Lengths of four-way and octile paths as fixed-point numbers, so that equal paths tie exactly.

use crate::{Cell, Moves};

pub(crate) const STRAIGHT: u64 = 1 << 32;
/// √2, made odd so that a sum still tells how many diagonals went into it.
pub(crate) const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64 | 1;
/// Lengths that differ by less than this are one priority in a queue.
pub(crate) const GRAIN: u64 = STRAIGHT / 4;

/// The length between two cells across open ground.
#[inline(always)]
pub(crate) fn between(a: Cell, b: Cell, octile: bool) -> u64 {
    let (rows, cols) = (a.0.abs_diff(b.0) as u64, a.1.abs_diff(b.1) as u64);
    (rows + cols) * STRAIGHT - if octile { rows.min(cols) * (2 * STRAIGHT - DIAGONAL) } else { 0 }
}

/// The least length that is over a limit.
pub(crate) fn beyond(limit: f64) -> u64 {
    ((limit * STRAIGHT as f64) as u64).saturating_add(1)
}

/// The straight and the diagonal steps that make up a length.
pub(crate) fn counts(length: u64) -> (u64, u64) {
    /// What undoes a multiplication by `DIAGONAL` in the low 32 bits, by Newton's iteration.
    const INVERSE: u32 = {
        let (mut inverse, mut round) = (1u32, 0);
        while round < 5 {
            inverse =
                inverse.wrapping_mul(2u32.wrapping_sub(inverse.wrapping_mul(DIAGONAL as u32)));
            round += 1;
        }
        inverse
    };
    let diagonal = u64::from((length as u32).wrapping_mul(INVERSE));
    ((length - diagonal * DIAGONAL) / STRAIGHT, diagonal)
}

/// The true length, free of the rounding in [`DIAGONAL`].
pub(crate) fn exact(length: u64) -> f64 {
    let (straight, diagonal) = counts(length);
    straight as f64 + diagonal as f64 * Moves::Octile.diagonal()
}
