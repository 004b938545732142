//! The number types that a tile can hold, and the vector of one tile row for each.

use fearless_simd::{mask16x16, mask32x16, prelude::*, u16x16, u32x16};

use crate::Distance;

/// The side of a tile, in cells.
pub(super) const SIDE: usize = 16;

pub(super) type Line<L> = [L; SIDE];

/// A distance within a tile. `UNREACHABLE` is also the cost of a wall, and sums stop there.
pub(super) trait Lane: Distance {
    type Row<S: Simd>: Row<S, Self>;

    fn convert<T: Distance>(self) -> T;
}

pub(super) trait Row<S: Simd, L>: Copy {
    fn load(simd: S, line: &Line<L>) -> Self;
    fn line(self) -> Line<L>;
    fn fill(simd: S, value: L) -> Self;
    /// This row where `bits` are set, and unreachable elsewhere.
    fn masked(self, bits: u16) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    /// A bit for each lane that is less than the other's.
    fn below(self, other: Self) -> u16;
    fn least(self) -> L;
    /// The two rows' lanes in turn.
    fn zip(self, other: Self) -> (Self, Self);
    /// Gathers in `self` whether two rows differ; it stays all zero while they never do.
    fn note_change(self, old: Self, new: Self) -> Self;
}

macro_rules! whole_lanes {
    ($($lane:ty, $row:ident, $mask:ident;)*) => {$(
        impl Lane for $lane {
            type Row<S: Simd> = $row<S>;

            #[inline(always)]
            fn convert<T: Distance>(self) -> T {
                T::from_u32(self.into())
            }
        }

        impl<S: Simd> Row<S, $lane> for $row<S> {
            #[inline(always)]
            fn load(simd: S, line: &Line<$lane>) -> Self {
                Self::load_array_ref(simd, line)
            }

            #[inline(always)]
            fn line(self) -> Line<$lane> {
                self.to_array()
            }

            #[inline(always)]
            fn fill(simd: S, value: $lane) -> Self {
                Self::splat(simd, value)
            }

            #[inline(always)]
            fn masked(self, bits: u16) -> Self {
                let unreachable = Self::splat(self.simd, <$lane>::MAX);
                $mask::from_bitmask(self.simd, bits.into()).select(self, unreachable)
            }

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn below(self, other: Self) -> u16 {
                self.simd_lt(other).to_bitmask() as u16
            }

            #[inline(always)]
            fn least(self) -> $lane {
                self.reduce_min()
            }

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                self.interleave(other)
            }

            #[inline(always)]
            fn note_change(self, old: Self, new: Self) -> Self {
                self | (old ^ new)
            }
        }
    )*};
}

whole_lanes! {
    u16, u16x16, mask16x16;
    u32, u32x16, mask32x16;
}

/// Repeats a statement for each listed index, so that a tile's rows can stay in registers.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] $body:block) => {$({
        let $index: usize = $value;
        $body
    })*};
}
pub(super) use unrolled;

/// Swaps rows and columns, by four perfect shuffles.
#[inline(always)]
pub(super) fn transpose<S: Simd, L: Lane>(mut rows: [L::Row<S>; SIDE]) -> [L::Row<S>; SIDE] {
    unrolled!(_round in [0 1 2 3] {
        let old = rows;
        unrolled!(i in [0 1 2 3 4 5 6 7] {
            (rows[2 * i], rows[2 * i + 1]) = old[i].zip(old[i + 8]);
        });
    });
    rows
}
