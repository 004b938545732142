use crate::field::check_fits;
use crate::{Error, memory};

/// Disjoint sets of the numbers from 0. Each set is named by its least member.
#[derive(Default)]
pub(crate) struct Partition {
    /// For each number, a lesser one of its set, or itself.
    links: Vec<u32>,
}

impl Partition {
    pub fn of(len: usize) -> Result<Self, Error> {
        let mut partition = Self::default();
        partition.add(len)?;
        Ok(partition)
    }

    /// Adds numbers, each a set of its own, and returns the first.
    #[inline]
    pub fn add(&mut self, count: usize) -> Result<u32, Error> {
        let first = self.links.len();
        check_fits::<u32>((first + count) as f64)?;
        memory::reserve(&mut self.links, count)?;
        self.links.extend(first as u32..(first + count) as u32);
        Ok(first as u32)
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        let links = &mut self.links;
        while links[member as usize] != member {
            links[member as usize] = links[links[member as usize] as usize];
            member = links[member as usize];
        }
        member
    }

    /// Merges two numbers' sets, and returns the result's name.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.links[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// Numbers the sets from 1, in order. Returns each member's set, and how many there are.
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (self.links, 0);
        for member in 0..labels.len() {
            let link = labels[member] as usize;
            count += u32::from(link == member);
            labels[member] = if link == member { count } else { labels[link] };
        }
        (labels, count as usize)
    }
}
