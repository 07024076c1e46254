//! Threads that borrow from their caller, and whose panics carry on in it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::error::{Context, Result};

/// Runs `task` on each item, first to last, on up to `jobs` threads. The results are in order.
pub fn map<Item: Sync, T: Send>(
    jobs: usize,
    items: &[Item],
    task: impl Fn(&Item) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let by_thread = each(jobs.min(items.len()), || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return done };
            done.push((index, task(item)));
        }
    });

    let mut done: Vec<(usize, T)> = by_thread.into_iter().flatten().collect();
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `background` on another thread while `foreground` runs on this one, and waits for both.
pub fn both(background: impl FnOnce() + Send, foreground: impl FnOnce()) -> Result<()> {
    thread::scope(|scope| {
        let other =
            thread::Builder::new().spawn_scoped(scope, background).context("start a thread")?;
        foreground();
        join(other);
        Ok(())
    })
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
