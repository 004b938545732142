//! Keys and doors in a letter maze.

use std::collections::HashSet;

use mazewave::{Cell, Keys};

use super::legend::{Legend, Meaning};
use crate::Options;

/// Sorts a maze's letters into keys and doors. `S` and `G` are neither where their keys are
/// absent: they are then added to the starts and the goals.
pub fn sort(
    symbols: &[(Cell, char)],
    legend: &Legend,
    (starts, goals): &mut (Vec<Cell>, Vec<Cell>),
    options: &Options,
) -> Keys {
    let letters = || symbols.iter().filter(|(_, c)| legend.meaning(*c) == Some(Meaning::Letter));
    let present: HashSet<_> = letters().map(|&(_, c)| c).collect();
    let mut found = Keys::default();
    for &(cell, letter) in letters() {
        match letter {
            'S' if !present.contains(&'s') && options.start_char.is_none() => starts.push(cell),
            'G' if !present.contains(&'g') && options.goal_char.is_none() => goals.push(cell),
            'a'..='z' => found.keys.push((cell, letter)),
            _ => found.doors.push((cell, letter.to_ascii_lowercase())),
        }
    }
    found
}

/// What `info` says of the keys and the doors.
pub fn notes(Keys { keys, doors }: &Keys) -> Vec<(String, String)> {
    let letters = |list: &[(Cell, char)]| {
        let present = |&letter: &char| list.iter().any(|&(_, c)| c == letter);
        ('a'..='z').filter(present).collect::<String>()
    };
    let (keys, doors) = (letters(keys), letters(doors));
    let shut: String = doors.chars().filter(|&door| !keys.contains(door)).collect();
    [("keys", keys), ("doors", doors.to_uppercase()), ("no key", shut.to_uppercase())]
        .into_iter()
        .filter(|(_, letters)| !letters.is_empty())
        .map(|(topic, letters)| (topic.into(), letters))
        .collect()
}
