//! The sections that show how one variant failed.

use super::case;
use super::view::View;
use crate::base::text;
use crate::execute::Detail;
use crate::judge::{CaseResult, ProblemReport, VariantReport};
use crate::report::explain;
use crate::report::style::{self, BOLD, DIM, name, paint};
use crate::workspace::{Case, Problem, Solution};

/// A message of more lines than this is not repeated for the next case.
const MOST_REPEATED_LINES: usize = 2;

pub fn of_variant(report: &ProblemReport, variant: &VariantReport, view: &View) -> Vec<String> {
    if let Some(message) = &variant.compile_error
        && variant.fails_to_build()
    {
        return vec![explain::compile_error(variant.solution, message)];
    }

    let problem = report.plan.problem;
    let shown = report.smallest_failures(variant);
    let mut sections = failed_cases(problem, variant.solution, &shown);

    let warnings = explain::compiler_warnings(variant.solution, &variant.compiler_warnings);
    if let Some(last_section) = sections.last_mut() {
        *last_section += &warnings;
        *last_section += &count_of_others(report, variant, shown.len());
        *last_section += &run_again(problem, variant.solution, &problem.cases[shown[0].case], view);
    }
    if shown.is_empty() && variant.surprises().next().is_some() && !warnings.is_empty() {
        sections.push(warnings.trim_start().to_owned());
    }
    if variant.falls_short_of_expect() {
        sections.push(unmet_expectation(variant.solution));
    }
    sections
}

fn failed_cases(problem: &Problem, solution: &Solution, results: &[&CaseResult]) -> Vec<String> {
    let mut sections = Vec::new();
    let mut previous_message = String::new();
    for result in results {
        let mut detail: Detail = result.detail.as_deref().cloned().unwrap_or_default();
        if detail.message != previous_message {
            previous_message.clone_from(&detail.message);
        } else if detail.message.lines().count() > MOST_REPEATED_LINES {
            detail.message = "the same error".to_owned();
        }

        let verdict = paint(style::of_verdict(result.verdict), result.verdict);
        let label = format!("{verdict} {} on", name(BOLD, &solution.name));
        let body = explain::in_full(problem, &detail);
        sections.push(case::section(&label, problem, &problem.cases[result.case], &body));
    }
    sections
}

/// A line about the failures beyond the `shown` ones, if there are any.
fn count_of_others(report: &ProblemReport, variant: &VariantReport, shown: usize) -> String {
    let failures = variant.surprises().filter(|result| !report.is_suspect(result.case)).count();
    if failures == shown {
        return String::new();
    }

    let solution = name(BOLD, &variant.solution.name);
    format!("\n{solution} fails {}.\n", text::count(failures - shown, "more case"))
}

/// A line with the command that repeats a failure, if there is such a command.
fn run_again(problem: &Problem, solution: &Solution, case: &Case, view: &View) -> String {
    let Some(start) = &view.command else { return String::new() };
    if !case::is_saved(case) {
        return String::new();
    }

    // A name that starts with a dash would be read as an option.
    let folder = if problem.name.starts_with('-') { "cases/" } else { "" };
    let mut words = vec![
        start.clone(),
        text::shell_word(&format!("{folder}{}", problem.name)),
        option("-s", solution.typed_path.as_ref().unwrap_or(&solution.name)),
    ];
    if !view.shared_process {
        words.push(option("-c", &case.name));
    }
    format!("{} {}\n", paint(DIM, "Run again:"), text::visible(&words.join(" ")))
}

fn option(flag: &str, value: &str) -> String {
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("{flag}{separator}{}", text::shell_word(value))
}

fn unmet_expectation(solution: &Solution) -> String {
    let declared: Vec<&str> = solution.expect.iter().map(|verdict| verdict.name()).collect();
    let advice = "add a case that shows it, or take it out of [expect]";
    format!(
        "{} is declared {}, but no case gives that: {advice}\n",
        name(BOLD, &solution.name),
        declared.join(" or ")
    )
}
