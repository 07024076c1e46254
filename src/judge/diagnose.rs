//! Looks further into the few failures that will be shown.

use super::{Court, Detail, ProblemReport, Runner, Session};
use crate::base::units::MIB;
use crate::base::{Blob, Context, Result};
use crate::check::Ruling;
use crate::language::Profile;
use crate::model::Verdict;
use crate::workspace::Language;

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
    let source = &court.problem.solutions[solution].source;
    let said = format!("{}\n{}", detail.message, detail.prints);
    let is_unplaced =
        verdict == Verdict::RE && said.contains("panicked at") && !said.contains(&source.path);
    // A second run would double the wait for an output so large.
    let is_huge = detail.reply.as_ref().is_some_and(|reply| reply.size() > 8 * MIB);
    if source.language != Language::Rust || is_huge || verdict != Verdict::WA && !is_unplaced {
        return Ok(None);
    }
    let Ok(program) = session.build(court.problem, solution, Profile::Checked) else {
        return Ok(None);
    };
    let attempt = Runner::new(court, &program).run(input, None)?;
    let Err(fault) = attempt.reply else { return Ok(None) };
    let said = format!("{}\n{}", fault.message, attempt.prints);
    let panic = said.find("panicked at").map_or("", |at| &said[at..]);
    let place = panic
        .find(&source.path)
        .and_then(|at| panic[at..].lines().next())
        .map(|place| place.trim_end_matches(':'));
    Ok(place.zip(panic.lines().nth(1)).map(|(place, reason)| match verdict {
        _ if reason.ends_with("with overflow") => {
            format!("in a checked build it overflows at {place}: {reason}")
        }
        Verdict::WA => format!("in a checked build it panics at {place}: {reason}"),
        _ => format!("the panic comes from {place}"),
    }))
}
