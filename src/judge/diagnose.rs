//! Looks further into the few failures that will be shown.

use super::ProblemReport;
use crate::base::units::MIB;
use crate::base::{Blob, Result};
use crate::check::{CheckResult, Checker};
use crate::execute::{Detail, PreparedProblem, Purpose, Session};
use crate::language::{FailedRun, Profile};
use crate::model::Verdict;

/// Above this, a second run would double a wait that is already long.
const LARGEST_RERUN_OUTPUT: u64 = 8 * MIB;

pub fn diagnose(
    session: &Session,
    prepared: &PreparedProblem,
    report: &mut ProblemReport,
    profile: Profile,
) -> Result<()> {
    for at in 0..report.variants.len() {
        let failures = report.smallest_failures(&report.variants[at]);
        let shown: Vec<usize> = failures.iter().map(|result| result.case).collect();

        let variant = &mut report.variants[at];
        for result in variant.results.iter_mut().filter(|result| shown.contains(&result.case)) {
            let Some(detail) = &mut result.detail else { continue };
            let input = session.load(&prepared.problem.cases[result.case].input)?;

            if result.verdict == Verdict::WA {
                restore_difference(&prepared.checker, &input, detail)?;
            }
            let (solution, verdict) = (variant.index, result.verdict);
            let hint = match profile {
                Profile::Checked => own_report_hint(prepared, solution, verdict, detail),
                _ => checked_build_hint(session, prepared, solution, &input, verdict, detail)?,
            };
            detail.hints.extend(hint);
        }
    }
    Ok(())
}

/// Finds again the difference that was dropped when a large answer was put on disk.
fn restore_difference(checker: &Checker, input: &Blob, detail: &mut Detail) -> Result<()> {
    if let Detail { output: Some(output), expected: Some(expected), difference: None, .. } = detail
        && let CheckResult::Wrong(mismatch) = checker.check(input, expected, output)?
    {
        detail.difference = Some(mismatch.at);
    }
    Ok(())
}

/// The solution's own line, where a run that was in a checked build has it only in a long report.
fn own_report_hint(
    prepared: &PreparedProblem,
    solution: usize,
    verdict: Verdict,
    detail: &Detail,
) -> Option<String> {
    let runnable = prepared.runnable(solution)?;
    let path = &runnable.solution.path;
    if verdict != Verdict::RE || detail.message.contains(path) {
        return None;
    }

    let said = &format!("{}\n{}", detail.message, detail.prints);
    runnable.executable.language()?.explain_checked_crash(&FailedRun { path, verdict, said }, said)
}

/// Runs a failed input again in a checked build, where the language thinks that worth the time, and
/// gives what it makes of a crash there. `solution` is an index into the problem's solutions.
pub fn checked_build_hint(
    session: &Session,
    prepared: &PreparedProblem,
    solution: usize,
    input: &Blob,
    verdict: Verdict,
    detail: &Detail,
) -> Result<Option<String>> {
    let Some(runnable) = prepared.runnable(solution) else { return Ok(None) };
    let Some(language) = runnable.executable.language() else { return Ok(None) };

    let said = &format!("{}\n{}", detail.message, detail.prints);
    let failure = FailedRun { path: &runnable.solution.path, verdict, said };
    let is_huge = detail.output.as_ref().is_some_and(|output| output.size() > LARGEST_RERUN_OUTPUT);
    if is_huge || !language.checked_build_may_explain(&failure) {
        return Ok(None);
    }

    let Ok(checked) =
        session.backend.build_solution(prepared.problem, runnable.solution, Profile::Checked)
    else {
        return Ok(None);
    };
    let limits = checked.limits();
    let run =
        checked.start(&prepared.checker, Purpose::Judging, limits).run(input, None, &limits)?;

    let Some(fault) = run.fault() else { return Ok(None) };
    Ok(language.explain_checked_crash(&failure, &format!("{}\n{}", fault.message(), run.prints)))
}
