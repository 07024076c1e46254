//! The variants that are being compared: which are still in, and what is known of each so far.

use std::time::Duration;

use super::Standing;
use super::sampler::PassTimes;
use crate::base::Error;
use crate::build::BuildFailure;
use crate::check::Checker;
use crate::execute::{PreparedProblem, Runnable};
use crate::language::{Language, crash};
use crate::model::Verdict;
use crate::workspace::Problem;

/// `'p` is the life of the problem, which the results share, and `'b` that of its builds.
pub struct Candidates<'p, 'b> {
    pub problem: &'p Problem,
    pub checker: &'b Checker<'b>,
    pub all: Vec<Candidate<'p, 'b>>,
    pub warnings: Vec<String>,
    pub errors: Vec<Error>,
}

pub struct Candidate<'p, 'b> {
    /// An index into the problem's solutions.
    pub index: usize,
    pub standing: Standing<'p>,
    /// `None` if it did not compile.
    pub runnable: Option<Runnable<'b>>,
    /// About how long one pass over the current workload takes.
    pub pass_time: Duration,
    /// The CPU time of its quickest case, with all that comes before the call.
    pub quickest_case: Option<Duration>,
    /// Its time for a call in each round of the latest workload.
    pub samples: Vec<f64>,
    /// Whether those calls took well under what they took when they were judged, each in a process
    /// of its own. If not, it can have gained little from one call to the next.
    pub was_quicker_when_timed: bool,
    /// Its times on the final workload, if the first pass was far slower than a cold start explains.
    pub slow_start: Option<PassTimes>,
}

impl<'p, 'b> Candidates<'p, 'b> {
    pub fn new(problem: &'p Problem, prepared: &'b PreparedProblem) -> Self {
        let mut all = Vec::new();
        let mut errors = Vec::new();
        for (index, built) in &prepared.builds {
            let runnable = prepared.runnable(*index);
            let language = runnable.and_then(|runnable| runnable.executable.language());
            let mut standing =
                Standing::new(&problem.solutions[*index], language.map_or("", Language::name));

            match built {
                Ok(_) => {}
                Err(BuildFailure::Rejected(message)) => {
                    let first_line = message.lines().next().unwrap_or_default();
                    standing.failure = Some((Verdict::CE, first_line.to_owned()));
                }
                Err(BuildFailure::Failed(error)) => {
                    errors.push(error.clone());
                    continue;
                }
            }
            all.push(Candidate {
                index: *index,
                standing,
                runnable,
                pass_time: Duration::ZERO,
                quickest_case: None,
                samples: Vec::new(),
                was_quicker_when_timed: false,
                slow_start: None,
            });
        }
        Self { problem, checker: &prepared.checker, all, warnings: Vec::new(), errors }
    }

    /// Those that are still in, each with its position in [`Self::all`].
    pub fn remaining(&self) -> Vec<(usize, Runnable<'b>)> {
        let still_in = self.all.iter().enumerate().filter(|(_, candidate)| candidate.is_in());
        still_in.filter_map(|(at, candidate)| Some((at, candidate.runnable?))).collect()
    }
}

impl Candidate<'_, '_> {
    /// Whether it may have a rank, and has exceeded no limit.
    pub fn is_in(&self) -> bool {
        self.may_have_rank() && self.standing.stopped.is_none()
    }

    pub fn may_have_rank(&self) -> bool {
        self.standing.may_have_rank()
    }

    /// Puts it out of the ranking. `place` says where it failed, like `on examples/1`. The first
    /// failure is the one that is reported.
    pub fn fail(&mut self, verdict: Verdict, place: &str, message: &str) {
        self.standing
            .failure
            .get_or_insert((verdict, format!("{place}: {}", crash::summary(message))));
    }
}
