//! What `compare` found.

use super::{Estimate, Fit, Point};
use crate::base::Error;
use crate::model::Verdict;
use crate::workspace::{Problem, Solution};

/// One variant's line in the ranking.
pub struct Standing<'a> {
    pub solution: &'a Solution,
    /// The name of its language.
    pub language: String,
    /// Shared by variants that cannot be told apart.
    pub rank: Option<usize>,
    /// How it failed, which leaves it no rank.
    pub failure: Option<(Verdict, String)>,
    /// Why its time is not that of its work, though its answers are right. That leaves it no rank too.
    pub unfair: Option<String>,
    /// The limit that it exceeded, and where. Its time is then only a lower bound.
    pub stopped: Option<(Verdict, String)>,
    /// With `--grow`, where it exceeded the time limit on the cases, which the ranking is not by.
    pub slow_case: Option<String>,
    /// Nanoseconds for one call.
    pub time: Option<Estimate>,
    /// How many samples that rests on.
    pub samples: usize,
    /// The same for a call in its language that does nothing with its input.
    pub floor: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub allocations: Option<f64>,
    /// With `--grow`, its time at each size that it reached.
    pub points: Vec<Point>,
    pub fit: Option<Fit>,
    /// With `--worst`, what the input that it was timed on is like.
    pub slowest_input: Option<String>,
}

impl<'a> Standing<'a> {
    pub(super) fn new(solution: &'a Solution, language: &str) -> Self {
        Self {
            solution,
            language: language.to_owned(),
            rank: None,
            failure: None,
            unfair: None,
            stopped: None,
            slow_case: None,
            time: None,
            samples: 0,
            floor: None,
            peak_bytes: None,
            allocations: None,
            points: Vec::new(),
            fit: None,
            slowest_input: None,
        }
    }

    pub fn may_have_rank(&self) -> bool {
        self.failure.is_none() && self.unfair.is_none()
    }
}

/// The sizes that `--grow` went through.
pub struct Sweep {
    pub name: String,
    /// The largest size that was measured, and the largest that the constraints allow.
    pub reached: u64,
    pub largest: u64,
    /// What else the largest input had, like `k = 500`.
    pub alongside: Vec<String>,
    /// Says how the other sizes follow this one, if not as usual.
    pub proportion: Option<String>,
    /// Each size at which another variant takes the lead, with its name.
    pub leads: Vec<(u64, String)>,
}

pub struct Comparison<'a> {
    pub problem: &'a Problem,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
    pub sweep: Option<Sweep>,
    /// Whether each variant was timed on its slowest input.
    pub is_on_slowest: bool,
    /// A size that would make a better workload than the cases, which are tiny.
    pub worth_growing: Option<String>,
    pub warnings: Vec<String>,
    pub errors: Vec<Error>,
}

impl Comparison<'_> {
    pub fn is_as_expected(&self) -> bool {
        self.standings.iter().all(|standing| {
            standing
                .failure
                .as_ref()
                .is_none_or(|(verdict, _)| standing.solution.expect.contains(verdict))
        })
    }
}
