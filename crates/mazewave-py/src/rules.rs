//! The keywords for puzzle rules, which `Grid.path` and its kin share.

use mazewave::{Cell, Grid, Keys, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cells::Cells;
use crate::errors::{count, require};

#[derive(Default)]
pub struct Rules {
    pub break_walls: Option<usize>,
    pub turn_cost: Option<f64>,
    pub fewest_turns: bool,
    pub max_states: Option<usize>,
    via: Vec<Cell>,
    keys: Option<Keys>,
}

impl Rules {
    #[inline]
    pub fn new(keywords: Option<&Bound<PyDict>>, grid: &Grid) -> PyResult<Self> {
        let mut rules = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            match name.extract()? {
                "break_walls" | "turn_cost" | "max_states" | "via" | "keys" | "doors"
                    if value.is_none() => {}
                "break_walls" => rules.break_walls = Some(count("break_walls", value.extract()?)?),
                "turn_cost" => rules.turn_cost = Some(value.extract()?),
                "fewest_turns" => rules.fewest_turns = value.is_truthy()?,
                "max_states" => rules.max_states = Some(count("max_states", value.extract()?)?),
                "via" => rules.via = Cells::new("via", &value, grid)?.to_vec(),
                "keys" => rules.keys.get_or_insert_default().keys = lettered("keys", &value, grid)?,
                "doors" => {
                    rules.keys.get_or_insert_default().doors = lettered("doors", &value, grid)?
                }
                other => {
                    require!(false, PyTypeError, "unexpected keyword argument '{other}'");
                }
            }
        }
        Ok(rules)
    }

    #[inline]
    pub fn apply<'a, Map>(&'a self, solver: Solver<'a, Map>) -> Solver<'a, Map> {
        let solver = solver
            .break_walls(self.break_walls.unwrap_or(0))
            .turn_cost(self.turn_cost.unwrap_or(0.0))
            .fewest_turns(self.fewest_turns)
            .max_states(self.max_states.unwrap_or(mazewave::search::DEFAULT_MAX_STATES))
            .via(&self.via);
        self.keys.as_ref().map_or(solver, |keys| solver.keys(keys))
    }
}

fn lettered(name: &str, letters: &Bound<PyAny>, grid: &Grid) -> PyResult<Vec<(Cell, char)>> {
    let entry = |(cell, letter): (Bound<PyAny>, Bound<PyAny>)| {
        Ok((Cells::one(name, &cell, grid)?, letter.extract::<char>()?.to_ascii_lowercase()))
    };
    letters.cast::<PyDict>()?.iter().map(entry).collect()
}
