use crate::error::ensure;
use crate::{Cell, Distance, Error, memory};

/// What it costs to enter each cell, row by row, and what kernels need to know of the open ones.
#[derive(Clone)]
pub(crate) struct Costs {
    values: Values,
    /// No open cell costs less, or more. Edits only widen these bounds.
    pub least: f64,
    pub most: f64,
    /// How many open cells cost other than 1, and how many other than a whole number.
    pub uneven: usize,
    pub fractional: usize,
}

#[derive(Clone)]
enum Values {
    Ones,
    /// Each cost less one, so that fresh zeroed memory stands for ones.
    Small(Vec<u16>),
    Any(Vec<f64>),
}

impl Default for Costs {
    fn default() -> Self {
        Self { values: Values::Ones, least: 1.0, most: 1.0, uneven: 0, fractional: 0 }
    }
}

impl Costs {
    /// Values after the last cell's, so that a tile's row can be read from any cell.
    const SPARE: usize = 32;
    /// Whole numbers add exactly up to here.
    const MOST: f64 = (1u64 << 53) as f64;

    /// Ones, with bounds that are ready to be set by a count of every open cell.
    pub fn uncounted() -> Self {
        Self { least: Self::MOST, most: 0.0, ..Self::default() }
    }

    #[inline]
    pub fn is_valid(cost: f64) -> bool {
        (cost > 0.0) & (cost <= Self::MOST)
    }

    pub fn check(cell: Cell, cost: f64) -> Result<(), Error> {
        ensure!(
            Self::is_valid(cost) || cost == f64::INFINITY,
            "cell {cell:?} costs {cost:?}; a cost is above 0 and at most 2^53, or infinity for a wall"
        );
        Ok(())
    }

    pub fn are_stored(&self) -> bool {
        !matches!(self.values, Values::Ones)
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        match &self.values {
            Values::Ones => 1.0,
            Values::Small(values) => f64::from(values[index]) + 1.0,
            Values::Any(values) => values[index],
        }
    }

    /// Fills `out` with the costs from `first` on, all of which `T` must be able to hold.
    #[inline(always)]
    pub fn read<T: Distance>(&self, first: usize, out: &mut [T]) {
        let range = first..first + out.len();
        match &self.values {
            Values::Ones => out.fill(T::from_u32(1)),
            Values::Small(costs) => out
                .iter_mut()
                .zip(&costs[range])
                .for_each(|(to, &cost)| *to = T::from_u32(u32::from(cost) + 1)),
            Values::Any(costs) => {
                out.iter_mut().zip(&costs[range]).for_each(|(to, &cost)| *to = T::from_f64(cost))
            }
        }
    }

    /// Stores valid costs from `first` on, moving to wider values if they need them.
    #[inline(always)]
    pub fn store(&mut self, first: usize, costs: &[f64], area: usize) -> Result<(), Error> {
        let all = |test: fn(f64) -> bool| costs.iter().fold(true, |all, &cost| all & test(cost));
        loop {
            match &mut self.values {
                Values::Ones if all(|cost| cost == 1.0) => {}
                Values::Small(values) if all(|cost| is_whole(cost) & (cost <= 65_536.0)) => {
                    let small = costs.iter().map(|cost| (cost - 1.0 + ROUNDER).to_bits() as u16);
                    values[first..].iter_mut().zip(small).for_each(|(to, small)| *to = small);
                }
                Values::Any(values) => values[first..][..costs.len()].copy_from_slice(costs),
                _ => {
                    self.widen(area)?;
                    continue;
                }
            }
            return Ok(());
        }
    }

    #[cold]
    fn widen(&mut self, area: usize) -> Result<(), Error> {
        self.values = match &self.values {
            Values::Small(small) => {
                let mut values = memory::zeroed(1, small.len())?;
                values.iter_mut().zip(small).for_each(|(to, &from)| *to = f64::from(from) + 1.0);
                Values::Any(values)
            }
            _ => Values::Small(memory::zeroed(1, area + Self::SPARE)?),
        };
        Ok(())
    }

    /// Notes that the cells whose bits are set are now open, at these costs.
    #[inline(always)]
    pub fn count(&mut self, costs: &[f64], open: u64) {
        // Positive floats order as their bits, whose least and most can be found by the vector.
        let masked = costs
            .iter()
            .enumerate()
            .map(|(bit, cost)| (cost.to_bits(), (open >> bit & 1).wrapping_neg()));
        let least = masked
            .clone()
            .fold(self.least.to_bits(), |least, (bits, keep)| least.min(bits | !keep));
        let most = masked.fold(self.most.to_bits(), |most, (bits, keep)| most.max(bits & keep));
        (self.least, self.most) = (f64::from_bits(least), f64::from_bits(most));
        self.uneven += (open & which(costs, |cost| cost != 1.0)).count_ones() as usize;
        self.fractional += (open & !which(costs, is_whole)).count_ones() as usize;
    }

    /// Notes that a cell of this cost is open no longer.
    pub fn uncount(&mut self, cost: f64) {
        self.uneven -= usize::from(cost != 1.0);
        self.fractional -= usize::from(!is_whole(cost));
    }
}

/// A bit for each of up to 64 costs that passes a test.
#[inline(always)]
pub(super) fn which(costs: &[f64], test: impl Fn(f64) -> bool) -> u64 {
    costs.iter().enumerate().fold(0, |bits, (bit, &cost)| bits | u64::from(test(cost)) << bit)
}

/// Adding this rounds a float to a whole number, in its lowest bits. A cast would not vectorise.
const ROUNDER: f64 = (1u64 << 52) as f64;

#[inline(always)]
fn is_whole(cost: f64) -> bool {
    (cost + ROUNDER - ROUNDER == cost) | (cost >= ROUNDER)
}
