//! The command line. Help, completions and the man page are all made from these definitions.

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand, ValueEnum, ValueHint,
    builder::{PossibleValuesParser, TypedValueParser},
};
use mazewave_io::{Format, Options};

/// Exact shortest paths in mazes and grid maps
#[derive(Parser)]
#[command(name = "mazewave", bin_name = "mazewave", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  mazewave solve maze.txt    Draw a shortest path
  mazewave solve             Type or paste a maze
  mazewave field maze.txt    Show the distance to every cell
  mazewave info maze.txt     See how the file was read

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
  mazewave solve level.map --from 3,4 --to 40,17 --print directions
  echo '[[0, 1], [0, 0]]' | mazewave solve --print json")]
    Solve(Solve),
    /// Print the distance from the start to every cell
    #[command(after_help = "\
A wall is #, and an open cell that cannot be reached is inf.

Examples:
  mazewave field maze.txt
  mazewave field maze.txt --from 1,1 --from 5,9 --limit 12")]
    Field(Field),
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
        #[arg(value_parser = ["solve", "field", "info"])]
        command: Option<String>,
    },
}

#[derive(Args)]
pub struct Solve {
    /// Start here; of several starts, the nearest counts
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    pub from: Vec<(f64, f64)>,
    /// End here; of several goals, the nearest counts
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    pub to: Vec<(f64, f64)>,
    /// What to print [default: the maze; for a map, or a maze too large for the terminal, its length]
    #[arg(long, value_name = "FORM")]
    pub print: Option<Form>,
    #[command(flatten)]
    pub input: Input,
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
    pub from: Vec<(f64, f64)>,
    /// Go no farther than this; cells beyond are inf
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub limit: Option<f64>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Input {
    /// A 0/1 matrix, a letter maze or a Moving AI map; without one, or with -, standard input
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    pub file: Option<PathBuf>,
    /// Read this format, whatever the content suggests
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// More characters that are walls, besides # X % █
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    wall_chars: Option<String>,
    /// More characters that are open, besides . and space
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    open_chars: Option<String>,
    /// The character that marks the start, instead of S A P @ ^
    #[arg(long, value_name = "CHAR")]
    start_char: Option<char>,
    /// The character that marks the goal, instead of G E B
    #[arg(long, value_name = "CHAR")]
    goal_char: Option<char>,
    /// Swap walls and open cells, as for a matrix in which 1 is open
    #[arg(long)]
    invert: bool,
    /// Refuse a maze with more cells than this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_cells)]
    max_cells: u64,
}

impl Input {
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            wall_chars: self.wall_chars.clone().unwrap_or_default(),
            open_chars: self.open_chars.clone().unwrap_or_default(),
            start_char: self.start_char,
            goal_char: self.goal_char,
            invert: self.invert,
            max_cells: self.max_cells,
            ..Options::default()
        }
    }
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

/// Two numbers. Only the maze can tell whether they are a cell, a place in metres, or outside it.
fn point(text: &str) -> Result<(f64, f64), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = text.trim_matches(['(', ')', '[', ']']).split_once(',');
    pair.and_then(|(first, second)| number(first).zip(number(second)))
        .ok_or("a cell is ROW,COL, such as 0,3; with --metres, a point is X,Y")
}
