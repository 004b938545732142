//! One pass over a tile's lines: a sweep each way, fused with a transpose.
//!
//! Stores are what limits a pass, so each line is stored only twice. The two sweeps first go from
//! the ends inward, while the last pass's transpose is finished. They cross, and on their way out
//! they begin the next transpose.

use fearless_simd::prelude::*;

use super::lanes::{Lane, Row};

pub(super) type Lines<L, const N: usize> = [[L; N]; N];

/// Lines half transposed: each quarter of them holds a quarter of every line across.
#[repr(align(64))]
pub(super) struct Turning<L, const N: usize>(pub Lines<L, N>);

impl<L: Lane<N>, const N: usize> Turning<L, N> {
    const QUARTER: usize = N / 4;

    /// Takes in one quarter of the lines, by perfect shuffles that stay in registers. The array has
    /// room for the largest quarter.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, quarter: usize, mut lines: [L::Row<S>; 8]) {
        for _ in 0..Self::QUARTER.ilog2() {
            let old = lines;
            for i in 0..Self::QUARTER / 2 {
                (lines[2 * i], lines[2 * i + 1]) = old[i].zip(old[i + Self::QUARTER / 2]);
            }
        }
        for (i, line) in lines[..Self::QUARTER].iter().enumerate() {
            self.0[quarter * Self::QUARTER + i] = line.line();
        }
    }

    /// A line across those that were put in.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, index: usize) -> L::Row<S> {
        let part = |quarter: usize| {
            &self.0[quarter * Self::QUARTER + index / 4][index % 4 * Self::QUARTER..]
                [..Self::QUARTER]
        };
        Row::from_quarters(simd, [part(0), part(1), part(2), part(3)])
    }
}

/// What a line offers the next one.
pub(super) trait Step<S: Simd, L: Lane<N>, const N: usize> {
    fn offer(&self, line: L::Row<S>, from: usize, to: usize) -> L::Row<S>;
}

/// The two sweeps: the line that each has come to, and whether it has improved any.
pub(super) struct Pass<S: Simd, L: Lane<N>, const N: usize> {
    simd: S,
    pub carried: [L::Row<S>; 2],
    changes: [L::Row<S>; 2],
}

impl<S: Simd, L: Lane<N>, const N: usize> Pass<S, L, N> {
    /// Sweeps `lines` in place as far as the middle. With `turned`, they are first taken from that;
    /// with `ends`, the first and last are lowered to those.
    #[inline(always)]
    pub fn inward(
        simd: S,
        turned: Option<&Turning<L, N>>,
        ends: Option<[L::Row<S>; 2]>,
        lines: &mut Lines<L, N>,
        step: &impl Step<S, L, N>,
    ) -> Self {
        let none = L::Row::<S>::fill(simd, L::from_u32(0));
        let mut pass = Self { simd, carried: [none; 2], changes: [none; 2] };
        for (way, end) in [0, N - 1].into_iter().enumerate() {
            pass.carried[way] = Self::read(simd, turned, lines, end);
            if let Some(ends) = ends {
                pass.carried[way].lower(ends[way], &mut pass.changes[way]);
            }
            lines[end] = pass.carried[way].line();
        }
        for i in 1..N / 2 {
            for (way, to) in [i, N - 1 - i].into_iter().enumerate() {
                lines[to] = pass.carry(way, to, Self::read(simd, turned, lines, to), step).line();
            }
        }
        pass
    }

    /// Sweeps on to the far ends. The result goes to `turning`, so `lines` lack what this improves.
    #[inline(always)]
    pub fn outward(
        &mut self,
        lines: &Lines<L, N>,
        turning: &mut Turning<L, N>,
        step: &impl Step<S, L, N>,
    ) {
        for quarter in 2..4 {
            let [mut down, mut up] = [[self.carried[0]; 8]; 2];
            for i in 0..N / 4 {
                let (to, mirrored) = (quarter * N / 4 + i, N - 1 - quarter * N / 4 - i);
                down[i] = self.carry(0, to, Row::load(self.simd, &lines[to]), step);
                up[N / 4 - 1 - i] =
                    self.carry(1, mirrored, Row::load(self.simd, &lines[mirrored]), step);
            }
            turning.put::<S>(quarter, down);
            turning.put::<S>(3 - quarter, up);
        }
    }

    #[inline(always)]
    pub fn has_improved(&self) -> bool {
        let none = L::Row::<S>::fill(self.simd, L::from_u32(0));
        none.below(self.changes[0]) | none.below(self.changes[1]) != 0
    }

    #[inline(always)]
    fn read(
        simd: S,
        turned: Option<&Turning<L, N>>,
        lines: &Lines<L, N>,
        index: usize,
    ) -> L::Row<S> {
        match turned {
            Some(turned) => turned.get(simd, index),
            None => Row::load(simd, &lines[index]),
        }
    }

    #[inline(always)]
    fn carry(
        &mut self,
        way: usize,
        to: usize,
        mut line: L::Row<S>,
        step: &impl Step<S, L, N>,
    ) -> L::Row<S> {
        let from = if way == 0 { to - 1 } else { to + 1 };
        line.lower(step.offer(self.carried[way], from, to), &mut self.changes[way]);
        self.carried[way] = line;
        line
    }
}
