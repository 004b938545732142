//! Which cells of a text maze are its ends.

use std::collections::HashSet;

use mazewave::Cell;

use crate::{Choice, Ends, Options};

/// Markers come first, then the gaps in the outer wall. Instead of the gaps, a reader may give
/// the reason why there are none to go by.
pub fn choose(
    (starts, goals): (Vec<Cell>, Vec<Cell>),
    gaps: Result<Vec<Vec<Cell>>, &str>,
    options: &Options,
) -> (Ends, Ends) {
    let marked: HashSet<_> = starts.iter().chain(&goals).collect();
    let wanted = usize::from(starts.is_empty()) + usize::from(goals.is_empty());
    let mut gaps = gaps.map_err(String::from).and_then(|mut gaps| {
        gaps.retain(|gap| !gap.iter().any(|cell| marked.contains(cell)));
        match gaps.len() {
            count if count == wanted => Ok(gaps),
            0 => Err("none is marked, and the outer wall has no unmarked gap".into()),
            1 => Err("none is marked, and the outer wall has only one gap".into()),
            count => Err(format!("none is marked, and the outer wall has {count} gaps")),
        }
    });
    let mut choose = |cells: Vec<Cell>, named: Option<char>| match (&mut gaps, named) {
        _ if !cells.is_empty() => Ends { cells, choice: Choice::Marker },
        (_, Some(c)) => Ends::unclear(format!("there is no {c:?} in the maze")),
        (Ok(gaps), None) => Ends { cells: gaps.remove(0), choice: Choice::Gap },
        (Err(why), None) => Ends::unclear(String::clone(why)),
    };
    (choose(starts, options.start_char), choose(goals, options.goal_char))
}

pub const NO_OUTER_WALL: &str = "none is marked, and the maze has no outer wall";
