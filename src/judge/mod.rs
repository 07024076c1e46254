//! Solutions × cases: `gavel run`.
//!
//! ```text
//! select → build → schedule → threads judge cases ─events→ collector → conclude → a report
//! ```
//!
//! [`select`] makes a [`Plan`] for each problem. [`run`] builds what the plans need, and lays every
//! solution's cases out in one fixed order (`schedule`). Threads take them in that order, judge each
//! (`case`), and send the results to the `collector`. When it has all of a problem's, it compares
//! the variants with each other, looks into their failures, and reports the problem (`conclude`).
//! So the reports come in the plans' order, and say the same however many threads there are.

mod case;
mod collector;
mod conclude;
mod diagnose;
mod reference;
mod results;
mod schedule;
mod select;
mod solver;
#[cfg(test)]
mod tests;
mod threads;
mod warnings;

use std::sync::mpsc;

pub use diagnose::checked_build_hint;
pub use results::{CaseResult, ProblemReport, VariantReport};
pub use schedule::Options;
pub use select::{Filter, Plan, Shard, select};
pub use solver::judge_solver;

use crate::base::{Result, parallel};
use crate::execute::{Progress, Session};
use schedule::{ProblemRun, Schedule};

/// Judges the plans, and calls `report` for each in turn as soon as it is done.
pub fn run(
    session: &Session,
    plans: &[Plan],
    options: Options,
    report: &mut dyn FnMut(ProblemReport),
) -> Result<()> {
    let problems = ProblemRun::prepare_all(session, plans, options.profile);
    let schedule = &Schedule::new(session, &problems, options);
    (session.progress)(Progress::Stage("judging", schedule.length as u64));

    let (sender, events) = mpsc::channel();
    parallel::both(
        move || threads::judge_all(schedule, sender),
        || collector::collect(schedule, events, report),
    )
}
