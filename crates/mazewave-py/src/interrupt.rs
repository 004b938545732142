//! Long work without the GIL that Ctrl-C can still stop.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use mazewave::{Error, Watcher};
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// Taking the GIL back may have to wait for another thread, so it is done seldom.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

pub fn watched<T: Send>(
    py: Python,
    work: impl FnOnce(Watcher) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (checked, raised) = (Mutex::new(Instant::now()), OnceLock::new());
    let watcher = |_| {
        if let Ok(mut checked) = checked.lock()
            && checked.elapsed() > BETWEEN_CHECKS
        {
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                raised.get_or_init(|| exception);
                return ControlFlow::Break(());
            }
            *checked = Instant::now();
        }
        ControlFlow::Continue(())
    };
    let result = py.detach(|| work(&watcher));
    raised.into_inner().map_or_else(|| result.or_raise(), Err)
}
