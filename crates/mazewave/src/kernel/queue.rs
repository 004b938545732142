use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 64 * 64;
const END: u32 = u32::MAX;

/// A priority queue for whole keys that mostly rise by small amounts.
///
/// Keys near the smallest each have a bucket, found through two levels of bits; a bucket is a
/// stack, so ties go to the newest item. Farther keys wait in a heap.
pub(crate) struct Queue {
    /// The key of bucket 0.
    base: u64,
    summary: u64,
    filled: [u64; 64],
    heads: Box<[u32; BUCKETS]>,
    /// Each item with the index of the one under it.
    links: Vec<(u32, u32)>,
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            base: 0,
            summary: 0,
            filled: [0; 64],
            heads: Box::new([END; BUCKETS]),
            links: Vec::new(),
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue, for keys from about `base` on.
    pub fn restart(&mut self, base: u64) {
        crate::bitmap::ones(self.summary).for_each(|word| self.filled[word] = 0);
        (self.base, self.summary) = (base, 0);
        self.links.clear();
        self.far.clear();
    }

    /// Adds an item. A key below every bucket is raised to the first.
    #[inline(always)]
    pub fn push(&mut self, key: u64, item: u32) {
        let bucket = key.saturating_sub(self.base);
        if bucket >= BUCKETS as u64 {
            return self.far.push(Reverse((key, item)));
        }
        let (bucket, word, bit) = (bucket as usize, bucket as usize / 64, 1 << (bucket % 64));
        let was_filled = self.filled[word] & bit != 0;
        let under = std::hint::select_unpredictable(was_filled, self.heads[bucket], END);
        self.heads[bucket] = self.links.len() as u32;
        self.links.push((item, under));
        self.filled[word] |= bit;
        self.summary |= 1 << word;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.summary == 0 {
            self.move_on()?;
        }
        let word = self.summary.trailing_zeros() as usize % 64;
        let bit = self.filled[word].trailing_zeros() as usize % 64;
        let bucket = word * 64 + bit;
        let (item, under) = self.links[self.heads[bucket] as usize];
        self.heads[bucket] = under;
        self.filled[word] ^= u64::from(under == END) << bit;
        self.summary ^= u64::from(self.filled[word] == 0) << word;
        Some((self.base + bucket as u64, item))
    }

    /// Moves the buckets up to the smallest far key.
    #[cold]
    fn move_on(&mut self) -> Option<()> {
        self.base = self.far.peek()?.0.0;
        self.links.clear();
        while let Some(&Reverse((key, item))) = self.far.peek()
            && key - self.base < BUCKETS as u64
        {
            self.far.pop();
            self.push(key, item);
        }
        Some(())
    }
}
