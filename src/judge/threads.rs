//! The threads that work through a schedule.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Sender;

use super::case::CaseJudge;
use super::collector::Event;
use super::schedule::{Schedule, SolutionRun};
use crate::base::parallel;
use crate::execute::Purpose;

/// What a thread takes at a time: one case, or all of a solution's if they must share a process.
struct WorkUnit {
    /// An index into [`Schedule::solutions`].
    solution: usize,
    /// Indices into [`SolutionRun::cases`].
    cases: Range<usize>,
}

/// Sends exactly one event for each position of the schedule.
pub fn judge_all(schedule: &Schedule, events: Sender<Event>) {
    let units = units(&schedule.solutions);
    let next = AtomicUsize::new(0);

    parallel::each(schedule.session.jobs.min(units.len()), || {
        // A thread keeps one solution's worker warm, until it comes to the next solution.
        let mut current: Option<(usize, CaseJudge)> = None;
        while let Some(unit) = units.get(next.fetch_add(1, SeqCst)) {
            let solution = &schedule.solutions[unit.solution];
            current.take_if(|(held, _)| *held != unit.solution);
            let (_, judge) =
                current.get_or_insert_with(|| (unit.solution, CaseJudge::new(schedule, solution)));

            for at in unit.cases.clone() {
                // The collector has gone only if it panicked, and that ends the run.
                let _ = events.send(take_case(schedule, unit.solution, at, judge));
            }
        }
    });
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

/// Judges case number `at` of a solution's, unless the run has been cut off or cancelled.
fn take_case(schedule: &Schedule, solution_run: usize, at: usize, judge: &mut CaseJudge) -> Event {
    let run = &schedule.solutions[solution_run];
    let case = run.cases[at];
    let position = run.start + at;
    if schedule.is_cut_off(position) || schedule.session.cancel.is_set() {
        judge.skip(case);
        return Event::Skipped { solution_run };
    }

    let result = judge.judge(case);
    // This is not left to the collector, which may be busy while the threads run on.
    if schedule.options.fail_fast
        && result.as_ref().is_ok_and(|result| run.fails_with(result.verdict))
    {
        schedule.cut_off_at(position + 1);
    }
    Event::Judged { solution_run, position, result }
}
