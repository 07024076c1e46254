//! What a user should know about a run, though it changes no verdict.

use std::collections::BTreeMap;

use super::{Plan, ProblemReport, VariantReport};
use crate::base::text;
use crate::constraints::Constraints;
use crate::model::{Kind, Verdict};
use crate::workspace::Case;

/// A warning for each constraint that a case breaks.
pub fn broken_constraints(plan: &Plan) -> Vec<String> {
    let problem = plan.problem;
    let lines = &problem.manifest.constraints;
    let (Some(model), false) = (problem.kind().input_model(), lines.is_empty()) else {
        return Vec::new();
    };

    let constraints = Constraints::read(&model.schema, lines);
    let mut by_line: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
    for case in plan.cases.iter().map(|&at| &problem.cases[at]) {
        // An input that cannot be read has been reported by the solutions' runs.
        if let Ok(input) = model.codec.decode(&case.input)
            && let Some(line) = constraints.broken_by(&input)
        {
            by_line.entry(&line.text).or_default().push(case);
        }
    }
    by_line.iter().map(|(line, cases)| broken_constraint(line, cases)).collect()
}

fn broken_constraint(line: &str, cases: &[&Case]) -> String {
    let first = cases[0];
    let mut warning = format!("the case `{}` breaks the constraint `{line}`", first.name);
    if !first.file.is_empty() {
        warning = format!("{}: {warning}", first.location());
    }
    if cases.len() > 1 {
        warning += &format!(", as do {}", text::count(cases.len() - 1, "more case"));
    }
    warning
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
