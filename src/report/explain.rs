//! What a solution did wrong, as both `run` and `stress` show it.

use super::diff::diff;
use super::excerpt::Excerpt;
use super::input;
use super::style::{BOLD, RED, hang, indent, labelled, name, paint};
use crate::base::text;
use crate::check::Location;
use crate::execute::Detail;
use crate::model::{Answer, Verdict};
use crate::process::Speaker;
use crate::workspace::{Mode, Problem, Solution};

// The most lines that are shown of each kind of text.
const COMPILE_ERROR_LINES: usize = 60;
const MESSAGE_LINES: usize = 80;
const TRANSCRIPT_LINES: usize = 20;
const HINT_LINES: usize = 8;
const PRINTED_LINES: usize = 12;
/// With no answer, the prints may be a traceback or a sanitizer's report.
const PRINTED_LINES_WITHOUT_ANSWER: usize = 60;

pub fn compile_error(solution: &Solution, message: &str) -> String {
    let verdict = paint(RED.bold(), Verdict::CE);
    let message = indent(&labelled("", message, COMPILE_ERROR_LINES));
    format!("{verdict} {}\n{message}", name(BOLD, &solution.name))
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

/// The solution's answer, or why it has none.
pub fn answer(problem: &Problem, detail: &Detail) -> String {
    match detail.output.as_ref().map(|output| problem.kind().decode_answer(output)) {
        Some(Ok(Ok(answer))) => input::answer(&answer),
        _ => text::visible(detail.message.lines().last().unwrap_or_default()),
    }
}

pub fn hints(detail: &Detail) -> String {
    detail.hints.iter().map(|hint| labelled("hint", hint, HINT_LINES)).collect()
}

/// The verdict's message, then a diff if the difference has a place, and else both answers.
fn message_and_answers(problem: &Problem, detail: &Detail) -> String {
    let mut out = labelled("", &detail.message, MESSAGE_LINES);

    if let Some(Location::Value { path, expected, actual }) = &detail.difference {
        let expected_part = Excerpt::of_value(expected, actual, path);
        let actual_part = Excerpt::of_value(actual, expected, path);
        let lines = diff(&expected_part, &actual_part, Mode::Exact);
        // Where the values differ as wholes, the message only repeats the diff.
        return if path.is_empty() { lines } else { out + &lines };
    }

    let Some(output) = &detail.output else { return out };
    if let Some(Location::Text { expected, actual }) = &detail.difference
        && let Some(Answer::Text(expected_text)) = &detail.expected
    {
        let expected_part = Excerpt::of_text(expected_text, *expected);
        let actual_part = Excerpt::of_text(output, *actual);
        return out + &diff(&expected_part, &actual_part, problem.manifest.check.mode);
    }

    if let Some(expected) = &detail.expected {
        out += &hang("expected: ", &input::answer(expected));
    }
    out + &hang("got:      ", &answer(problem, detail))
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
