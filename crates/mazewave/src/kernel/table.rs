/// A hash table from positive numbers to values, which empties in time that follows its use.
pub(super) struct Table<T> {
    /// A power of two of them. Key 0 marks a free one.
    slots: Vec<(u64, T)>,
    used: Vec<u32>,
}

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        Self { slots: vec![Default::default(); Self::FEWEST_SLOTS], used: Vec::new() }
    }
}

impl<T: Copy + Default> Table<T> {
    const FEWEST_SLOTS: usize = 1 << 11;

    pub fn clear(&mut self) {
        // After one large search, small ones should be back in the cache.
        let keep = self.slots.len() / if self.used.len() * 64 < self.slots.len() { 2 } else { 1 };
        self.used.drain(..).for_each(|slot| self.slots[slot as usize].0 = 0);
        self.slots.truncate(keep.max(Self::FEWEST_SLOTS));
    }

    /// The key's value, which is `fresh` if it had none.
    #[inline(always)]
    pub fn entry(&mut self, key: u64, fresh: T) -> &mut T {
        if self.used.len() * 4 > self.slots.len() {
            self.grow();
        }
        let slot = self.find(key);
        if self.slots[slot].0 == 0 {
            self.slots[slot] = (key, fresh);
            self.used.push(slot as u32);
        }
        &mut self.slots[slot].1
    }

    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize;
        loop {
            slot &= self.slots.len() - 1;
            if (self.slots[slot].0 == key) | (self.slots[slot].0 == 0) {
                return slot;
            }
            slot += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let entries = Vec::from_iter(
            self.used.drain(..).map(|slot| std::mem::take(&mut self.slots[slot as usize])),
        );
        self.slots.resize(self.slots.len() * 2, Default::default());
        entries.into_iter().for_each(|(key, value)| _ = self.entry(key, value));
    }
}
