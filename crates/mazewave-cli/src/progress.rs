//! Signs of life on a terminal. They go to standard error, and leave nothing behind.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mazewave::Watcher;

/// Work that ends sooner than this shows no spinner.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Does some work, with a spinner once it has taken a while.
pub fn spin<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                let spinner = ProgressBar::new_spinner().with_elapsed(PATIENCE);
                let spinner = styled(spinner.with_message(activity), "{spinner} {msg} {elapsed}");
                while goes_on(TICK) {
                    spinner.tick();
                }
            }
        });
        work()
    })
}

/// Does a batch of `total` queries, with a bar that its watcher moves.
pub fn count<T>(total: usize, work: impl FnOnce(Option<Watcher>) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(None);
    }
    let template = "{spinner} {wide_bar} {human_pos}/{human_len} queries, {elapsed}";
    let bar = styled(ProgressBar::new(total as u64), template);
    // The spinner turns while the map is being prepared.
    bar.tick();
    bar.enable_steady_tick(TICK);
    let result = work(Some(&|done| {
        bar.set_position(done as u64);
        ControlFlow::Continue(())
    }));
    bar.finish_and_clear();
    result
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
