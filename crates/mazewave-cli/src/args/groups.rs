//! Options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use mazewave::{Corners, Moves};
use mazewave_io::{Format, Options, Query, Unknown, picture::Margin};

use super::values::{Point, choice, point};

#[derive(Args)]
pub struct Input {
    /// A maze as text, a picture, a map or a NumPy array; without one, or with -, standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Read this format, whatever the content suggests
    #[arg(long, value_parser = choice(Format::ALL.iter().map(|&it| (it.name(), it))))]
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
    /// Swap walls and open cells, as where 1 is open or a picture's walls are light
    #[arg(long)]
    invert: bool,
    /// In a picture, pixels darker than this, from 0 to 255, are dark [default: from the picture]
    #[arg(long, value_name = "GREY")]
    threshold: Option<u8>,
    /// Whether a path may use the space around a picture's maze [default: from the picture]
    #[arg(long, value_parser = choice([("open", Margin::Open), ("closed", Margin::Closed)]))]
    margin: Option<Margin>,
    /// What the unknown cells of a ROS map are [default: wall]
    #[arg(long, value_parser = choice([("wall", Unknown::Wall), ("open", Unknown::Open)]))]
    unknown: Option<Unknown>,
    /// On a ROS map, give points as X,Y and lengths in metres
    #[arg(long, alias = "meters")]
    pub metres: bool,
    /// Refuse a maze with more cells than this
    #[arg(long, value_name = "N", default_value_t = Options::default().max_cells)]
    max_cells: u64,
    /// Which steps there are; a diagonal counts 1 in eight and √2 in octile [default: four]
    #[arg(long, help_heading = MOVEMENT, value_parser = choice(Moves::ALL.map(|it| (it.name(), it))))]
    pub moves: Option<Moves>,
    /// Whether a diagonal needs both cells beside it open, one, or none [default: block]
    #[arg(long, help_heading = MOVEMENT)]
    #[arg(value_parser = choice(Corners::ALL.map(|it| (it.name(), it))))]
    pub corners: Option<Corners>,
    /// The file's numbers are the costs of entering its cells; inf is a wall
    #[arg(long, help_heading = MOVEMENT)]
    costs: bool,
    /// A lower-case letter opens the doors marked with its capital; with no goal, collect them all
    #[arg(long, help_heading = PUZZLES)]
    keys: bool,
}

const MOVEMENT: &str = "Movement";
const PUZZLES: &str = "Puzzles";

impl Reading {
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            wall_chars: self.wall_chars.clone().unwrap_or_default(),
            open_chars: self.open_chars.clone().unwrap_or_default(),
            start_char: self.start_char,
            goal_char: self.goal_char,
            invert: self.invert,
            threshold: self.threshold,
            margin: self.margin,
            unknown: self.unknown,
            metres: self.metres,
            costs: self.costs,
            keys: self.keys,
            max_cells: self.max_cells,
            interactive: false,
        }
    }
}

/// How far, and through what gaps, a search may go.
#[derive(Args)]
#[command(next_help_heading = MOVEMENT)]
pub struct Reach {
    /// Keep farther than this from every wall, centre to centre
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Go no farther than this; what lies beyond cannot be reached
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<f64>,
}

impl Reach {
    pub fn query(&self) -> Query {
        Query { radius: self.radius, limit: self.limit, ..Query::default() }
    }
}

/// What a path to a goal must keep to.
#[derive(Args)]
#[command(next_help_heading = PUZZLES)]
pub struct Rules {
    /// If the goal cannot be reached, go as close to it as possible
    #[arg(long, help_heading = MOVEMENT)]
    closest: bool,
    /// Pass through at most K wall cells, shown as !
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    break_walls: Option<usize>,
    /// Add C for each change of direction
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    turn_cost: Option<f64>,
    /// Among the shortest paths, take one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,
    /// Visit this cell on the way; several are visited in order
    #[arg(long, value_name = "ROW,COL", value_parser = point, allow_hyphen_values = true)]
    via: Vec<Point>,
    /// Give up a puzzle after this many states
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_states: Option<usize>,
    #[command(flatten)]
    reach: Reach,
}

impl Rules {
    pub fn query(&self) -> Query {
        let Self { closest, break_walls, turn_cost, fewest_turns, max_states, .. } = *self;
        let via = self.via.clone();
        Query {
            closest,
            break_walls,
            turn_cost,
            fewest_turns,
            via,
            max_states,
            ..self.reach.query()
        }
    }
}
