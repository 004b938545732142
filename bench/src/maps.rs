//! The maps to time, and the pairs of cells to ask about.

use std::error::Error;
use std::path::Path;

use mazewave::{Cell, Grid};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::recipes::Recipe;

pub struct Map {
    pub name: String,
    pub grid: Grid,
    pub pairs: Vec<(Cell, Cell)>,
}

/// The maps of these recipes whose names pass `wanted`, each with far pairs.
pub fn generated(
    recipes: &[Recipe],
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<Map>, Box<dyn Error>> {
    let mut maps = Vec::new();
    for &(name, recipe) in recipes.iter().filter(|(name, _)| wanted(name)) {
        let grid = recipe()?;
        let pairs = random_pairs(&grid, 20, grid.rows().max(grid.cols()) / 2)?;
        maps.push(Map { name: name.into(), grid, pairs });
    }
    Ok(maps)
}

/// A folder's Moving AI maps. With a folder of pairs, only those that have a CSV there.
pub fn from_folder(
    folder: &Path,
    pairs: Option<&Path>,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<Map>, Box<dyn Error>> {
    let mut files =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    let mut maps = Vec::new();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let table = pairs.map(|folder| folder.join(format!("{name}.csv")));
        if !wanted(&name) || table.as_ref().is_some_and(|table| !table.exists()) {
            continue;
        }
        let grid = match mazewave_io::read_path(&file, &Default::default()) {
            Ok(maze) => std::sync::Arc::unwrap_or_clone(maze.grid),
            Err(error) => {
                eprintln!("skipping {name}: {error}");
                continue;
            }
        };
        let pairs = match table {
            Some(table) => listed_pairs(&table)?,
            None => random_pairs(&grid, 200, 0)?,
        };
        maps.push(Map { name, grid, pairs });
    }
    Ok(maps)
}

fn listed_pairs(table: &Path) -> Result<Vec<(Cell, Cell)>, csv::Error> {
    csv::Reader::from_path(table)?.deserialize().collect()
}

/// Connected pairs of open cells, at least `apart` steps from each other as the crow flies.
fn random_pairs(
    grid: &Grid,
    count: usize,
    apart: usize,
) -> Result<Vec<(Cell, Cell)>, mazewave::Error> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut cell =
        || (random.next_u64() as usize % grid.rows(), random.next_u64() as usize % grid.cols());
    let mut pairs = Vec::new();
    while pairs.len() < count {
        let (start, goal) = (cell(), cell());
        if start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1) >= apart
            && grid.distance(start, goal)?.is_some()
        {
            pairs.push((start, goal));
        }
    }
    Ok(pairs)
}
