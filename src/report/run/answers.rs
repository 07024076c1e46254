//! The sections that show a case once for all the variants.

use super::case;
use super::view::View;
use crate::base::text;
use crate::execute::Detail;
use crate::judge::{CaseResult, ProblemReport};
use crate::model::{Answer, Verdict};
use crate::report::explain;
use crate::report::style::{self, DIM, RED, YELLOW, hang, indent, labelled, paint};
use crate::workspace::Problem;

/// How many unchecked cases are shown without `--show`.
const UNCHECKED_SHOWN: usize = 10;
const PRINTED_LINES: usize = 200;
/// No text within both of these is ever shown in part.
const SHORT_LINES: usize = 4;
const SHORT_BYTES: usize = 70;
/// Room for any verdict of a solution that was checked, so that most sections line up.
const VERDICT_WIDTH: usize = 3;

/// The answers that nothing checked, and with `--show` also those that passed.
pub fn undisputed(report: &ProblemReport, view: &View) -> Vec<String> {
    let mut cases = report.plan.cases.clone();
    cases.retain(|&at| is_worth_showing(report, at, view));
    cases.retain(|at| report.disagreements.binary_search(at).is_err());

    let most = if view.show { usize::MAX } else { UNCHECKED_SHOWN };
    let label = paint(DIM, "Answers to");
    first_few(&cases, most, "unchecked; --show shows all", |at| {
        side_by_side(report, at, &label, view)
    })
}

pub fn disagreements(report: &ProblemReport, view: &View) -> Vec<String> {
    let label = paint(RED.bold(), "Disagreement on");
    let mend = match report.plan.problem.reference {
        None => "set `reference`",
        Some(_) => "mend the reference, which gave no answer",
    };
    let advice = format!("it has no `expected`, and the variants differ; give it one, or {mend}");
    let hint = indent(&labelled("hint", &advice, 1));

    let most = if view.show { usize::MAX } else { ProblemReport::SHOWN };
    first_few(&report.disagreements, most, "disputed", |at| {
        side_by_side(report, at, &label, view) + &indent(&first_differences(report, at)) + &hint
    })
}

fn first_differences(report: &ProblemReport, at: usize) -> String {
    let with_a_say = report.variants.iter().filter(|variant| !variant.solution.is_declared_wrong());
    let answers = with_a_say.filter_map(|variant| {
        let result = variant.result(at).filter(|result| result.verdict == Verdict::Unchecked)?;
        Some((variant.solution, result.output()?))
    });

    let problem = report.plan.problem;
    explain::disagreement(problem, &problem.cases[at].input, answers)
}

/// The cases on which the variants agree with each other, but not with the expected answer.
pub fn suspects(report: &ProblemReport) -> Vec<String> {
    first_few(&report.suspects, ProblemReport::SHOWN, "in the same doubt", |at| suspect(report, at))
}

/// A section for each of the first `most` cases, and one that counts the rest as `described`.
fn first_few(
    cases: &[usize],
    most: usize,
    described: &str,
    section: impl Fn(usize) -> String,
) -> Vec<String> {
    let mut sections: Vec<String> = cases.iter().copied().take(most).map(section).collect();
    if cases.len() > most {
        sections.push(format!("{} {described}.\n", text::count(cases.len() - most, "more case")));
    }
    sections
}

fn is_worth_showing(report: &ProblemReport, at: usize, view: &View) -> bool {
    let some_variant_got = |verdict: Verdict| {
        let mut results = report.variants.iter().filter_map(|variant| variant.result(at));
        results.any(|result| result.verdict == verdict)
    };
    let is_unchecked = some_variant_got(Verdict::Unchecked);
    let has_passed = some_variant_got(Verdict::AC);

    if view.whole_answers {
        let results = report.variants.iter().filter_map(|variant| variant.result(at));
        let mut details = results.filter_map(|result| result.detail.as_deref());
        is_unchecked || has_passed || details.any(|it| it.output.is_some() || has_more_to_show(it))
    } else if view.show {
        is_unchecked || has_passed
    } else {
        is_unchecked && !has_passed && !view.blessing
    }
}

/// Every variant's answer to one case.
fn side_by_side(report: &ProblemReport, at: usize, label: &str, view: &View) -> String {
    let mut results: Vec<(String, &CaseResult)> = Vec::new();
    for variant in &report.variants {
        if let Some(result) = variant.result(at) {
            results.push((text::visible(&variant.solution.name), result));
        }
    }
    let name_width = results.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let verdict_widths = results.iter().map(|(_, result)| result.verdict.name().len());
    let verdict_width = verdict_widths.fold(VERDICT_WIDTH, usize::max);

    let problem = report.plan.problem;
    let mut body = String::new();
    let mut in_full = String::new();
    for (name, result) in &results {
        let Some(detail) = &result.detail else { continue };
        let verdict = format!("{:verdict_width$}", result.verdict);
        let verdict = paint(style::of_verdict(result.verdict), verdict);
        let prefix = format!("{name:name_width$}  {verdict}  ");
        match view.whole_answers.then(|| long_texts(problem, name, detail)).flatten() {
            Some(texts) => {
                body += &hang(&prefix, &paint(DIM, "see below"));
                in_full += &texts;
            }
            None => body += &hang(&prefix, &answer_and_prints(problem, detail)),
        }
    }
    case::section(label, problem, &problem.cases[at], &body) + &in_full
}

/// Whether a run that gave no answer wrote more than the report of its failure has.
fn has_more_to_show(detail: &Detail) -> bool {
    let has_output = detail.unfinished_output.as_ref().is_some_and(|output| output.size() > 0);
    has_output || !explain::shows_all_prints(detail)
}

/// A variant's whole answer and prints, as they are, unless they fit beside its name.
fn long_texts(problem: &Problem, name: &str, detail: &Detail) -> Option<String> {
    let output = detail.output.as_ref().or(detail.unfinished_output.as_ref());
    let answer = match output.map(|output| problem.kind().decode_answer(output)) {
        Some(Ok(Ok(Answer::Value(value)))) => value.to_string(),
        Some(Ok(Ok(Answer::Text(output)))) => text::from_bytes(&output.read().ok()?),
        _ => String::new(),
    };

    let is_short = |text: &str| text.lines().count() <= SHORT_LINES && text.len() <= SHORT_BYTES;
    let is_long = match detail.output {
        Some(_) => !is_short(&answer) || !is_short(&detail.prints),
        None => has_more_to_show(detail),
    };
    if !is_long || !detail.transcript.is_empty() {
        return None;
    }

    let mut out = String::new();
    for (label, text) in [("Output of", &answer), ("Printed by", &detail.prints)] {
        if !text.is_empty() {
            let lines = text::visible_lines(text.strip_suffix('\n').unwrap_or(text));
            out += &format!("\n{}\n{lines}\n", paint(DIM, format!("{label} {name}:")));
        }
    }
    Some(out)
}

fn answer_and_prints(problem: &Problem, detail: &Detail) -> String {
    // What an interactive solution answered is in its transcript.
    if !detail.transcript.is_empty() {
        return format!("{}\n", explain::in_full(problem, detail).trim_end());
    }

    let answer = explain::answer(problem, detail);
    format!("{}\n{}", answer.trim_end(), labelled("printed", &detail.prints, PRINTED_LINES))
}

fn suspect(report: &ProblemReport, at: usize) -> String {
    let mut names = Vec::new();
    let mut first_detail = None;
    for variant in &report.variants {
        if !variant.solution.is_declared_wrong()
            && let Some(result) = variant.result(at)
            && result.output().is_some()
        {
            names.push(&variant.solution.name);
            first_detail = first_detail.or(result.detail.as_deref());
        }
    }

    let problem = report.plan.problem;
    let explained = first_detail.map(|it| explain::in_full(problem, it)).unwrap_or_default();
    let names = text::visible(&text::and_list(&names));
    let body = format!("{explained}{names} give this same answer, so check `expected`.\n");
    let label = paint(YELLOW.bold(), "This case is suspect:");
    case::section(&label, problem, &problem.cases[at], &body)
}
