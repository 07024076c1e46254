//! Spreads numbered tasks over threads, and gives the results back in order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::error::{Context, Result};

/// Runs `task` for each index below `count`, lowest first, on up to `jobs` threads. Each thread
/// keeps one `State` from task to task.
pub fn map<State: Default, T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(&mut State, usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let mut done: Vec<(usize, T)> = each(jobs.min(count), || {
        let mut state = State::default();
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < count)
            .map(|index| (index, task(&mut state, index)))
            .collect::<Vec<_>>()
    })
    .into_iter()
    .flatten()
    .collect();
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` on the calling thread and on as many more as can be had, up to `jobs` in all.
pub fn each<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let others: Vec<_> = (1..jobs)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok())
            .collect();
        let mine = work();
        others.into_iter().map(join).chain([mine]).collect()
    })
}

/// Runs `work` on a thread with a stack of `bytes`, and waits for it.
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        Ok(join(spawned.context("start a thread")?))
    })
}

/// A thread's result. Its panic carries on in this one.
fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Locks a mutex. A panic on another thread is reported by that thread, so poison is ignored.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
