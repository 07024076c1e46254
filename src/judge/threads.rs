//! The threads that work through a schedule.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Sender;

use super::case::CaseJudge;
use super::collector::{Event, PlacedResult};
use super::schedule::{Schedule, SolutionRun};
use crate::base::parallel;
use crate::execute::{Progress, Purpose};

/// What a thread takes at a time: one case, or all of a solution's if they must share a process.
struct WorkUnit {
    /// An index into [`Schedule::solutions`].
    solution: usize,
    /// Indices into [`SolutionRun::cases`].
    cases: Range<usize>,
}

/// Every position of the schedule is in exactly one event.
pub fn judge_all(schedule: &Schedule, events: Sender<Event>) {
    let units = units(&schedule.solutions);
    let next = AtomicUsize::new(0);
    let take_unit = || units.get(next.fetch_add(1, SeqCst));

    parallel::each(schedule.session.jobs.min(units.len()), || {
        let _guard = AbandonOnPanic(schedule);
        let mut taken = take_unit();
        while let Some(&WorkUnit { solution, .. }) = taken {
            // A thread keeps one solution's worker warm, until it comes to the next solution.
            let mut share = Share::new(schedule, &schedule.solutions[solution]);
            while let Some(unit) = taken.filter(|unit| unit.solution == solution) {
                unit.cases.clone().for_each(|at| share.take_case(at));
                taken = take_unit();
            }

            // The collector has gone only if it panicked, and that ends the run.
            let _ = events.send(share.done);
        }
    });
}

/// A thread that panics may owe the others an answer of the reference's.
struct AbandonOnPanic<'a>(&'a Schedule<'a>);

impl Drop for AbandonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon();
        }
    }
}

fn units(solutions: &[SolutionRun]) -> Vec<WorkUnit> {
    let mut units = Vec::new();
    for (solution, run) in solutions.iter().enumerate() {
        let all = 0..run.cases.len();
        if run.purpose == Purpose::JudgingInOneProcess {
            units.push(WorkUnit { solution, cases: all });
        } else {
            units.extend(all.map(|at| WorkUnit { solution, cases: at..at + 1 }));
        }
    }
    units
}

/// One thread's part of one solution's cases.
struct Share<'a> {
    schedule: &'a Schedule<'a>,
    run: &'a SolutionRun<'a>,
    judge: CaseJudge<'a>,
    done: Event,
}

impl<'a> Share<'a> {
    fn new(schedule: &'a Schedule<'a>, run: &'a SolutionRun<'a>) -> Self {
        let done = Event { problem: run.problem, results: Vec::new(), skipped: 0 };
        Self { schedule, run, judge: CaseJudge::new(schedule, run), done }
    }

    /// Judges case number `at` of the solution's, unless the run has been cut off or cancelled.
    fn take_case(&mut self, at: usize) {
        let Self { schedule, run, .. } = *self;
        let case = run.cases[at];
        let position = run.start + at;
        // The others still need the answers of a reference that has failed.
        let has_stopped = schedule.is_past_failure(position) && !self.judge.is_trusted_on(case);
        if has_stopped || schedule.is_cut_off(position) || schedule.session.cancel.is_set() {
            self.judge.skip(case);
            self.done.skipped += 1;
            return;
        }

        let result = self.judge.judge(case);
        if schedule.options.lazy && result.as_ref().is_ok_and(|result| result.verdict.is_failure())
        {
            run.stop_after(position);
        }
        if result.as_ref().is_ok_and(|result| run.fails_with(result.verdict)) {
            (schedule.session.progress)(Progress::Failure);
            if schedule.options.fail_fast {
                schedule.cut_off_at(position + 1);
            }
        }

        (schedule.session.progress)(Progress::Steps(1));
        self.done.results.push(PlacedResult { position, solution: run.runnable.index, result });
    }
}
