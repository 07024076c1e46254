//! Tells a source that a compiler rejects from a compiler that fails.

use super::cache::BuildFolders;
use super::files::write;
use crate::base::{Context, Error, Result, text, units};
use crate::process::{Command, Ending, Finished, Limit, Limits};

/// What compilers say when the fault is the machine's or the toolchain's.
const NOT_THE_SOURCE: &[&str] = &[
    // The machine has run out of something.
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Too many open files",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "memory exhausted",
    "out of memory",
    "failed to spawn",
    // A part of the toolchain has died.
    "signal terminated program",
    "terminated with signal",
    "failed due to signal",
    "failed: signal: ",
    "internal compiler error",
    "the compiler unexpectedly panicked",
    "LLVM ERROR",
    "Error occurred during initialization of VM",
    // One is missing.
    "error: linker `",
    "cannot execute '",
    "cannot execute \u{2018}",
    "unable to execute command",
    "error while loading shared libraries",
];

/// What a shell exits with when its command cannot be started, or is killed by a signal.
const FAILED_COMMAND: std::ops::RangeInclusive<i32> = 126..=159;

const LINK_FAILED: &[&str] = &["ld returned", "linker command failed", "error: linking with"];

/// All that a source can do to a linker: lack a symbol, repeat one, or hold too much data.
const BAD_OBJECT: &[&str] = &[
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "multiple definition",
    "duplicate symbol",
    "relocation",
];

/// The message of a compiler that failed, if the source can have caused that. Otherwise an error.
pub fn rejection(
    command: &Command,
    finished: &Finished,
    limits: &Limits,
    folders: &BuildFolders,
) -> Result<String> {
    let output = finished.output.slice(0, 8 << 10).context("read a compiler's output")?;
    let message = (text::from_bytes(&output) + &finished.prints).trim_end().to_owned();
    let tool = command.argv[0].display();
    let ending = finished.ending.describe(limits);

    match finished.ending {
        Ending::Exceeded(Limit::Time | Limit::Wall) => Ok(format!(
            "the build exceeded its time limit of {}; `build_time` under [limits] in gavel.toml sets it",
            units::time(limits.time)
        )),
        Ending::Exceeded(_) => Ok(format!("the compiler {ending}")),
        Ending::Exited(code)
            if !FAILED_COMMAND.contains(&code) && !says(&message, NOT_THE_SOURCE) =>
        {
            // A full disk makes linkers fail in ways that do not name it, so that is tested here.
            write(&folders.work.join("room"), vec![0; 2 << 20])?;
            Ok(if message.is_empty() { format!("{tool} {ending}") } else { message })
        }
        _ => Err(Error::new(format!("{tool} {ending}\n{message}").trim_end())),
    }
}

/// Whether a compiler's message shows that its linker failed, and for no reason that a source can give.
pub fn is_linkers_own_failure(message: &str) -> bool {
    says(message, LINK_FAILED) && !says(message, BAD_OBJECT)
}

/// Whether the message has one of the `signs` in the compiler's own words.
fn says(message: &str, signs: &[&str]) -> bool {
    let next_lines = message.lines().skip(1).chain([""]);
    let mut lines = message.lines().zip(next_lines);
    lines.any(|(line, next)| {
        signs.iter().any(|sign| line.contains(sign))
            && !is_about_source(line)
            && !is_underline(next)
    })
}

/// Whether a line points at a part of the one above it, which is then the source's.
fn is_underline(line: &str) -> bool {
    line.contains('^') && line.chars().all(|c| " \t^~".contains(c))
}

/// Whether a line quotes the source, like `12 | int a;`, or is an error at a place in it.
fn is_about_source(line: &str) -> bool {
    let after_number = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let place = line.split_once(": error: ").map(|(place, _)| place);

    after_number.trim_start().starts_with('|')
        || place.is_some_and(|place| {
            place.ends_with(|c: char| c.is_ascii_digit()) && place.contains(':')
        })
}
