//! Lets threads run programs side by side, or one of them with nothing beside it.
//!
//! Busy cores inflate CPU time, so a time-out that they may have caused is confirmed alone.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};

use super::Run;
use crate::base::Result;
use crate::base::parallel::lock;
use crate::model::Verdict;
use crate::process::Limits;

pub struct Gate {
    /// How many may be running before another has to wait.
    jobs: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    /// How many have ever been let in.
    entered: u64,
    /// How many are waiting ahead of the queue.
    ahead: usize,
    /// How many are running alone, or waiting to.
    alone: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Admission {
    /// Waits for one of the jobs to be free.
    InTurn,
    /// Takes the next job to be free.
    AheadOfQueue,
    Alone,
}

/// Held while running.
struct Pass<'a> {
    gate: &'a Gate,
    admission: Admission,
    /// Whether others were running when it was let in.
    found_others: bool,
    /// [`State::entered`] just after it was let in.
    number: u64,
}

impl Gate {
    pub fn new(jobs: usize) -> Self {
        Self { jobs, state: Mutex::default(), changed: Condvar::new() }
    }

    /// Does `work` as one of the jobs.
    pub fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _pass = self.enter(Admission::InTurn);
        work()
    }

    /// Does `work` that the user is waiting for, ahead of the jobs' next work.
    pub fn ahead_of_queue<T>(&self, work: impl FnOnce() -> T) -> T {
        let _pass = self.enter(Admission::AheadOfQueue);
        work()
    }

    /// Does `run` as one of the jobs, and again alone if it ends in a doubtful time-out.
    ///
    /// A time-out is doubtful if the solution finished by itself, just past the limit; or if it had
    /// to be stopped, but others ran beside it. `has_confirmed_time_out` is set once one has been
    /// confirmed, and spares the solution more repeats of the second sort.
    pub fn confirming_time_out(
        &self,
        limits: &Limits,
        has_confirmed_time_out: &AtomicBool,
        mut run: impl FnMut() -> Result<Run>,
    ) -> Result<Run> {
        let pass = self.enter(Admission::InTurn);
        let first = run()?;
        let had_company = pass.found_others || lock(&self.state).entered > pass.number;
        drop(pass);

        let is_tle = |run: &Run| run.fault().is_some_and(|fault| fault.verdict() == Verdict::TLE);
        let used_up_its_time = is_tle(&first) && first.usage.cpu > limits.time;
        let is_doubtful =
            || !first.usage.stopped || had_company && !has_confirmed_time_out.load(SeqCst);
        if !used_up_its_time || !is_doubtful() {
            return Ok(first);
        }

        let _pass = self.enter(Admission::Alone);
        // Another thread may have confirmed one while this one waited.
        if !is_doubtful() {
            return Ok(first);
        }
        let second = run()?;
        has_confirmed_time_out.fetch_or(is_tle(&second), SeqCst);
        Ok(second)
    }

    fn enter(&self, admission: Admission) -> Pass<'_> {
        let must_wait = |state: &mut State| match admission {
            Admission::InTurn => state.alone > 0 || state.running + state.ahead >= self.jobs,
            Admission::AheadOfQueue => state.alone > 0 || state.running >= self.jobs,
            Admission::Alone => state.running > 0,
        };

        let mut state = lock(&self.state);
        state.alone += usize::from(admission == Admission::Alone);
        state.ahead += usize::from(admission == Admission::AheadOfQueue);
        state = self.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);

        state.ahead -= usize::from(admission == Admission::AheadOfQueue);
        state.running += 1;
        state.entered += 1;
        Pass { gate: self, admission, found_others: state.running > 1, number: state.entered }
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.gate.state);
        state.running -= 1;
        state.alone -= usize::from(self.admission == Admission::Alone);
        self.gate.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_ahead_of_the_queue_waits_for_a_job_and_then_goes_first() {
        let gate = Gate::new(1);
        let order = Mutex::new(Vec::new());

        std::thread::scope(|scope| {
            gate.in_turn(|| {
                scope.spawn(|| gate.ahead_of_queue(|| lock(&order).push("ahead")));
                while lock(&gate.state).ahead == 0 && lock(&order).is_empty() {
                    std::thread::yield_now();
                }
                lock(&order).push("running");
            });
            gate.in_turn(|| lock(&order).push("queued"));
        });
        assert_eq!(*lock(&order), ["running", "ahead", "queued"]);
    }
}
