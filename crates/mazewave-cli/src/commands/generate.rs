//! `mazewave generate`.

use std::hash::{BuildHasher, RandomState};

use mazewave::{Algorithm, Generator};
use mazewave_io::{
    Options,
    save::{self, Kind, Subject},
};

use crate::{
    Failure,
    args::Generate,
    output::{self, print, say},
    progress::spin,
};

pub fn run(args: &Generate) -> Result<(), Failure> {
    let Generate { size: (rows, cols), algorithm, loops, density, max_cells, .. } = *args;
    Options { max_cells, ..Options::default() }.check_size(rows, cols)?;
    // Short enough to type again.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let generator = Generator { algorithm, seed, loops, density, ..Generator::new(rows, cols) };
    generator.check()?;
    let kind = output::check(args.output.as_deref(), Subject::Generated, &[])?;
    if (kind, algorithm) == (Some(Kind::Pbm), Algorithm::Obstacles) {
        let (_, (row, col)) = generator.ends();
        say(format_args!("note: a PBM marks no ends; solve it with --from 0,0 --to {row},{col}"));
    }
    if args.seed.is_none() {
        say(format_args!("seed: {seed}"));
    }
    match &args.output {
        Some(file) => Ok(spin("generating", || save::generated(file, &generator))?),
        None => print(|out| save::write_generated(out, Kind::Text, &generator)),
    }
}
