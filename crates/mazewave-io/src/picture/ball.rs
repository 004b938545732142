//! Rolls a ball around the walls. What it can touch is outside; it is too large to enter a gap.

use mazewave::Bitmap;

use super::regions::{Touch, fill, take};
use crate::Error;

/// Every pixel that a ball of about this radius can cover, coming from beyond the picture.
pub fn outside(walls: &Bitmap, radius: usize) -> Result<Bitmap, Error> {
    let ball = Ball::new(radius);
    let (pad_rows, pad_words) = (ball.reach() + 1, ball.reach() / 64 + 1);
    let (rows, words) = (walls.rows(), walls.cols().div_ceil(64));
    let padded = || Bitmap::new(rows + 2 * pad_rows, (words + 2 * pad_words) * 64);

    let mut fits = padded()?;
    for row in 0..rows {
        fits.row_mut(pad_rows + row)[pad_words..][..words].copy_from_slice(walls.row(row));
    }
    ball.thicken(&mut fits);
    fits.invert();
    let mut covered = padded()?;
    take(&mut fits, (0, 0), Touch::Corners, |row, run| fill(covered.row_mut(row), run, true));
    drop(fits);
    ball.thicken(&mut covered);

    let mut outside = Bitmap::new(0, walls.cols())?;
    (0..rows).try_for_each(|row| outside.push_row(&covered.row(pad_rows + row)[pad_words..]))?;
    Ok(outside)
}

/// A polygon of sixteen sides: the sum of eight lines, each a step and a count either way.
/// Thickening by a line takes time in the logarithm of its length, which a true disc would not.
struct Ball([((isize, isize), usize); 8]);

impl Ball {
    fn new(radius: usize) -> Self {
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1)];
        Self(steps.map(|(down, right)| {
            let length = (down as f64).hypot(right as f64);
            let count = (radius as f64 / 5.0 / length).round() as usize;
            // The two upright lines fill the holes that longer steps leave.
            ((down, right), count.max(usize::from(down * right == 0)))
        }))
    }

    fn reach(&self) -> usize {
        self.0.iter().map(|&((down, _), count)| down.unsigned_abs() * count).sum()
    }

    fn thicken(&self, bits: &mut Bitmap) {
        for ((down, right), count) in self.0 {
            let mut done = 0;
            while done < count {
                let steps = (count - done).min(done + 1);
                for times in [steps as isize, -(steps as isize)] {
                    smear(bits, down * times, right * times);
                }
                done += steps;
            }
        }
    }
}

/// Adds a shifted copy of a bitmap, whose width is whole words, to itself.
fn smear(bits: &mut Bitmap, down: isize, right: isize) {
    let (rows, words) = (bits.rows(), bits.cols() / 64);
    let (pad, shift) = (right.unsigned_abs() / 64 + 2, right.rem_euclid(64));
    let first = (pad as isize - right.div_euclid(64) - 1) as usize;
    let mut source = vec![0; words + 2 * pad];
    for index in 0..rows {
        // Each row is read before it is written.
        let row = if down > 0 { rows - 1 - index } else { index };
        let Some(from) = row.checked_add_signed(-down).filter(|&from| from < rows) else {
            continue;
        };
        source[pad..][..words].copy_from_slice(bits.row(from));
        for (word, pair) in bits.row_mut(row).iter_mut().zip(source[first..].windows(2)) {
            *word |= pair[1] << shift | pair[0] >> 1 >> (63 - shift);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ball_is_nearly_a_disc() {
        for radius in [10, 23, 64, 150, 400] {
            let (side, centre) = (1024, (500, 517));
            let mut bits = Bitmap::from_fn(side, side, |cell| cell == centre).unwrap();
            Ball::new(radius).thicken(&mut bits);
            for (row, col) in (0..side * side).map(|index| (index / side, index % side)) {
                let distance = (row.abs_diff(centre.0) as f64).hypot(col.abs_diff(centre.1) as f64);
                let share = distance / radius as f64;
                assert!(if bits.get((row, col)) { share < 1.15 } else { share > 0.9 }, "{radius}");
            }
        }
    }
}
