//! Sharing out a batch between the calling thread and a pool.

use std::cell::Cell as Slot;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::error::ensure;
use crate::{Error, Watcher};

/// About how long a thread works between two visits to the shared list.
const SHIFT: Duration = Duration::from_micros(100);

type Work<'a, T> = &'a (dyn Fn(usize, &mut [T]) -> Result<(), Error> + Sync);

/// Calls `work` with the index and the `width` slots of each item in `out`.
///
/// The calling thread works too, and is the only one to call the watcher. Items are handed out in
/// order, so the error returned is that of the first item to fail, whatever the threads do.
pub(crate) fn for_each<T: Send>(
    out: &mut [T],
    width: usize,
    threads: Option<usize>,
    watcher: Option<Watcher>,
    work: Work<T>,
) -> Result<(), Error> {
    ensure!(threads != Some(0), "threads must be 1 or more, not 0");
    let jobs = Jobs { list: Mutex::new(List { next: 0, rest: out, failure: None }), width, work };
    // A batch that is over in moments is not worth waking a thread for.
    let began = Instant::now();
    let mut count = 1;
    while began.elapsed() < SHIFT && jobs.shift(&mut count, watcher) {}
    let left = jobs.list().rest.len() / width;
    let helpers = if left > 1 { threads.unwrap_or_else(cores).min(left) - 1 } else { 0 };
    with_pool(helpers, |pool| match pool {
        Some(pool) => pool.in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| jobs.finish(1, None)));
            jobs.finish(count, watcher);
        }),
        None => jobs.finish(count, watcher),
    });
    jobs.list().failure.take().map_or(Ok(()), |(_, error)| Err(error))
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

struct Jobs<'a, T> {
    list: Mutex<List<'a, T>>,
    width: usize,
    work: Work<'a, T>,
}

struct List<'a, T> {
    next: usize,
    rest: &'a mut [T],
    failure: Option<(usize, Error)>,
}

impl<'a, T> Jobs<'a, T> {
    fn list(&self) -> std::sync::MutexGuard<'_, List<'a, T>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(&self, mut count: usize, watcher: Option<Watcher>) {
        while self.shift(&mut count, watcher) {}
    }

    /// Does up to `count` items, and adjusts the count to how long they took. False if none is left.
    fn shift(&self, count: &mut usize, watcher: Option<Watcher>) -> bool {
        let (first, items) = {
            let list = &mut *self.list();
            let taken = (*count * self.width).min(list.rest.len());
            let (first, items) = (list.next, list.rest.split_off_mut(..taken).unwrap_or_default());
            list.next += taken / self.width;
            (first, items)
        };
        let (began, done) = (Instant::now(), first + items.len() / self.width);
        for (index, item) in (first..).zip(items.chunks_mut(self.width)) {
            if let Err(cause) = (self.work)(index, item) {
                self.fail(index, Error::InBatch { index, cause: Box::new(cause) });
                return false;
            }
        }
        *count = if began.elapsed() < SHIFT { (*count * 2).min(256) } else { count.div_ceil(2) };
        if watcher.is_some_and(|watch| watch(done).is_break()) {
            self.fail(0, Error::Interrupted);
        }
        done > first
    }

    fn fail(&self, index: usize, error: Error) {
        let mut list = self.list();
        list.rest = &mut [];
        if list.failure.as_ref().is_none_or(|earlier| index <= earlier.0) {
            list.failure = Some((index, error));
        }
    }
}

/// Lends out this thread's pool, whose workers keep their search buffers between batches.
fn with_pool(workers: usize, run: impl FnOnce(Option<&ThreadPool>)) {
    thread_local!(static POOL: Slot<Option<(u32, ThreadPool)>> = const { Slot::new(None) });

    if workers == 0 {
        return run(None);
    }
    let process = std::process::id();
    let pool = match POOL.take() {
        Some((owner, pool)) if owner == process => Some(pool),
        // A forked child has the pool but none of its threads, so it must not touch it.
        inherited => {
            std::mem::forget(inherited);
            None
        }
    };
    let pool = pool
        .filter(|pool| pool.current_num_threads() >= workers)
        .or_else(|| ThreadPoolBuilder::new().num_threads(workers).build().ok());
    run(pool.as_ref());
    POOL.set(pool.map(|pool| (process, pool)));
}
