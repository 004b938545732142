//! Tells dark pixels from light ones.

use std::collections::BinaryHeap;

use mazewave::Bitmap;

use crate::Error;

/// Which pixels are dark, and how that was decided.
pub fn dark_pixels(grey: &[u8], cols: usize, given: Option<u8>) -> Result<(Bitmap, String), Error> {
    let rows = grey.chunks(cols);
    let as_it_is =
        |threshold, how| Ok((below(threshold, cols, rows.clone())?, format!("{threshold}, {how}")));
    if let Some(threshold) = given {
        return as_it_is(threshold, "as given");
    }
    let plain = Split::of(&histogram(rows.clone()));
    if plain.clarity < 0.95 && rows.len().min(cols) >= 4 * Lighting::LEAST_TILE {
        let lighting = Lighting::of(grey, cols);
        let evened = || rows.clone().enumerate().map(|(row, levels)| lighting.even(row, levels));
        let even = Split::of(&histogram(evened()));
        if even.clarity > plain.clarity + 0.01 {
            let note = format!("{}, after evening out the light", even.threshold);
            return Ok((below(even.threshold, cols, evened())?, note));
        }
    }
    as_it_is(plain.threshold, "found from the picture")
}

fn below(
    threshold: u8,
    cols: usize,
    rows: impl Iterator<Item = impl AsRef<[u8]>>,
) -> Result<Bitmap, Error> {
    let mut dark = Bitmap::new(0, cols)?;
    for levels in rows {
        let flags = levels.as_ref().iter().map(|&level| u8::from(level < threshold));
        dark.push_row(Bitmap::from_bytes(1, cols, &Vec::from_iter(flags))?.row(0))?;
    }
    Ok(dark)
}

fn histogram(rows: impl Iterator<Item = impl AsRef<[u8]>>) -> [usize; 256] {
    // Four tallies, so that a run of one level does not wait on a single counter.
    let mut counts = [[0; 4]; 256];
    for levels in rows {
        let levels = levels.as_ref().iter().enumerate();
        levels.for_each(|(index, &level)| counts[usize::from(level)][index % 4] += 1);
    }
    counts.map(|tallies| tallies.iter().sum())
}

/// The division of grey levels in two that leaves the least variance in each (Otsu's method).
struct Split {
    threshold: u8,
    /// The share of the variance that the division explains.
    clarity: f64,
}

impl Split {
    /// Two halves whose means are closer than this are one tone with noise.
    const LEAST_CONTRAST: f64 = 16.0;

    fn of(histogram: &[usize; 256]) -> Self {
        let moment = |power: i32, below: usize| -> f64 {
            (0..below).map(|level| histogram[level] as f64 * (level as f64).powi(power)).sum()
        };
        let [count, sum, squares] = [0, 1, 2].map(|power| moment(power, 256));
        let mut best = Self { threshold: 128, clarity: 0.0 };
        for level in (1..256).filter(|&level| histogram[level] > 0) {
            let (dark_count, dark_sum) = (moment(0, level), moment(1, level));
            let (dark, light) = (dark_sum / dark_count, (sum - dark_sum) / (count - dark_count));
            let between = dark_count * (count - dark_count) * (light - dark).powi(2);
            let clarity = between / (squares * count - sum * sum);
            if clarity > best.clarity && light - dark >= Self::LEAST_CONTRAST {
                best = Self { threshold: dark.midpoint(light).ceil() as u8, clarity };
            }
        }
        best
    }
}

/// How bright white is across a photograph or a scan, measured on square tiles.
struct Lighting {
    tile: usize,
    across: usize,
    whites: Vec<f32>,
}

impl Lighting {
    const LEAST_TILE: usize = 12;

    fn of(grey: &[u8], cols: usize) -> Self {
        let tile = (cols.max(grey.len() / cols) / 32).max(Self::LEAST_TILE);
        let across = cols.div_ceil(tile);
        let brightest = |band: &[u8], left: usize| {
            let counts = histogram(band.chunks(cols).map(|row| &row[left..cols.min(left + tile)]));
            let (outliers, mut seen) = (counts.iter().sum::<usize>() / 25, 0);
            let level = counts.iter().rposition(|count| {
                seen += count;
                seen > outliers
            });
            level.unwrap_or(0).max(1)
        };
        let bands = grey.chunks(cols * tile);
        let levels = Vec::from_iter(
            bands.flat_map(|band| (0..cols).step_by(tile).map(move |left| brightest(band, left))),
        );

        // Light fades gradually. A tile much darker than its neighbour has no white in it, and
        // takes the neighbour's.
        let mut whites = vec![0.0; levels.len()];
        let mut waiting = BinaryHeap::from_iter(levels.iter().copied().zip(0..).max());
        while let Some((beside, index)) = waiting.pop() {
            if whites[index] == 0.0 {
                let white = if 5 * levels[index] >= 3 * beside { levels[index] } else { beside };
                whites[index] = white as f32;
                let left = (index % across > 0).then(|| index - 1);
                let right = (index % across + 1 < across).then_some(index + 1);
                let around = [left, right, index.checked_sub(across), Some(index + across)];
                let around = around.into_iter().flatten().filter(|&other| other < levels.len());
                waiting.extend(around.map(|other| (white, other)));
            }
        }
        Self { tile, across, whites }
    }

    /// A row's levels as they would be in even light.
    fn even(&self, row: usize, levels: &[u8]) -> Vec<u8> {
        // The tiles whose centres lie on either side of a place, and how far along it is.
        let between = |place: usize, tiles: usize| {
            let along = ((place as f32 + 0.5) / self.tile as f32 - 0.5).max(0.0);
            let first = (along as usize).min(tiles - 1);
            (first, (first + 1).min(tiles - 1), along - first as f32)
        };
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let (above, below, share) = between(row, self.whites.len() / self.across);
        let gains = Vec::from_iter((0..self.across).map(|index| {
            let [above, below] = [above, below].map(|band| self.whites[band * self.across + index]);
            255.0 / mix(above, below, share)
        }));
        let evened = levels.iter().enumerate().map(|(col, &level)| {
            let (left, right, share) = between(col, self.across);
            (f32::from(level) * mix(gains[left], gains[right], share)) as u8
        });
        evened.collect()
    }
}
