//! Reads what a program's runtime printed as it died.
//!
//! The signs of every language are tried on every program: one language can call into another, and
//! one that `gavel.toml` adds may run on any runtime.

use super::{BUILT_IN, CrashSigns, added};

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
