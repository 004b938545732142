//! What each character of a letter maze means.

use crate::{Error, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Open,
    Start,
    Goal,
    /// A key or a door.
    Letter,
    /// An open cell that costs this much.
    Digit,
}

/// Characters and their meanings; the first entry for a character counts.
pub struct Legend(Vec<(char, Meaning)>);

impl Legend {
    pub fn new(options: &Options) -> Result<Self, Error> {
        use Meaning::*;
        let mut entries = Vec::new();
        entries.extend(options.wall_chars.chars().map(|c| (c, Wall)));
        entries.extend(options.open_chars.chars().map(|c| (c, Open)));
        entries.extend(options.start_char.map(|c| (c, Start)));
        entries.extend(options.goal_char.map(|c| (c, Goal)));
        let mut legend = Self(entries);
        for &(c, meaning) in &legend.0 {
            if legend.meaning(c) != Some(meaning) {
                let message = format!("the options give {c:?} two meanings");
                return Err(Error::input(message, "name each character in one option only"));
            }
            if c.is_ascii_whitespace() && (c, meaning) != (' ', Open) {
                let help = "if spaces are the walls, use --invert";
                return Err(Error::input(format!("{c:?} cannot be given a meaning"), help));
            }
        }
        if options.keys {
            legend.0.extend(('a'..='z').chain('A'..='Z').map(|c| (c, Letter)));
        }
        if options.costs {
            legend.0.extend(('0'..='9').map(|c| (c, Digit)));
        }
        let start = if options.start_char.is_some() { Open } else { Start };
        let goal = if options.goal_char.is_some() { Open } else { Goal };
        for (usual, meaning) in [("#X%█", Wall), (". ", Open), ("SAP@^", start), ("GEB", goal)] {
            legend.0.extend(usual.chars().map(|c| (c, meaning)));
        }
        Ok(legend)
    }

    pub fn meaning(&self, c: char) -> Option<Meaning> {
        self.0.iter().find(|entry| entry.0 == c).map(|entry| entry.1)
    }
}

pub fn unknown_character(c: char) -> Error {
    let besides = match c {
        '0'..='9' => "; if digits are costs, use --costs",
        'a'..='z' | 'A'..='Z' => "; for keys and doors, use --keys",
        _ => "",
    };
    let help =
        "correct it, or give it one with --wall-chars, --open-chars, --start-char or --goal-char";
    Error::input(format!("{c:?} has no meaning in a maze"), format!("{help}{besides}"))
}
