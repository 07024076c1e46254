//! What a checked build adds to a failure: the line on which the solution overflows, or the line of
//! its own that led to a panic elsewhere.

use crate::language::FailedRun;
use crate::model::Verdict;

pub const OVERFLOW: &str = "with overflow";
const PANIC: &str = "panicked at";

pub fn may_explain(failure: &FailedRun) -> bool {
    let panics_elsewhere = failure.said.contains(PANIC) && !failure.said.contains(failure.path);
    failure.verdict == Verdict::WA || failure.verdict == Verdict::RE && panics_elsewhere
}

pub fn explain(failure: &FailedRun, said: &str) -> Option<String> {
    let panic = &said[said.find(PANIC)?..];
    let reason = panic.lines().nth(1)?;
    let place = panic[panic.find(failure.path)?..].lines().next()?.trim_end_matches(':');

    Some(if reason.ends_with(OVERFLOW) {
        format!("in a checked build it overflows at {place}: {reason}")
    } else if failure.verdict == Verdict::WA {
        format!("in a checked build it panics at {place}: {reason}")
    } else {
        format!("the panic comes from {place}")
    })
}
