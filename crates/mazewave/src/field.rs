use std::ops::Index;

use crate::error::ensure;
use crate::{Cell, Error};

/// A number type that a [`Field`] can hold: `u8`, `u16`, `u32`, `u64`, `f32` or `f64`.
pub trait Distance: sealed::Number {
    /// What walls and unreachable cells hold: infinity, or an integer's largest value.
    const UNREACHABLE: Self;
}

pub(crate) mod sealed {
    pub trait Number: bytemuck::Pod + PartialOrd + Send + Sync + std::fmt::Debug {
        const NAME: &'static str;
        /// Every whole number up to this one is held exactly, and is not `UNREACHABLE`.
        const LARGEST: f64;
        const WHOLE: bool;
        fn from_u32(value: u32) -> Self;
        fn from_f64(value: f64) -> Self;
        fn to_f64(self) -> f64;

        /// For types of up to 32 bits and floats only.
        fn convert<T: Number>(self) -> T;
    }
}

macro_rules! distances {
    ($($type:ty, $name:literal, $unreachable:ident, $largest:expr, $whole:literal;)*) => {$(
        impl Distance for $type {
            const UNREACHABLE: Self = <$type>::$unreachable;
        }

        impl sealed::Number for $type {
            const NAME: &'static str = $name;
            const LARGEST: f64 = $largest as f64;
            const WHOLE: bool = $whole;

            #[inline(always)]
            fn from_u32(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn convert<T: sealed::Number>(self) -> T {
                if $whole { T::from_u32(self as u32) } else { T::from_f64(self as f64) }
            }
        }
    )*};
}

distances! {
    u8, "uint8", MAX, u8::MAX - 1, true;
    u16, "uint16", MAX, u16::MAX - 1, true;
    u32, "uint32", MAX, u32::MAX - 1, true;
    u64, "uint64", MAX, (1u64 << 53) - 1, true;
    f32, "float32", INFINITY, 1u64 << 24, false;
    f64, "float64", INFINITY, (1u64 << 53) - 1, false;
}

/// Refuses a distance that `T` cannot hold exactly.
pub(crate) fn check_fits<T: Distance>(distance: f64) -> Result<(), Error> {
    if distance > T::LARGEST {
        return Err(Error::Overflow { distance, type_name: T::NAME });
    }
    Ok(())
}

/// The distance from the nearest source to every cell of a grid.
///
/// ```
/// let grid = mazewave::Grid::from_fn(1, 4, |cell| cell == (0, 2))?;
/// let field = grid.distance_field::<f64>((0, 0))?;
/// assert_eq!(field.values(), [0.0, 1.0, f64::INFINITY, f64::INFINITY]);
/// assert_eq!(field[(0, 1)], 1.0);
/// assert_eq!(field.get((0, 3)), None);
/// # Ok::<(), mazewave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Field<T> {
    pub(crate) cols: usize,
    pub(crate) values: Vec<T>,
}

impl<T: Distance> Field<T> {
    /// A field of some values, row by row.
    pub fn from_values(cols: usize, values: Vec<T>) -> Result<Self, Error> {
        let len = values.len();
        ensure!(len > 0 && len.is_multiple_of(cols), "{len} values make no rows of {cols}");
        Ok(Self { cols, values })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.values.len() / self.cols
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The distance to a cell, or `None` for one that is a wall, unreachable or outside.
    pub fn get(&self, cell: Cell) -> Option<T> {
        let inside = cell.0 < self.rows() && cell.1 < self.cols;
        inside.then(|| self[cell]).filter(|&value| value != T::UNREACHABLE)
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Gives up the values, row by row.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }
}

impl<T> Index<Cell> for Field<T> {
    type Output = T;

    fn index(&self, (row, col): Cell) -> &T {
        &self.values[row * self.cols..][..self.cols][col]
    }
}
