//! Octile lengths in 32 bits, which sweep twice as fast as floats and are as exact.
//!
//! A straight step counts `STRAIGHT` and a diagonal one `DIAGONAL`. No fraction with smaller terms
//! lies between their ratio and √2, so paths with fewer diagonals than `STRAIGHT` keep their true
//! order, and their number of diagonals can be read back from the sum.

use std::f64::consts::SQRT_2;

use crate::Distance;
use crate::field::sealed::Number;

const STRAIGHT: u32 = 33_461;
pub(super) const DIAGONAL: u32 = 47_321;
/// `DIAGONAL` times this leaves 1 when divided by `STRAIGHT`.
const INVERSE: f64 = 19_601.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Fixed(u32);

impl Distance for Fixed {
    const UNREACHABLE: Self = Self(u32::MAX);
}

impl Number for Fixed {
    const NAME: &'static str = "fixed point";
    const LARGEST: f64 = (DIAGONAL - 1) as f64;
    const WHOLE: bool = true;

    #[inline(always)]
    fn from_u32(value: u32) -> Self {
        Self(value * STRAIGHT)
    }

    /// The largest length that is no more than the value.
    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        let near = Self((value * f64::from(STRAIGHT)) as u32);
        Self(near.0 - u32::from(near.to_f64() > value))
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        let (sum, straight) = (f64::from(self.0), f64::from(STRAIGHT));
        // Half a unit keeps the quotients clear of rounding.
        let quotient = |dividend: f64| ((dividend + 0.5) * straight.recip()).floor();
        let diagonals = sum * INVERSE - quotient(sum * INVERSE) * straight;
        quotient(sum - diagonals * f64::from(DIAGONAL)) + diagonals * SQRT_2
    }

    #[inline(always)]
    fn convert<T: Number>(self) -> T {
        T::from_f64(self.to_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_counts_come_back() {
        for diagonals in (0..STRAIGHT).step_by(41).chain([STRAIGHT - 1]) {
            for straight in [0, 1, 2, 977, DIAGONAL - 1] {
                let length = f64::from(straight) + f64::from(diagonals) * SQRT_2;
                let sum = Fixed(straight * STRAIGHT + diagonals * DIAGONAL);
                assert_eq!((sum.to_f64(), Fixed::from_f64(length + 1e-9)), (length, sum));
                assert!(length == 0.0 || Fixed::from_f64(length - 1e-9) < sum);
            }
        }
    }
}
