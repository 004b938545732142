//! The steps that an edge stands for, in one word.

use crate::Direction;
use crate::path::Trail;

/// Up to seven pieces of a [`Trail`] in the low bytes, under their count; or else, with the top
/// bit set, the place of two ropes in a [`Ropes`], above a bit that says to read them backward.
#[derive(Clone, Copy, Default)]
pub(super) struct Rope(u64);

const JOINED: u64 = 1 << 63;

impl Rope {
    #[inline(always)]
    fn count(self) -> usize {
        (self.0 >> 56) as usize
    }

    /// The way back.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let pieces = ((self.0 ^ 0x0101_0101_0101_0101).swap_bytes() >> 8)
            >> (56usize.wrapping_sub(8 * self.count()) % 64);
        Self(std::hint::select_unpredictable(
            self.0 >= JOINED,
            self.0 ^ 1,
            self.0 & 0xFF << 56 | pieces,
        ))
    }
}

/// The halves of the ropes that are too long for one word.
#[derive(Default)]
pub(super) struct Ropes(Vec<[Rope; 2]>);

impl Ropes {
    pub fn of_runs(&mut self, runs: [(Direction, usize); 2]) -> Rope {
        let mut pieces =
            runs.into_iter().flat_map(|(way, steps)| Trail::pieces_of(way, steps)).peekable();
        let mut whole = Rope::default();
        while pieces.peek().is_some() {
            let singles = pieces.by_ref().take(7).map(|piece| Rope(1 << 56 | u64::from(piece)));
            let word = singles.fold(Rope::default(), |word, piece| self.join(word, piece));
            whole = self.join(whole, word);
        }
        whole
    }

    pub fn join(&mut self, first: Rope, second: Rope) -> Rope {
        if first.count() + second.count() <= 7 {
            return Rope(
                first.0
                    + (second.0 & 0xFF << 56)
                    + ((second.0 & !(0xFF << 56)) << (8 * first.count())),
            );
        }
        self.0.push([first, second]);
        Rope(JOINED | (self.0.len() as u64 - 1) << 1)
    }

    /// Adds the steps of a stack of ropes to a trail, top first.
    #[inline(always)]
    pub fn unwind(&self, stack: &mut Vec<Rope>, trail: &mut Trail) {
        while let Some(mut rope) = stack.pop() {
            while rope.0 >= JOINED {
                let [first, second] = self.0[(rope.0 - JOINED) as usize / 2];
                let backward = [second.reversed(), first.reversed()];
                let [first, second] =
                    std::hint::select_unpredictable(rope.0 % 2 == 1, backward, [first, second]);
                stack.push(second);
                rope = first;
            }
            trail.extend(rope.0.to_le_bytes(), rope.count());
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<[Rope; 2]>()
    }

    pub fn shrink(&mut self) {
        self.0.shrink_to_fit();
    }
}
