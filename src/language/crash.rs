//! Reads what a program's runtime printed as it died.
//!
//! The signs of every language are tried on every program: one language can call into another, and
//! one that `gavel.toml` adds may run on any runtime.

use super::{BUILT_IN, CrashSigns, added, go};

/// What the loader, a sanitizer or a virtual machine says when it fails before the program's own
/// code has run.
const CANNOT_START: [&str; 8] = [
    "error while loading shared libraries",
    "symbol lookup error",
    "not found (required by ",
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "ASan runtime does not come first",
    "Error occurred during initialization of VM",
    "UnsupportedClassVersionError",
];

/// What runtimes say when a thread cannot be started.
const NO_THREAD: [&str; 3] = [
    "Resource temporarily unavailable",
    "can't start new thread",
    "unable to create native thread",
];

fn all_signs() -> impl Iterator<Item = CrashSigns> {
    BUILT_IN.iter().map(|language| language.crash_signs()).chain(added::RUNTIME_SIGNS)
}

pub fn says_out_of_memory(said: &str) -> bool {
    all_signs().any(|signs| said.lines().any(signs.out_of_memory))
}

pub fn says_no_thread(said: &str) -> bool {
    NO_THREAD.iter().any(|sign| said.contains(sign))
}

/// The line that says why a program could not be started, if there is one.
pub fn why_it_cannot_start(stderr: &str) -> Option<&str> {
    stderr.lines().find(|line| CANNOT_START.iter().any(|sign| line.contains(sign)))
}

/// Whether a program that exited with `code` seems to have done so by an uncaught exception.
pub fn shows_uncaught_exception(stderr: &str, code: i32) -> bool {
    match code {
        0 | 1 => {
            let mut signs = all_signs().filter_map(|signs| signs.uncaught_exception);
            signs.any(|sign| stderr.contains(sign))
        }
        2 => stderr.contains(go::PANIC),
        _ => false,
    }
}

/// A crash report on one line, without its stack trace.
pub fn summary(report: &str) -> String {
    let is_trace = |line: &str| {
        let mut headings = all_signs().filter_map(|signs| signs.trace_heading);
        line.starts_with([' ', '\t']) || headings.any(|heading| line.starts_with(heading))
    };
    report.lines().filter(|line| !is_trace(line)).take(2).collect::<Vec<_>>().join(" ")
}

/// The digits of an integer that a worker refused as too large for the result's type, if that is
/// its `reason`. A long one has dots in the middle.
pub fn oversized_integer(reason: &str) -> Option<&str> {
    let (_, rest) = reason.split_once("returned the int ")?;
    rest.split_once(" where an int that fits ").map(|(digits, _)| digits)
}
