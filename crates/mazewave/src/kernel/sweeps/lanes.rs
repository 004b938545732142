//! The number types that a tile can hold, and the vector of one tile row for each.

use bytemuck::{cast, cast_ref, cast_slice};
use fearless_simd::{
    f64x4, f64x8, mask16x32, mask32x16, mask64x8, prelude::*, u16x8, u16x32, u32x4, u32x16,
};

use super::fixed::{self, Fixed};
use crate::Distance;

/// A distance in tiles of `N`×`N`. `UNREACHABLE` is also the cost of a wall, and sums stop there.
pub(super) trait Lane<const N: usize>: Distance {
    type Row<S: Simd>: Row<S, Self, N>;
}

pub(super) trait Row<S: Simd, L, const N: usize>: Copy {
    fn load(simd: S, line: &[L; N]) -> Self;
    fn from_quarters(simd: S, quarters: [&[L]; 4]) -> Self;
    fn line(self) -> [L; N];
    fn fill(simd: S, value: L) -> Self;
    /// This row where `bits` are set, and unreachable elsewhere.
    fn masked(self, bits: u32) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    /// The costs of diagonal steps. Whole numbers only ever have a factor of 1, and `Fixed` of √2.
    fn times(self, factor: f64) -> Self;
    /// A bit for each lane that is less than the other's, by more than rounding.
    fn below(self, other: Self) -> u32;
    /// Lowers lanes to the offer's, and makes some lane of `changes` positive if any was `below`.
    fn lower(&mut self, offer: Self, changes: &mut Self);
    /// The largest lanes of `self` and `other`, of which only those up to `ceiling` count.
    fn greater_within(self, other: Self, ceiling: Self) -> Self;
    fn least(self) -> L;
    /// The two rows' lanes in turn.
    fn zip(self, other: Self) -> (Self, Self);
    /// The row moved one lane up, and one lane down. The lanes that fall free hold anything.
    fn slides(self) -> (Self, Self);
}

macro_rules! whole_lanes {
    ($($lane:ty, $side:literal, $row:ident, $quarter:ident, $mask:ident, $diagonal:expr;)*) => {$(
        impl Lane<$side> for $lane {
            type Row<S: Simd> = $row<S>;
        }

        impl<S: Simd> Row<S, $lane, $side> for $row<S> {
            #[inline(always)]
            fn load(simd: S, line: &[$lane; $side]) -> Self {
                Self::load_array_ref(simd, cast_ref(line))
            }

            #[inline(always)]
            fn from_quarters(simd: S, quarters: [&[$lane]; 4]) -> Self {
                let [a, b, c, d] = quarters.map(cast_slice);
                let low = $quarter::from_slice(simd, a).combine($quarter::from_slice(simd, b));
                low.combine($quarter::from_slice(simd, c).combine($quarter::from_slice(simd, d)))
            }

            #[inline(always)]
            fn line(self) -> [$lane; $side] {
                cast(self.to_array())
            }

            #[inline(always)]
            fn fill(simd: S, value: $lane) -> Self {
                Self::load_array(simd, [cast(value); $side])
            }

            #[inline(always)]
            fn masked(self, bits: u32) -> Self {
                let unreachable = Self::splat(self.simd, !0);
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
            fn times(self, _factor: f64) -> Self {
                self.max($diagonal)
            }

            #[inline(always)]
            fn below(self, other: Self) -> u32 {
                self.simd_lt(other).to_bitmask() as u32
            }

            #[inline(always)]
            fn lower(&mut self, offer: Self, changes: &mut Self) {
                let lesser = self.min(offer);
                *changes |= lesser ^ *self;
                *self = lesser;
            }

            #[inline(always)]
            fn greater_within(self, other: Self, ceiling: Self) -> Self {
                other.simd_le(ceiling).select(self.max(other), self)
            }

            #[inline(always)]
            fn least(self) -> $lane {
                cast(self.reduce_min())
            }

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                self.interleave(other)
            }

            #[inline(always)]
            fn slides(self) -> (Self, Self) {
                (self.slide::<{ $side - 1 }>(self), self.slide::<1>(self))
            }
        }
    )*};
}

whole_lanes! {
    u16, 32, u16x32, u16x8, mask16x32, 0;
    u32, 16, u32x16, u32x4, mask32x16, 0;
    Fixed, 16, u32x16, u32x4, mask32x16, fixed::DIAGONAL;
}

impl Lane<16> for f64 {
    type Row<S: Simd> = Halves<S>;
}

#[derive(Clone, Copy)]
pub(super) struct Halves<S: Simd>(f64x8<S>, f64x8<S>);

/// Equal paths differ in their last bits. Chasing those would settle each tile many times over.
const BEYOND_ROUNDING: f64 = 1.0 + 1e-13;

impl<S: Simd> Row<S, f64, 16> for Halves<S> {
    #[inline(always)]
    fn load(simd: S, line: &[f64; 16]) -> Self {
        Self(f64x8::from_slice(simd, &line[..8]), f64x8::from_slice(simd, &line[8..]))
    }

    #[inline(always)]
    fn from_quarters(simd: S, [a, b, c, d]: [&[f64]; 4]) -> Self {
        let low = f64x4::from_slice(simd, a).combine(f64x4::from_slice(simd, b));
        Self(low, f64x4::from_slice(simd, c).combine(f64x4::from_slice(simd, d)))
    }

    #[inline(always)]
    fn line(self) -> [f64; 16] {
        cast([self.0.to_array(), self.1.to_array()])
    }

    #[inline(always)]
    fn fill(simd: S, value: f64) -> Self {
        Self(f64x8::splat(simd, value), f64x8::splat(simd, value))
    }

    #[inline(always)]
    fn masked(self, bits: u32) -> Self {
        let (simd, unreachable) = (self.0.simd, f64x8::splat(self.0.simd, f64::INFINITY));
        Self(
            mask64x8::from_bitmask(simd, bits.into()).select(self.0, unreachable),
            mask64x8::from_bitmask(simd, (bits >> 8).into()).select(self.1, unreachable),
        )
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    #[inline(always)]
    fn below(self, other: Self) -> u32 {
        let low = (self.0 * BEYOND_ROUNDING).simd_lt(other.0).to_bitmask();
        let high = (self.1 * BEYOND_ROUNDING).simd_lt(other.1).to_bitmask();
        (low | high << 8) as u32
    }

    #[inline(always)]
    fn lower(&mut self, offer: Self, changes: &mut Self) {
        changes.0 = (offer.0 * BEYOND_ROUNDING).simd_lt(self.0).select(self.0, changes.0);
        changes.1 = (offer.1 * BEYOND_ROUNDING).simd_lt(self.1).select(self.1, changes.1);
        *self = self.lesser(offer);
    }

    #[inline(always)]
    fn greater_within(self, other: Self, ceiling: Self) -> Self {
        Self(
            other.0.simd_le(ceiling.0).select(self.0.max(other.0), self.0),
            other.1.simd_le(ceiling.1).select(self.1.max(other.1), self.1),
        )
    }

    #[inline(always)]
    fn least(self) -> f64 {
        self.0.min(self.1).reduce_min()
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let (low, high) = (self.0.interleave(other.0), self.1.interleave(other.1));
        (Self(low.0, low.1), Self(high.0, high.1))
    }

    #[inline(always)]
    fn slides(self) -> (Self, Self) {
        let Self(low, high) = self;
        (
            Self(high.slide::<7>(low), low.slide::<7>(high)),
            Self(low.slide::<1>(high), high.slide::<1>(low)),
        )
    }
}
