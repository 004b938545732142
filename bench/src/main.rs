//! Times mazewave beside a plain breadth-first search and its peers, and prints Markdown tables.

mod baseline;
mod grids;
mod maps;
mod peers;
mod recipes;
mod report;
mod states;
mod weighted;

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(about)]
struct Args {
    /// The tables to print
    #[arg(value_enum, default_values = ["fields", "paths", "octile", "prepared", "states"])]
    jobs: Vec<Job>,
    /// A folder of Moving AI maps, timed before the generated ones
    #[arg(long)]
    maps: Option<PathBuf>,
    /// A folder with a CSV of pairs for each map to time; otherwise pairs are random
    #[arg(long, requires = "maps")]
    pairs: Option<PathBuf>,
    /// Generate awkward maps instead of the usual ones: spirals, combs, strips and more
    #[arg(long)]
    awkward: bool,
    /// Only the maps whose names hold one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Skip the peers, which take most of the time
    #[arg(long)]
    no_peers: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Job {
    Fields,
    Paths,
    Octile,
    Prepared,
    States,
    Costs,
    Kernels,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    // Once glibc has freed a block this large it reuses memory, sparing the baseline page faults.
    drop(std::hint::black_box(vec![0u8; 31 << 20]));
    let wanted =
        |name: &str| args.only.is_empty() || args.only.iter().any(|part| name.contains(part));
    let mut maps = match &args.maps {
        Some(folder) => maps::from_folder(folder, args.pairs.as_deref(), wanted)?,
        None => Vec::new(),
    };
    maps.extend(maps::generated(
        if args.awkward { &recipes::AWKWARD } else { &recipes::USUAL },
        wanted,
    )?);
    for job in &args.jobs {
        match job {
            Job::Fields => grids::fields(&maps),
            Job::Paths => grids::paths(&maps, !args.no_peers),
            Job::Octile => grids::octile_paths(&maps, !args.no_peers),
            Job::Prepared => grids::prepared_paths(&maps, !args.no_peers),
            Job::States => states::puzzles(),
            Job::Costs => weighted::costs(&maps),
            Job::Kernels => grids::kernels(&maps),
        }
    }
    Ok(())
}
