//! What a solution did wrong, as both `run` and `stress` show it.

use super::diff::{Sides, diff};
use super::excerpt::Excerpt;
use super::input;
use super::style::{BOLD, LONGEST_LINE, RED, hang, indent, labelled, name, paint};
use crate::base::{Blob, text};
use crate::check::{CheckResult, Checker, Location};
use crate::execute::Detail;
use crate::model::{Answer, Verdict};
use crate::process::Speaker;
use crate::workspace::{Mode, Problem, Solution};

// The most lines that are shown of each kind of text.
const COMPILE_ERROR_LINES: usize = 60;
const WARNING_LINES: usize = 24;
const MESSAGE_LINES: usize = 80;
const TRANSCRIPT_LINES: usize = 20;
const HINT_LINES: usize = 8;
const PRINTED_LINES: usize = 12;
/// With no answer, the prints may be a traceback or a sanitizer's report.
const PRINTED_LINES_WITHOUT_ANSWER: usize = 60;

/// An answer of one line and fewer bytes than this is clear without a diff.
const SHORT_ANSWER: usize = 40;

pub fn compile_error(solution: &Solution, message: &str) -> String {
    let verdict = paint(RED.bold(), Verdict::CE);
    let message = indent(&labelled("", message, COMPILE_ERROR_LINES));
    format!("{verdict} {}\n{message}", name(BOLD, &solution.name))
}

/// Empty if there are none.
pub fn compiler_warnings(solution: &Solution, warnings: &str) -> String {
    if warnings.is_empty() {
        return String::new();
    }
    let warnings = indent(&labelled("", warnings, WARNING_LINES));
    format!("\nThe compiler warns of {}:\n{warnings}", name(BOLD, &solution.name))
}

/// All that is known of what happened on one input.
pub fn in_full(problem: &Problem, detail: &Detail) -> String {
    let printed_lines =
        if detail.output.is_some() { PRINTED_LINES } else { PRINTED_LINES_WITHOUT_ANSWER };

    let mut out = message_and_answers(problem, detail);
    out += &transcript(detail);
    out += &labelled("printed", &detail.prints, printed_lines);
    out + &hints(detail)
}

/// Whether [`in_full`] leaves none out, for a run that gave no answer.
pub fn shows_all_prints(detail: &Detail) -> bool {
    let fits = |line: &str| line.len() < LONGEST_LINE;
    detail.prints.lines().count() <= PRINTED_LINES_WITHOUT_ANSWER && detail.prints.lines().all(fits)
}

/// The solution's answer, or why it has none.
pub fn answer(problem: &Problem, detail: &Detail) -> String {
    match detail.output.as_ref().map(|output| problem.kind().decode_answer(output)) {
        Some(Ok(Ok(answer))) => input::answer(&answer),
        _ => text::visible(detail.message.lines().last().unwrap_or_default()),
    }
}

/// Where the first of these variants' answers differs from each of the others, unless that is plain
/// from the answers themselves. Only the start of a long answer is shown, and may hide it.
pub fn disagreement<'a>(
    problem: &Problem,
    input: &Blob,
    mut answers: impl Iterator<Item = (&'a Solution, &'a Blob)>,
) -> String {
    let checker = Checker::built_in(&problem.manifest);
    let Some((first, first_output)) = answers.next() else { return String::new() };
    let Ok(Ok(first_answer)) = checker.decode(first_output) else { return String::new() };
    let first_shown = input::answer(&first_answer);

    let mut out = String::new();
    for (other, output) in answers {
        let Ok(Ok(answer)) = checker.decode(output) else { continue };
        let shown = input::answer(&answer);
        let is_plain =
            is_short(&first_shown) && is_short(&shown) && first_shown.trim() != shown.trim();
        if !is_plain
            && let Ok(CheckResult::Wrong(mismatch)) = checker.check(input, &first_answer, output)
        {
            let (expected, actual) = (&text::visible(&first.name), &text::visible(&other.name));
            let sides = Sides { expected, actual };
            let lines = diff_at(problem, &mismatch.at, Some(&first_answer), Some(output), sides);
            out += &format!("{expected} and {actual} first differ{}:\n", place(&mismatch.at));
            out += &indent(&lines.unwrap_or_else(|| labelled("", &mismatch.message, HINT_LINES)));
        }
    }
    out
}

/// Whether an answer, as it is shown, can be taken in at a glance.
pub fn is_short(answer: &str) -> bool {
    answer.lines().count() == 1 && answer.len() < SHORT_ANSWER
}

fn place(at: &Location) -> String {
    match at {
        Location::Text { expected, .. } => format!(" at line {}", expected.line),
        Location::Value { path, .. } if !path.is_empty() => {
            let indices: String = path.iter().map(|index| format!("[{index}]")).collect();
            format!(" at {indices}")
        }
        Location::Value { .. } | Location::Unknown => String::new(),
    }
}

pub fn hints(detail: &Detail) -> String {
    detail.hints.iter().map(|hint| labelled("hint", hint, HINT_LINES)).collect()
}

/// The verdict's message, then a diff if the difference has a place, and else both answers.
fn message_and_answers(problem: &Problem, detail: &Detail) -> String {
    let mut out = labelled("", &detail.message, MESSAGE_LINES);

    if let Some(at) = &detail.difference
        && let Some(lines) =
            diff_at(problem, at, detail.expected.as_ref(), detail.output.as_ref(), Sides::VERDICT)
    {
        // Where the values differ as wholes, the message only repeats the diff.
        let is_whole = matches!(at, Location::Value { path, .. } if path.is_empty());
        return if is_whole { lines } else { out + &lines };
    }

    if detail.output.is_none() {
        return out;
    }
    if let Some(expected) = &detail.expected {
        out += &hang("expected: ", &input::answer(expected));
    }
    out + &hang("got:      ", &answer(problem, detail))
}

/// `None` if the difference has no place.
fn diff_at(
    problem: &Problem,
    at: &Location,
    expected: Option<&Answer>,
    output: Option<&Blob>,
    sides: Sides,
) -> Option<String> {
    match (at, expected, output) {
        (Location::Value { path, expected, actual }, ..) => {
            let expected_part = Excerpt::of_value(expected, actual, path);
            let actual_part = Excerpt::of_value(actual, expected, path);
            Some(diff(&expected_part, &actual_part, Mode::Exact, sides))
        }
        (Location::Text { expected, actual }, Some(Answer::Text(text)), Some(output)) => {
            let expected_part = Excerpt::of_text(text, *expected);
            let actual_part = Excerpt::of_text(output, *actual);
            Some(diff(&expected_part, &actual_part, problem.manifest.check.mode, sides))
        }
        _ => None,
    }
}

fn transcript(detail: &Detail) -> String {
    let mut lines = String::new();
    for (speaker, line) in &detail.transcript {
        lines += &match speaker {
            Speaker::Solution => format!("solution   > {line}\n"),
            Speaker::Interactor => format!("interactor < {line}\n"),
        };
    }
    labelled("transcript", &lines, TRANSCRIPT_LINES)
}
