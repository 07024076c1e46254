//! Makes sure that the variants are right, and keep to the limits, on what they are to be timed on.

use super::Estimate;
use super::candidates::{Candidate, Candidates};
use crate::base::{Blob, Error, Result};
use crate::execute::{self, Executor, Expected, Outcome, Purpose, Runnable, Session};
use crate::judge::{self, Plan, ProblemReport, VariantReport};
use crate::language::Profile;
use crate::model::Verdict;
use crate::process::Limits;
use crate::workspace::Problem;

/// Judges the candidates on the problem's cases, as `run` does.
pub fn on_cases(session: &Session, candidates: &mut Candidates, profile: Profile) -> Result<()> {
    let problem = candidates.problem;
    let solutions = candidates.remaining().iter().map(|(_, runnable)| runnable.index).collect();
    let plans = [Plan { problem, solutions, cases: (0..problem.cases.len()).collect() }];

    let mut taken = Ok(());
    let options = judge::Options { profile, ..Default::default() };
    judge::run(session, &plans, options, &mut |report| taken = take_report(candidates, &report))?;
    session.cancel.check()?;
    taken
}

fn take_report(candidates: &mut Candidates, report: &ProblemReport) -> Result<()> {
    let problem = candidates.problem;
    candidates.errors.extend(report.errors.iter().cloned());
    for &case in report.suspects.iter().take(3) {
        let name = &problem.cases[case].name;
        candidates
            .warnings
            .push(format!("the case {name} is suspect: the variants all give one other answer"));
    }

    let variant = |index: usize| report.variants.iter().find(|variant| variant.index == index);
    for candidate in &mut candidates.all {
        if let Some(variant) = variant(candidate.index) {
            take_verdicts(candidate, variant, problem)?;
        }
    }

    for &case in &report.disagreements {
        let output = |(at, candidate): (usize, &Candidate)| {
            Some((at, variant(candidate.index)?.result(case)?.output()?.clone()))
        };
        let outputs = candidates.all.iter().enumerate().filter_map(output).collect();
        let case = &problem.cases[case];
        fail_dissenters(candidates, &case.input, outputs, &format!("on {}", case.name))?;
    }
    Ok(())
}

fn take_verdicts(
    candidate: &mut Candidate,
    variant: &VariantReport,
    problem: &Problem,
) -> Result<()> {
    candidate.quickest_case = variant.results.iter().map(|result| result.usage.cpu).min();
    for result in &variant.results {
        let case = &problem.cases[result.case].name;
        candidate.pass_time += result.usage.cpu;
        match result.verdict {
            Verdict::AC | Verdict::Unchecked => {}
            Verdict::JE => return Err(Error::new(result.whole_message()).within(case)),
            Verdict::TLE => {
                candidate.standing.stopped.get_or_insert((Verdict::TLE, format!("on {case}")));
            }
            verdict => candidate.fail(verdict, &format!("on {case}"), &result.whole_message()),
        }
    }

    if candidate.standing.stopped.is_some() {
        let least_in_all = candidate.pass_time.max(problem.manifest.limits.time);
        let least_each = least_in_all.as_nanos() as f64 / problem.cases.len() as f64;
        candidate.standing.time = Some(Estimate::point(least_each));
    }
    Ok(())
}

/// Verifies the candidates on generated inputs, which have no expected answer.
pub struct InputVerifier<'b> {
    /// One for each candidate that was in at the start, with its position and its limits.
    executors: Vec<(usize, Box<dyn Executor + 'b>, Limits)>,
}

impl<'b> InputVerifier<'b> {
    pub fn new(candidates: &Candidates<'_, 'b>) -> Self {
        let start = |(at, runnable): (usize, Runnable<'b>)| {
            (at, runnable.start(Purpose::Judging), runnable.executable.limits())
        };
        Self { executors: candidates.remaining().into_iter().map(start).collect() }
    }

    /// Has each candidate that is still in answer `input`, and puts out those that cannot.
    pub fn verify(&mut self, candidates: &mut Candidates, input: &Blob, place: &str) -> Result<()> {
        let mut outcomes = Vec::new();
        for (at, executor, limits) in &mut self.executors {
            if candidates.all[*at].is_in() {
                let run = executor.run(input, None, limits)?;
                let outcome =
                    execute::decide(candidates.checker, input, run, &Expected::NoReference)?;
                outcomes.push((*at, *limits, outcome));
            }
        }
        let to_settle = outcomes.iter_mut().map(|(_, _, one)| (&mut one.verdict, &mut one.detail));
        execute::settle_checker_failures(candidates.checker, input, to_settle)?;

        let mut outputs = Vec::new();
        for (at, limits, Outcome { verdict, usage, detail }) in outcomes {
            let candidate = &mut candidates.all[at];
            candidate.pass_time += usage.cpu;
            match verdict {
                Verdict::AC | Verdict::Unchecked => {
                    outputs.extend(detail.output.map(|output| (at, output)))
                }
                Verdict::JE => return Err(Error::new(detail.whole_message()).within(place)),
                Verdict::TLE | Verdict::MLE => {
                    let least = Estimate::point(limits.time.as_nanos() as f64);
                    candidate.standing.time = (verdict == Verdict::TLE).then_some(least);
                    candidate.standing.stopped = Some((verdict, place.to_owned()));
                }
                _ => candidate.fail(verdict, place, &detail.message),
            }
        }
        fail_dissenters(candidates, input, outputs, place)
    }
}

/// Fails those whose output differs from the reference's or, without that, from most others'.
/// Each output comes with the position of its candidate.
fn fail_dissenters(
    candidates: &mut Candidates,
    input: &Blob,
    mut outputs: Vec<(usize, Blob)>,
    place: &str,
) -> Result<()> {
    outputs.retain(|&(at, _)| candidates.all[at].standing.failure.is_none());
    let blobs: Vec<&Blob> = outputs.iter().map(|(_, output)| output).collect();
    let groups = candidates.checker.agreeing_groups(input, &blobs)?;

    let reference = candidates.problem.reference;
    let is_references =
        |&member: &usize| Some(candidates.all[outputs[member].0].index) == reference;
    let (right, whose) = match groups.iter().find(|group| group.iter().any(is_references)) {
        Some(group) => (Some(group), "the reference's"),
        None => (groups.iter().find(|group| 2 * group.len() > outputs.len()), "the others'"),
    };

    let message = format!("its answer differs from {whose}");
    for (member, (at, _)) in outputs.iter().enumerate() {
        if !right.is_some_and(|group| group.contains(&member)) {
            candidates.all[*at].fail(Verdict::WA, place, &message);
        }
    }
    Ok(())
}
