//! Turns a problem's results into its report, with what only shows when variants are set side by side.

use std::collections::BTreeSet;

use super::diagnose::diagnose;
use super::schedule::{ProblemRun, Schedule};
use super::{CaseResult, ProblemReport, VariantReport, warnings};
use crate::base::{Blob, Error, Result};
use crate::build::BuildFailure;
use crate::check::{Agreement, CheckResult, Trust};
use crate::execute::{self, PreparedProblem, Session};
use crate::model::Verdict;

/// Each of `results` comes with the index of its solution, in the order of the schedule.
pub fn conclude<'a>(
    schedule: &Schedule,
    run: &ProblemRun<'a>,
    results: impl Iterator<Item = (usize, Result<CaseResult>)>,
) -> ProblemReport<'a> {
    let plan = run.plan;
    let mut report = ProblemReport::empty(plan);
    let prepared = match &run.prepared {
        Ok(prepared) => prepared,
        Err(error) => {
            return with_errors_tidied(ProblemReport { errors: vec![error.clone()], ..report });
        }
    };

    add_variants(&mut report, prepared, results);
    // This comes first, so that what the validator includes is known.
    if plan.problem.manifest.validator.is_some() {
        match schedule.gate.ahead_of_queue(|| warnings::rejected_cases(schedule.session, plan)) {
            Ok(warning) => report.warnings.extend(warning),
            Err(error) => report.errors.push(error),
        }
    }
    report.includes.extend(schedule.session.backend.includes(plan.problem));
    for &case in &plan.cases {
        if let Some(answer) = run.reference_answers.answer(case) {
            report.reference_answers.push((&plan.problem.cases[case], answer.clone()));
        }
    }
    report.warnings.extend(warnings::illegal_cases(plan));
    report.warnings.extend(warnings::unchecked_output_file(&report));

    // These steps may run a checker or a compiler, so they count among the jobs.
    if report.results().any(|result| result.verdict != Verdict::AC) {
        let session = schedule.session;
        let examined = schedule.gate.ahead_of_queue(|| {
            settle_checker_failures(session, prepared, &mut report)?;
            compare_variants(session, prepared, &mut report)?;
            diagnose(session, prepared, &mut report, schedule.options.profile)
        });
        report.errors.extend(examined.err());
    }
    with_errors_tidied(report)
}

fn with_errors_tidied(mut report: ProblemReport) -> ProblemReport {
    report.errors.retain(|error| !error.is_cancelled());
    report.errors.dedup();
    report
}

/// Gives each selected solution its own report, in the order of the problem's solutions.
fn add_variants(
    report: &mut ProblemReport,
    prepared: &PreparedProblem,
    results: impl Iterator<Item = (usize, Result<CaseResult>)>,
) {
    let problem = report.plan.problem;
    let mut by_solution: Vec<Vec<CaseResult>> = vec![Vec::new(); problem.solutions.len()];
    for (index, result) in results {
        match result {
            Ok(result) => by_solution[index].push(result),
            Err(error) => report.errors.push(error),
        }
    }

    // The one case that `--input` makes is in no file, and is not all of the problem's.
    let has_own_cases = problem.cases.iter().all(|case| !case.file.is_empty());
    let mut builds: Vec<_> = prepared.builds.iter().collect();
    builds.sort_by_key(|(index, _)| *index);
    for &(index, ref built) in builds {
        let compile_error = match built {
            Ok(_) => None,
            Err(BuildFailure::Rejected(message)) => Some(message.clone()),
            Err(BuildFailure::Failed(error)) => {
                report.errors.push(error.clone());
                continue;
            }
        };

        let results = std::mem::take(&mut by_solution[index]);
        let ran_all = has_own_cases && results.len() == problem.cases.len();
        let variant = VariantReport {
            index,
            solution: &problem.solutions[index],
            compile_error,
            compiler_warnings: built.as_ref().map_or("", |it| it.compiler_warnings()).to_owned(),
            results,
            ran_all,
        };
        if problem.reference == Some(index) {
            let first = variant.surprises().next();
            report.reference_failure = first.map(|result| (result.case, result.verdict));
        }
        if report.plan.solutions.contains(&index) {
            report.variants.push(variant);
        } else {
            report.warnings.extend(warnings::failing_reference(&variant));
        }
    }
}

/// See [`execute::settle_checker_failures`].
fn settle_checker_failures(
    session: &Session,
    prepared: &PreparedProblem,
    report: &mut ProblemReport,
) -> Result<()> {
    let failed = report.results().filter(|result| result.verdict == Verdict::JE);
    let cases: BTreeSet<usize> = failed.map(|result| result.case).collect();

    for case in cases {
        let input = session.load(&prepared.problem.cases[case].input)?;
        let results = report.variants.iter_mut().filter_map(|variant| {
            let result = variant.result_mut(case)?;
            Some((&mut result.verdict, result.detail.as_deref_mut()?))
        });
        execute::settle_checker_failures(&prepared.checker, &input, results)?;
    }
    Ok(())
}

/// Finds the suspect cases and the disagreements. Variants that are declared wrong have no say.
fn compare_variants(
    session: &Session,
    prepared: &PreparedProblem,
    report: &mut ProblemReport,
) -> Result<()> {
    let mut variants: Vec<&VariantReport> = report.variants.iter().collect();
    variants.retain(|variant| !variant.solution.is_declared_wrong());

    for &at in &report.plan.cases {
        let case = &prepared.problem.cases[at];
        let results: Vec<&CaseResult> = variants.iter().filter_map(|one| one.result(at)).collect();
        let has_answer = case.expected.is_some();
        let outputs =
            if has_answer { outputs_if_all_wrong(&results) } else { unchecked_outputs(&results) };
        if outputs.len() < 2 {
            continue;
        }

        let input = session.load(&case.input)?;
        match (has_answer, prepared.checker.agreement(&input, &outputs, Trust::Nobody)?) {
            (true, Agreement::Same) => {
                // An answer that is wrong whatever is expected casts no doubt on the case.
                if let CheckResult::Accepted = prepared.checker.check_alone(&input, outputs[0])? {
                    report.suspects.push(at);
                }
            }
            (false, Agreement::Different) => report.disagreements.push(at),
            (false, Agreement::CheckerFailed(message)) => {
                report.errors.push(Error::new(message).within(&case.name));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The wrong answers, if no variant was right and each that was wrong has an answer to show.
/// One that crashed or ran out of time says nothing either way.
fn outputs_if_all_wrong<'a>(results: &[&'a CaseResult]) -> Vec<&'a Blob> {
    if results.iter().any(|result| !result.verdict.is_failure()) {
        return Vec::new();
    }
    let wrong = results.iter().filter(|result| result.verdict == Verdict::WA);
    wrong.map(|result| result.output()).collect::<Option<_>>().unwrap_or_default()
}

fn unchecked_outputs<'a>(results: &[&'a CaseResult]) -> Vec<&'a Blob> {
    let unchecked = results.iter().filter(|result| result.verdict == Verdict::Unchecked);
    unchecked.filter_map(|result| result.output()).collect()
}
