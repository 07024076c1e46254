//! Gathers the threads' results, and reports each problem once it and all before it are complete.
//!
//! It runs on the caller's thread and holds no lock, so the others go on judging while it concludes.

use std::sync::mpsc::Receiver;

use super::conclude::conclude;
use super::schedule::Schedule;
use super::{CaseResult, ProblemReport};
use crate::base::Result;
use crate::execute::Progress;

/// What became of one position of the schedule. `solution_run` is an index into its `solutions`.
pub enum Event {
    Judged {
        solution_run: usize,
        position: usize,
        result: Result<CaseResult>,
    },
    /// The run was cut off or cancelled first.
    Skipped {
        solution_run: usize,
    },
}

/// What has come in for one problem.
#[derive(Default)]
struct Pending {
    /// How many events are still to come.
    awaited: usize,
    received: Vec<PlacedResult>,
}

struct PlacedResult {
    position: usize,
    /// An index into the problem's solutions.
    solution: usize,
    result: Result<CaseResult>,
}

pub fn collect(
    schedule: &Schedule,
    events: Receiver<Event>,
    report: &mut dyn FnMut(ProblemReport),
) {
    let mut pending: Vec<Pending> = schedule.problems.iter().map(|_| Pending::default()).collect();
    for solution in &schedule.solutions {
        pending[solution.problem].awaited += solution.cases.len();
    }

    for (at, problem) in schedule.problems.iter().enumerate() {
        while pending[at].awaited > 0 {
            // The threads end early only by a panic, which the caller passes on.
            let Ok(event) = events.recv() else { return };
            receive(schedule, event, &mut pending);
        }

        // What ran beside the first failure is dropped, so that every -j gives the same results.
        let mut received = std::mem::take(&mut pending[at].received);
        received.retain(|one| !schedule.is_cut_off(one.position));
        received.sort_by_key(|one| one.position);

        let results = received.into_iter().map(|one| (one.solution, one.result));
        report(conclude(schedule, problem, results));
    }
}

fn receive(schedule: &Schedule, event: Event, pending: &mut [Pending]) {
    let (Event::Judged { solution_run, .. } | Event::Skipped { solution_run }) = event;
    let run = &schedule.solutions[solution_run];
    pending[run.problem].awaited -= 1;
    let Event::Judged { position, result, .. } = event else { return };

    if result.as_ref().is_ok_and(|result| run.fails_with(result.verdict)) {
        (schedule.session.progress)(Progress::Failure);
    }
    (schedule.session.progress)(Progress::Steps(1));
    pending[run.problem].received.push(PlacedResult {
        position,
        solution: run.runnable.index,
        result,
    });
}
