//! The library's state search, over Python objects.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use mazewave::search::Search;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::{OrRaise, count};

/// The first exception that the user's code raised. It ends the search as a goal would.
type Raised = OnceCell<PyErr>;

#[derive(Clone)]
struct State<'a, 'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    raised: &'a Raised,
}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl PartialEq for State<'_, '_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || keep(self.raised, self.object.eq(&other.object)).unwrap_or(true))
    }
}

impl Eq for State<'_, '_> {}

#[inline]
fn keep<T>(raised: &Raised, result: PyResult<T>) -> Option<T> {
    result.map_err(|exception| raised.get_or_init(|| exception)).ok()
}

/// What a callback returned, read without an iterator object where that is possible.
enum Items<'py> {
    Tuple(pyo3::types::iter::BoundTupleIterator<'py>),
    List(pyo3::types::iter::BoundListIterator<'py>),
    Any(Bound<'py, pyo3::types::PyIterator>),
}

impl<'py> Items<'py> {
    #[inline]
    fn of(object: Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(if object.is_exact_instance_of::<PyTuple>() {
            Self::Tuple(object.cast_into_exact::<PyTuple>()?.into_iter())
        } else if object.is_exact_instance_of::<PyList>() {
            Self::List(object.cast_into_exact::<PyList>()?.into_iter())
        } else {
            Self::Any(object.try_iter()?)
        })
    }

    #[inline]
    fn next(&mut self) -> Option<PyResult<Bound<'py, PyAny>>> {
        match self {
            Self::Tuple(items) => items.next().map(Ok),
            Self::List(items) => items.next().map(Ok),
            Self::Any(items) => items.next(),
        }
    }
}

/// The shortest list of states from `start` to a goal, both included, or `None`.
///
/// States may be anything hashable. `successors(state)` gives those one move on, and
/// `is_goal(state)` says when to stop. An exception from either comes through unchanged. Finding
/// more than `max_states` raises `TooManyStates`.
#[pyfunction]
#[pyo3(signature = (start, successors, is_goal, *, max_states=20_000_000))]
pub fn search<'py>(
    start: Bound<'py, PyAny>,
    successors: &Bound<'py, PyAny>,
    is_goal: &Bound<'py, PyAny>,
    max_states: i64,
) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let (py, raised) = (start.py(), &Raised::new());
    let state = |object: Bound<'py, PyAny>| Ok(State { hash: object.hash()?, object, raised });
    let mut calls = 0u32;
    let moves = |from: &State<'_, 'py>| {
        // Callbacks that are not Python code never notice Ctrl-C themselves.
        calls = calls.wrapping_add(1);
        if calls.is_multiple_of(1 << 10) {
            keep(raised, py.check_signals());
        }
        let call = || keep(raised, successors.call1((&from.object,)).and_then(Items::of));
        let mut items = if raised.get().is_none() { call() } else { None };
        std::iter::from_fn(move || keep(raised, items.as_mut()?.next()?.and_then(state)))
    };
    let is_done = |state: &State| {
        raised.get().is_some()
            || keep(raised, is_goal.call1((&state.object,)).and_then(|answer| answer.is_truthy()))
                .unwrap_or(true)
    };
    let found = Search::new().max_states(count("max_states", max_states)?).path(
        [state(start)?],
        moves,
        is_done,
    );
    if let Some(exception) = raised.get() {
        return Err(exception.clone_ref(py));
    }
    Ok(found.or_raise()?.map(|states| states.into_iter().map(|state| state.object).collect()))
}
