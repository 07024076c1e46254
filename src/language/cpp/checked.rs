//! What a checked build adds to a failure: what the sanitizers found, and on which of the
//! solution's own lines.

use std::ffi::OsString;
use std::path::Path;

use super::compiler::Compiler;
use crate::language::FailedRun;
use crate::model::Verdict;
use crate::process::Command;

pub const OVERFLOW: &str = "integer overflow";

/// An abort or a trap gets a stack trace too, since that is how the library refuses a bad index.
const OPTIONS: [&str; 2] = [
    "ASAN_OPTIONS=detect_leaks=0:print_legend=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
];

/// Runs `program`, which the user's flags may have given sanitizers under any profile.
pub(super) fn command(compiler: &Compiler, program: &Path) -> Command {
    let command =
        OPTIONS.iter().fold(Command::new(program), Command::env).grant(compiler.grants.clone());
    let Some(version) = compiler.clang_version else { return command };
    if !compiler.flags.has_sanitizer() {
        return command;
    }

    // clang's traces have lines only with a symboliser. binutils has one, if LLVM's is missing.
    let names = [&format!("llvm-symbolizer-{version}"), "llvm-symbolizer", "addr2line"];
    let Some(tool) = names.iter().find_map(|name| compiler.builder.installed(name)) else {
        return command;
    };
    let mut entry = OsString::from("ASAN_SYMBOLIZER_PATH=");
    entry.push(&tool.path);
    command.env(entry).grant([tool.grant()])
}

/// A failed `assert` has named its own line.
pub fn may_explain(failure: &FailedRun) -> bool {
    match failure.verdict {
        Verdict::WA => true,
        Verdict::RE => place(failure.said, failure.path).is_none(),
        _ => false,
    }
}

pub fn explain(failure: &FailedRun, said: &str) -> Option<String> {
    let (line, reason) = said.lines().find_map(|line| Some((line, reason(line)?)))?;
    let place = place(&said[said.find(line)?..], failure.path)?;

    let verb = if reason.contains(OVERFLOW) { "overflows" } else { "fails" };
    Some(format!("in a checked build it {verb} at {place}: {reason}"))
}

/// What is wrong, if this line of a report says so.
fn reason(line: &str) -> Option<String> {
    if let Some((_, reason)) = line.split_once(": runtime error: ") {
        return Some(reason.to_owned());
    }
    if line.starts_with("uncaught exception") {
        return Some(line.to_owned());
    }
    if let Some((_, what)) = line.split_once("  what():  ") {
        return Some(format!("uncaught exception: {what}"));
    }

    let assertion = line.split_once(": Assertion '").or_else(|| line.split_once(": assertion "));
    if let Some((_, condition)) = assertion {
        return Some(broken_precondition(condition));
    }

    let (_, report) = line.split_once("ERROR: AddressSanitizer: ")?;
    Some(match report.split(' ').next()? {
        "SEGV" => "a bad memory access".to_owned(),
        "ABRT" => "it aborts".to_owned(),
        "FPE" => "a division by zero".to_owned(),
        kind => kind.replace('-', " "),
    })
}

/// The library words these in its own variables.
fn broken_precondition(condition: &str) -> String {
    if condition.contains("empty()") {
        "the container is empty".to_owned()
    } else if condition.contains("size()") || condition.contains("_Nm") {
        "an index is out of range".to_owned()
    } else {
        let condition = condition.trim_end_matches("' failed.");
        format!("the standard library needs `{condition}`")
    }
}

/// The first line of the file at `path` that `said` names, like `a.cpp:3` or `a.cpp:3:14`.
fn place(said: &str, path: &str) -> Option<String> {
    said.split(path).skip(1).find_map(|after| {
        let mut numbers = after.strip_prefix(':')?.split(|c: char| !c.is_ascii_digit() && c != ':');
        let numbers = numbers.next()?.trim_end_matches(':');
        numbers.starts_with(|c| matches!(c, '1'..='9')).then(|| format!("{path}:{numbers}"))
    })
}
