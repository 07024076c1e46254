//! Reads what a program's runtime printed as it died.
//!
//! The signs of every language are tried on every program: one language can call into another, and
//! one that `gavel.toml` adds may run on any runtime.

use super::{BUILT_IN, added};
use crate::model::Verdict;

/// How one runtime words its failures.
#[derive(Clone, Copy)]
pub struct CrashSigns {
    /// Whether a line says that an allocation was refused.
    pub out_of_memory: fn(&str) -> bool,
    /// What it prints for an uncaught exception, if its exit code may then be 0 or 1.
    pub uncaught_exception: Option<&'static str>,
    /// The start of a line that only introduces a stack trace.
    pub trace_heading: Option<&'static str>,
}

impl CrashSigns {
    pub const NONE: Self =
        Self { out_of_memory: |_| false, uncaught_exception: None, trace_heading: None };
}

/// A solution's failure on one input.
pub struct FailedRun<'a> {
    /// The solution's file, from the workspace's root.
    pub path: &'a str,
    pub verdict: Verdict,
    /// The verdict's message, and what the solution printed.
    pub said: &'a str,
}

fn all_signs() -> impl Iterator<Item = CrashSigns> {
    BUILT_IN.iter().map(|language| language.crash_signs()).chain([added::JVM_SIGNS])
}

pub fn says_out_of_memory(said: &str) -> bool {
    all_signs().any(|signs| said.lines().any(signs.out_of_memory))
}

pub fn shows_uncaught_exception(stderr: &str) -> bool {
    all_signs().filter_map(|signs| signs.uncaught_exception).any(|sign| stderr.contains(sign))
}

/// A crash report on one line, without its stack trace.
pub fn summary(report: &str) -> String {
    let is_trace = |line: &str| {
        let mut headings = all_signs().filter_map(|signs| signs.trace_heading);
        line.starts_with([' ', '\t']) || headings.any(|heading| line.starts_with(heading))
    };
    report.lines().filter(|line| !is_trace(line)).take(2).collect::<Vec<_>>().join(" ")
}
