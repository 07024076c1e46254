//! What a user should know about a run, though it changes no verdict.

use std::collections::BTreeMap;

use super::{Plan, ProblemReport, VariantReport};
use crate::base::{Result, text};
use crate::constraints::Constraints;
use crate::execute::{Session, Validator};
use crate::model::{Kind, Verdict};
use crate::workspace::Case;

/// A larger case is not held against a format, since to read it would take longer than to judge it.
const LARGEST_WITH_FORMAT: u64 = 8 << 20;

/// A warning for each constraint that a case breaks, and one if any case does not fit the format.
pub fn illegal_cases(plan: &Plan) -> Vec<String> {
    let problem = plan.problem;
    let lines = &problem.manifest.constraints;
    let has_format = problem.manifest.format.is_some();
    let Some(model) = problem.input_model().filter(|_| has_format || !lines.is_empty()) else {
        return Vec::new();
    };

    let constraints = Constraints::read(&model.schema, lines);
    let mut by_line: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
    let mut misfits = Vec::new();
    for case in plan.cases.iter().map(|&at| &problem.cases[at]) {
        if has_format && case.input.size() > LARGEST_WITH_FORMAT {
            continue;
        }
        match model.codec.decode(&case.input) {
            Ok(input) => {
                if let Some(line) = constraints.broken_by(&input) {
                    by_line.entry(&line.text).or_default().push(case);
                }
            }
            Err(error) if has_format => misfits.push((case, error.message)),
            // It is too large to be looked at, or has been reported by the solutions' runs.
            Err(_) => {}
        }
    }

    let broken = by_line
        .iter()
        .map(|(line, cases)| about_cases(cases, &format!("breaks the constraint `{line}`")));
    misfit(&misfits).into_iter().chain(broken).collect()
}

/// A warning if the problem's validator rejects any case.
pub fn rejected_cases(session: &Session, plan: &Plan) -> Result<Option<String>> {
    let Some(validator) = Validator::build(session, plan.problem)? else { return Ok(None) };
    let mut running = validator.start();

    let mut rejected = Vec::new();
    for case in plan.cases.iter().map(|&at| &plan.problem.cases[at]) {
        if !running.is_legal(&session.load(&case.input)?)? {
            rejected.push(case);
        }
    }

    let complaint = format!("fails the validator `{}`", validator.name());
    Ok((!rejected.is_empty()).then(|| about_cases(&rejected, &complaint)))
}

fn about_cases(cases: &[&Case], complaint: &str) -> String {
    let mut warning = about_case(cases[0], complaint);
    if cases.len() > 1 {
        warning += &format!(", as do {}", text::count(cases.len() - 1, "more case"));
    }
    warning
}

/// Each case comes with the reason why it does not fit.
fn misfit(cases: &[(&Case, String)]) -> Option<String> {
    let (first, reason) = cases.first()?;
    let mut warning = about_case(first, &format!("does not fit `format`: {reason}"));
    if cases.len() > 1 {
        warning += &format!(" (and {})", text::count(cases.len() - 1, "more case"));
    }
    Some(warning)
}

fn about_case(case: &Case, complaint: &str) -> String {
    let warning = format!("the case `{}` {complaint}", case.name);
    if case.file.is_empty() { warning } else { format!("{}: {warning}", case.location()) }
}

/// A warning if an interactor's output file had nothing to be checked with.
pub fn unchecked_output_file(report: &ProblemReport) -> Option<String> {
    let problem = report.plan.problem;
    if *problem.kind() != Kind::Interactive {
        return None;
    }

    let first = report
        .results()
        .find(|result| result.verdict == Verdict::AC && result.output().is_some())?;
    Some(format!(
        "nothing checks what the interactor wrote to its output file on `{}`; give `expected`, a \
         `checker` or a `reference`, or an empty `expected` if that file holds no answer",
        problem.cases[first.case].name
    ))
}

/// A warning if a reference that ran only to supply answers has failed.
pub fn failing_reference(reference: &VariantReport) -> Option<String> {
    let unanswered = reference.results.iter().filter(|result| result.verdict.is_failure());
    let failure = match unanswered.count() {
        _ if reference.compile_error.is_some() => "does not build".to_owned(),
        0 => return None,
        count => format!("failed on {}", text::count(count, "case")),
    };
    Some(format!("the reference {} {failure}; run it to see why", reference.solution.path))
}
