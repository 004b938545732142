//! Breaking walls with steps that all count 1: a breadth-first search that enters a cell again only
//! with more walls left to break.

use foldhash::HashSet;

use super::Rules;
use crate::cell::Bounds;
use crate::kernel::Query;
use crate::path::Trail;
use crate::search::MOST_STATES;
use crate::{Cell, Direction, Error, Path, memory};

#[derive(Clone, Copy)]
struct Visit {
    row: u32,
    col: u32,
    /// A start is its own parent.
    parent: u32,
    /// One more than the walls that may still be broken.
    lives: u8,
}

impl Visit {
    fn cell(self) -> Cell {
        (self.row as usize, self.col as usize)
    }
}

/// On open ground, and for near goals, the estimate of the general search saves more than this does.
pub(super) fn suits(query: &Query, rules: &Rules) -> bool {
    let grid = query.grid;
    let counts_steps = !grid.costs.are_stored() && grid.moves() == crate::Moves::Four;
    let is_alone = !rules.counts_turns() && rules.via.is_empty() && rules.keys.is_none();
    let is_dense = grid.census.is_corridors() || grid.census.is_cluttered();
    counts_steps
        && is_alone
        && is_dense
        && rules.break_walls < 255
        && query.spans_much_of_the_grid()
}

pub(super) fn path(query: &Query, rules: &Rules) -> Result<Option<Path>, Error> {
    let (grid, budget) = (query.grid, rules.max_states.min(MOST_STATES));
    let (goals, target) = (HashSet::from_iter(query.goals), Bounds::around(query.goals));
    let is_goal = |cell| target.contains(cell) && goals.contains(&cell);
    let mut most_lives: Vec<u8> = memory::zeroed(grid.rows(), grid.cols())?;
    let mut visits = Vec::new();
    for (&(row, col), parent) in query.starts.iter().zip(0..) {
        let lives = rules.break_walls as u8 + 1;
        most_lives[grid.index((row, col))] = lives;
        visits.push(Visit { row: row as u32, col: col as u32, parent, lives });
    }
    let (mut level, mut length) = (0..visits.len(), 0.0);
    while !level.is_empty() && length <= query.limit {
        if let Some(last) = level.clone().find(|&place| is_goal(visits[place].cell())) {
            return Ok(Some(trace(&visits, last, length)));
        }
        memory::reserve(&mut visits, 4 * level.len())?;
        for place in level.clone() {
            let from = visits[place];
            for way in [Direction::Right, Direction::Left, Direction::Down, Direction::Up] {
                let (row, col) = way.advance(from.cell(), 1);
                if grid.contains((row, col)) {
                    let lives = from.lives - u8::from(grid.is_wall((row, col)));
                    let most = &mut most_lives[grid.index((row, col))];
                    let visit =
                        Visit { row: row as u32, col: col as u32, parent: place as u32, lives };
                    // Whether it is kept cannot be predicted, so that takes no branch.
                    visits.push(visit);
                    visits.truncate(visits.len() - usize::from(lives <= *most));
                    *most = lives.max(*most);
                }
            }
        }
        if visits.len() > budget {
            return Err(Error::TooManyStates { budget });
        }
        (level, length) = (level.end..visits.len(), length + 1.0);
    }
    Ok(None)
}

fn trace(visits: &[Visit], mut place: usize, length: f64) -> Path {
    let mut trail = Trail::default();
    while visits[place].parent as usize != place {
        let parent = visits[place].parent as usize;
        trail.step(Direction::toward(visits[place].cell(), visits[parent].cell()));
        place = parent;
    }
    trail.reverse();
    Path::new(visits[place].cell(), trail, length)
}
