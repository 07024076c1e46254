//! Gathers the threads' results, and reports each problem once it and all before it are complete.
//!
//! It runs on the caller's thread and holds no lock, so the others go on judging while it concludes.

use std::sync::mpsc::Receiver;

use super::conclude::conclude;
use super::schedule::Schedule;
use super::{CaseResult, ProblemReport};
use crate::base::Result;

/// A thread has done its part of one solution's cases.
///
/// An event for each case would wake the collector thousands of times a second, and it would take a
/// core from the solutions each time.
pub struct Event {
    /// An index into [`Schedule::problems`].
    pub problem: usize,
    pub results: Vec<PlacedResult>,
    /// How many cases it left because the run was cut off or cancelled.
    pub skipped: usize,
}

pub struct PlacedResult {
    pub position: usize,
    /// An index into the problem's solutions.
    pub solution: usize,
    pub result: Result<CaseResult>,
}

/// What has come in for one problem.
#[derive(Default)]
struct Pending {
    /// How many of its positions are still to be heard of.
    awaited: usize,
    received: Vec<PlacedResult>,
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
            pending[event.problem].awaited -= event.results.len() + event.skipped;
            pending[event.problem].received.extend(event.results);
        }

        // What ran beside the first failure is dropped, so that every -j gives the same results.
        let mut received = std::mem::take(&mut pending[at].received);
        received.retain(|one| {
            !schedule.is_cut_off(one.position) && !schedule.is_past_failure(one.position)
        });
        received.sort_by_key(|one| one.position);

        let results = received.into_iter().map(|one| (one.solution, one.result));
        report(conclude(schedule, problem, results));
    }
}
