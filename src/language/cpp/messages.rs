//! What the user is told of a compiler's messages.

use crate::base::scan::words;

/// Has g++ point out an expression whose result depends on the order of its evaluation.
pub const ORDER_FLAGS: [&str; 2] = ["-Wsequence-point", "-Wno-error=sequence-point"];

/// Those that point to bugs, less what contest code is full of.
pub const WARNING_FLAGS: [&str; 7] = [
    "-Wall",
    "-Wno-sign-compare",
    "-Wno-unused-result",
    "-Wno-unused-function",
    "-Wno-unused-const-variable",
    "-Wno-char-subscripts",
    "-Wno-unknown-pragmas",
];

const CLANG_ADVICE: &str =
    "gavel uses clang if it is installed, and neither `CXX` nor gavel.toml names a compiler";

/// A rejection less its warnings, which would hide the errors. They cannot be turned off, since
/// `-w` also lets ill-formed code through.
pub fn without_warnings(message: &str) -> String {
    let mut kept = String::new();
    // The lines that say where the next diagnostic is, like "In function ..".
    let mut heading = String::new();
    let mut is_in_warning = false;
    for line in message.split_inclusive('\n') {
        let is_continuation =
            line.starts_with(' ') && heading.is_empty() || line.contains(": note: ");
        if !is_continuation {
            let is_heading =
                line.trim_end().ends_with([':', ',']) || line.contains(":   required ");
            if is_heading && !line.contains("error: ") {
                heading += line;
                continue;
            }
            is_in_warning =
                line.contains(": warning: ") || line.trim_end().ends_with(" generated.");
        }

        if !is_in_warning {
            kept += &heading;
            kept += line;
        }
        heading.clear();
    }

    let kept = kept + &heading;
    if kept.trim().is_empty() { message.to_owned() } else { kept.trim_end().to_owned() }
}

/// The warnings of a build that has succeeded, each with the code that it quotes.
pub fn warnings(printed: &str) -> String {
    let mut kept = String::new();
    let mut is_in_warning = false;
    for line in printed.split_inclusive('\n') {
        if line.starts_with(|c: char| !c.is_whitespace()) {
            is_in_warning = line.contains(": warning: ");
        }
        if is_in_warning {
            kept += line;
        }
    }
    kept
}

/// Adds to g++'s rejection of a function that the site's clang would take what the source has.
pub fn with_clang_note(message: String, source: &str) -> String {
    let is_object_parameter = |rest: &str| {
        let Some(after) = rest.trim_start().strip_prefix("this") else { return false };
        after.starts_with(char::is_whitespace)
            && after.trim_start().starts_with(char::is_alphabetic)
    };
    let is_about_this = message
        .lines()
        .any(|line| line.contains("error: ") && words(line).any(|word| word == "this"));
    if !is_about_this || !source.split('(').any(is_object_parameter) {
        return message;
    }

    format!(
        "this g++ does not know `this auto`, which LeetCode's clang does; {CLANG_ADVICE}\n{message}"
    )
}

/// A warning for each place in `path` that g++ has pointed out under [`ORDER_FLAGS`].
pub fn order_warnings(printed: &str, path: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for line in printed.lines().filter(|line| line.ends_with("[-Wsequence-point]")) {
        let Some(after_path) = line.strip_prefix(path) else { continue };
        let number = after_path.split(':').nth(1).unwrap_or_default();
        warnings.push(format!(
            "{path}:{number}: g++ may evaluate this in another order than LeetCode's clang; {CLANG_ADVICE}"
        ));
    }
    warnings.dedup();
    warnings
}
