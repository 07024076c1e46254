//! Looks further into the few failures that will be shown.

use super::{Court, Detail, ProblemReport, Runner, Session};
use crate::base::units::MIB;
use crate::base::{Blob, Context, Result};
use crate::check::Ruling;
use crate::language::Profile;
use crate::language::crash::FailedRun;
use crate::model::Verdict;

pub fn diagnose(
    session: &Session,
    court: &Court,
    report: &mut ProblemReport,
    profile: Profile,
) -> Result<()> {
    for at in 0..report.variants.len() {
        let shown: Vec<usize> = report
            .smallest_failures(&report.variants[at])
            .iter()
            .map(|result| result.case)
            .collect();
        let variant = &mut report.variants[at];
        let solution = court
            .problem
            .solutions
            .iter()
            .position(|solution| solution.name == variant.solution.name);
        for result in variant.results.iter_mut().filter(|result| shown.contains(&result.case)) {
            let (Some(detail), Some(solution)) = (&mut result.detail, solution) else { continue };
            let input = court.problem.cases[result.case]
                .input
                .normalised(&court.supervisor.scratch)
                .context("read a case")?;
            if let (
                Verdict::WA,
                Detail { reply: Some(reply), expected: Some(expected), difference: None, .. },
            ) = (result.verdict, &**detail)
                && let Ruling::Wrong(mismatch) = court.checker.check(&input, expected, reply)?
            {
                detail.difference = Some(mismatch.at);
            }
            if profile != Profile::Checked {
                let hint = checked_hint(session, court, solution, &input, result.verdict, detail)?;
                detail.hints.extend(hint);
            }
        }
    }
    Ok(())
}

/// What a checked build of a Rust solution can add to a failure: the line on which it overflows, or
/// the line of its own that led to a panic elsewhere.
pub fn checked_hint(
    session: &Session,
    court: &Court,
    solution: usize,
    input: &Blob,
    verdict: Verdict,
    detail: &Detail,
) -> Result<Option<String>> {
    let path = &court.problem.solutions[solution].path;
    let (language, said) =
        (session.language(path)?, &format!("{}\n{}", detail.message, detail.prints));
    let failure = FailedRun { path, verdict, said };
    // A second run would double the wait for an output so large.
    let is_huge = detail.reply.as_ref().is_some_and(|reply| reply.size() > 8 * MIB);
    if is_huge || !language.checked_build_may_explain(&failure) {
        return Ok(None);
    }
    let Ok(program) = session.build(court.problem, solution, Profile::Checked) else {
        return Ok(None);
    };
    let attempt = Runner::new(court, &program).run(input, None)?;
    let Err(fault) = attempt.reply else { return Ok(None) };
    Ok(language.explain_checked_crash(&failure, &format!("{}\n{}", fault.message, attempt.prints)))
}
