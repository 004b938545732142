//! Connected regions, by joining each row's open spans to those above them.

use std::ops::Range;

use super::Grid;
use crate::{Error, memory};

impl Grid {
    /// The number of separate open areas.
    pub fn region_count(&self) -> Result<usize, Error> {
        let links = self.link_spans(|_, _, _| {})?;
        Ok(links.iter().enumerate().filter(|&(label, &link)| label == link as usize).count())
    }

    /// Labels every span, and returns for each label an earlier one of its region, or itself.
    fn link_spans(
        &self,
        mut visit: impl FnMut(usize, Range<usize>, u32),
    ) -> Result<Vec<u32>, Error> {
        let mut links: Vec<u32> = Vec::new();
        let (mut above, mut here) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
        for row in 0..self.rows() {
            let origin = self.plane.spot((row, 0));
            let mut passed = 0;
            for span in self.plane.spans(origin, origin + self.cols()) {
                let span = span.start - origin..span.end - origin;
                while above.get(passed).is_some_and(|(other, _)| other.end <= span.start) {
                    passed += 1;
                }
                let touching =
                    above[passed..].iter().take_while(|(other, _)| other.start < span.end);
                let label =
                    match touching.map(|other| other.1).reduce(|a, b| join(&mut links, a, b)) {
                        Some(label) => label,
                        None => new_label(&mut links)?,
                    };
                visit(row, span.clone(), label);
                here.push((span, label));
            }
            std::mem::swap(&mut above, &mut here);
            here.clear();
        }
        Ok(links)
    }
}

fn new_label(links: &mut Vec<u32>) -> Result<u32, Error> {
    crate::field::check_fits::<u32>(links.len() as f64)?;
    memory::reserve(links, 1)?;
    links.push(links.len() as u32);
    Ok(links.len() as u32 - 1)
}

fn join(links: &mut [u32], a: u32, b: u32) -> u32 {
    let (a, b) = (root(links, a), root(links, b));
    links[a.max(b) as usize] = a.min(b);
    a.min(b)
}

fn root(links: &mut [u32], mut label: u32) -> u32 {
    while links[label as usize] != label {
        links[label as usize] = links[links[label as usize] as usize];
        label = links[label as usize];
    }
    label
}
