//! A slow language's narrow failure at full size, under limits that are only gavel's defaults.
//!
//! A site that states no limits gives such a language several times the room, and accepts the solution.

use super::results::{Counterexample, SolutionResult};
use super::source::InputSource;
use crate::base::Result;
use crate::execute::{PreparedProblem, Purpose};
use crate::model::{Kind, Verdict};
use crate::process::Limits;
use crate::workspace::Problem;

/// How many of the largest inputs are made, to learn their size.
const EXTREMES: usize = 2;

/// Whether every variant that fails would finish within its language's allowance.
pub fn is_near_miss(
    prepared: &PreparedProblem,
    source: &InputSource,
    found: &Counterexample,
) -> Result<bool> {
    let failures = found.results.iter().filter(|result| result.verdict.is_failure());
    let allowed = |result| allowed_limits(prepared, result).map(|limits| (result.index, limits));
    let Some(reruns) = failures.map(allowed).collect::<Option<Vec<_>>>() else { return Ok(false) };
    if reruns.is_empty() || !has_unknown_limits(prepared.problem) {
        return Ok(false);
    }

    // What is slow on a smaller input is far slower on a full one.
    let full_size = source.extremes().take(EXTREMES).map(|input| input.size()).max();
    if full_size.is_none_or(|full_size| 2 * found.input.size() < full_size) {
        return Ok(false);
    }

    for (index, limits) in reruns {
        let Some(runnable) = prepared.runnable(index) else { return Ok(false) };
        let mut executor = runnable.executable.start(runnable.checker, Purpose::Judging, limits);
        if executor.run(&found.input, None, &limits)?.fault().is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether it is a site's function or class, for which nobody has set limits.
fn has_unknown_limits(problem: &Problem) -> bool {
    let Kind::Call(signature) = problem.kind() else { return false };
    let is_from_site = signature.is_guess() || problem.manifest.url.is_some();
    is_from_site && !problem.manifest.sets_limits
}

/// `None` for a failure that more room would not excuse.
fn allowed_limits(prepared: &PreparedProblem, result: &SolutionResult) -> Option<Limits> {
    let executable = prepared.runnable(result.index)?.executable;
    let factor = executable.language()?.allowance();
    let limits = executable.limits();

    let is_excess = matches!(result.verdict, Verdict::TLE | Verdict::MLE);
    let memory = limits.memory * u64::from(factor);
    (is_excess && factor > 1).then(|| Limits { memory, ..limits.with_time(limits.time * factor) })
}
