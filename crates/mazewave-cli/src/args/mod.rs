//! The command line. Help, completions and the man page are all made from these definitions.

mod groups;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use mazewave::Algorithm;
use mazewave_io::Options;

pub use groups::{Input, Reading};
use groups::{Reach, Rules};
pub use values::Point;
use values::{choice, point, size};

/// Exact shortest paths in mazes and grid maps
#[derive(Parser)]
#[command(name = "mazewave", bin_name = "mazewave", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  mazewave solve maze.txt                  Draw a shortest path
  mazewave solve maze.png -o solved.png    Solve a picture
  mazewave solve                           Type or paste a maze
  mazewave field maze.txt                  Show the distance to every cell
  mazewave batch level.map queries.csv     Answer many queries
  mazewave info maze.txt                   See how the file was read
  mazewave generate 21x41                  Make a maze

A cell is ROW,COL, counted from 0 at the top left.
Exit status: 0 found, 1 no path, 2 bad input or usage.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a shortest path
    #[command(after_help = "\
Examples:
  mazewave solve maze.txt
  mazewave solve maze.png -o solved.png
  mazewave solve level.map --from 3,4 --to 40,17 --moves octile --print directions
  mazewave solve office.yaml --metres --from -1.5,2 --to 6,0.4 --radius 0.3
  echo '[[0, 1], [0, 0]]' | mazewave solve --print json")]
    Solve(Solve),
    /// Print the distance from the start to every cell
    #[command(after_help = "\
A wall is #, and an open cell that cannot be reached is inf.

Examples:
  mazewave field maze.txt
  mazewave field maze.txt --from 1,1 --from 5,9 --limit 12
  mazewave field maze.png -o heat.png")]
    Field(Field),
    /// Find the length for each start and goal in a file, on every core
    #[command(after_help = "\
Prints CSV in the order of the queries, with inf where there is no path.
A .scen implies --moves octile; a length unlike the published one exits 1.

Examples:
  mazewave batch level.map queries.csv -o lengths.csv
  mazewave batch arena.map arena.map.scen")]
    Batch(Batch),
    /// Make a random maze
    #[command(after_help = "\
Examples:
  mazewave generate 21x41 | mazewave solve
  mazewave generate 201x201 --algorithm wilson --seed 7 --loops 0.05 -o maze.png")]
    Generate(Generate),
    /// Say how a file is read: its format, size, walls, ends and regions
    #[command(after_help = "Example:\n  mazewave info maze.txt --wall-chars '+-|'")]
    Info(Input),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(mazewave completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  mazewave man solve | man -l -")]
    Man {
        /// Print the page of this command instead
        #[arg(value_parser = ["solve", "field", "batch", "generate", "info"])]
        command: Option<String>,
    },
}

#[derive(Args)]
pub struct Solve {
    /// Start here; of several starts, the nearest counts
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    pub from: Vec<Point>,
    /// End here; of several goals, the nearest counts
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    pub to: Vec<Point>,
    /// What to print [default: the maze; for a picture, a map or a very large maze, its length]
    #[arg(long, value_name = "FORM")]
    pub print: Option<Form>,
    /// Save the solution as .png, .svg, .gif (animated), .txt, .json or .csv
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Form {
    /// The maze with the path as *, then the length
    Maze,
    /// The bare number
    Length,
    /// A letter a step, such as RDDL
    Directions,
    /// One ROW,COL a line
    Cells,
    /// One object with all of these
    Json,
}

#[derive(Args)]
pub struct Field {
    /// Measure from here; of several cells, the nearest counts
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    pub from: Vec<Point>,
    /// Save the field as .png (a heat map), .npy, .csv or .txt
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub reach: Reach,
}

#[derive(Args)]
pub struct Batch {
    /// The maze or map, in any format
    #[arg(value_hint = ValueHint::FilePath)]
    pub map: PathBuf,
    /// CSV with start_row,start_col,goal_row,goal_col, or a Moving AI .scen
    #[arg(value_hint = ValueHint::FilePath)]
    pub queries: PathBuf,
    /// Save the table as .csv
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Generate {
    /// The size in cells, walls included; a corridor maze needs odd sides
    #[arg(value_name = "ROWSxCOLS", value_parser = size)]
    pub size: (usize, usize),
    /// How the walls are laid out; eller needs almost no memory
    #[arg(long, value_name = "NAME", default_value_t = Algorithm::default())]
    #[arg(value_parser = choice(Algorithm::ALL.map(|it| (it.name(), it))))]
    pub algorithm: Algorithm,
    /// The same seed gives the same maze [default: a random one, shown on standard error]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Open this share of the walls between corridors, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, allow_negative_numbers = true)]
    pub loops: f64,
    /// For obstacles, the share of cells that are walls [default: 0.25]
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true)]
    pub density: Option<f64>,
    /// Refuse a maze with more cells than this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_cells)]
    pub max_cells: u64,
    /// Save the maze as .txt, .png, .svg, .pbm or .npy
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
}
