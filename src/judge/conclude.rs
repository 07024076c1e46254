//! Turns a problem's results into its report, with what only shows when variants are set side by side.

use std::collections::BTreeMap;

use super::diagnose::diagnose;
use super::schedule::{Docket, Options, Results};
use super::{CaseResult, Court, Plan, ProblemReport, Session, VariantReport};
use crate::base::{Blob, Context, Error, Result, text};
use crate::build::BuildFailure;
use crate::check::Ruling;
use crate::constraints::Constraints;
use crate::model::Verdict;
use crate::workspace::Case;

pub fn conclude<'a>(
    session: &Session,
    docket: &Docket<'a>,
    results: Results,
    options: Options,
) -> ProblemReport<'a> {
    let mut report = ProblemReport::empty(docket.plan);
    let outcome = docket.court.as_ref().map_err(Error::clone).and_then(|court| {
        sort_results(&mut report, court, results);
        let answer = |case: &usize| {
            Some((
                &docket.plan.problem.cases[*case],
                docket.reference_answers.get(case)?.get()?.clone()?,
            ))
        };
        report.reference_answers = docket.plan.cases.iter().filter_map(answer).collect();
        report.warnings.extend(broken_constraints(docket.plan));
        report.warnings.extend(unchecked_notes(&report));
        cross_examine(&mut report, court)?;
        diagnose(session, court, &mut report, options.profile)
    });
    report.errors.extend(outcome.err());
    report.errors.retain(|error| !error.is_cancelled());
    report.errors.dedup();
    report
}

fn sort_results(report: &mut ProblemReport, court: &Court, results: Results) {
    let (plan, problem) = (report.plan, report.plan.problem);
    let mut by_solution: Vec<Vec<CaseResult>> = vec![Vec::new(); problem.solutions.len()];
    for (solution, result) in results {
        match result {
            Ok(result) => by_solution[solution].push(result),
            Err(error) => report.errors.push(error),
        }
    }
    let mut programs: Vec<_> = court.programs.iter().collect();
    programs.sort_by_key(|(solution, _)| *solution);
    for (at, built) in programs {
        let (solution, results) = (&problem.solutions[*at], std::mem::take(&mut by_solution[*at]));
        let compile_error = match built {
            Ok(program) => {
                report.includes.extend(program.includes.iter().cloned());
                None
            }
            Err(BuildFailure::Rejected(message)) => Some(message.clone()),
            Err(BuildFailure::Failed(error)) => {
                report.errors.push(error.clone());
                continue;
            }
        };
        let unanswered =
            results.iter().filter(|result| result.verdict != Verdict::Unchecked).count();
        if plan.solutions.contains(at) {
            let ran_all = results.len() == problem.cases.len()
                && problem.cases.iter().all(|case| !case.file.is_empty());
            report.variants.push(VariantReport { solution, compile_error, results, ran_all });
        } else if compile_error.is_some() || unanswered > 0 {
            let failure = compile_error.map_or_else(
                || format!("failed on {}", text::count(unanswered, "case")),
                |_| "does not build".to_owned(),
            );
            report
                .warnings
                .push(format!("the reference {} {failure}; run it to see why", solution.path));
        }
    }
}

/// A warning for each constraint that a case breaks.
fn broken_constraints(plan: &Plan) -> Vec<String> {
    let (problem, lines) = (plan.problem, &plan.problem.manifest.constraints);
    let Some(model) = problem.kind().input_model().filter(|_| !lines.is_empty()) else {
        return Vec::new();
    };
    let constraints = Constraints::read(&model.schema, lines);
    let mut broken: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
    for case in plan.cases.iter().map(|&at| &problem.cases[at]) {
        if let Ok(input) = model.codec.decode(&case.input)
            && let Some(line) = constraints.broken_by(&input)
        {
            broken.entry(&line.text).or_default().push(case);
        }
    }
    let warning = |(line, cases): (&str, Vec<&Case>)| {
        let place = if cases[0].file.is_empty() {
            String::new()
        } else {
            format!("{}: ", cases[0].location())
        };
        let others = if cases.len() > 1 {
            format!(", as do {}", text::count(cases.len() - 1, "more case"))
        } else {
            String::new()
        };
        format!("{place}the case `{}` breaks the constraint `{line}`{others}", cases[0].name)
    };
    broken.into_iter().map(warning).collect()
}

/// A warning if an interactor's output file had nothing to be checked with.
fn unchecked_notes(report: &ProblemReport) -> Option<String> {
    let problem = report.plan.problem;
    problem.manifest.check.interactor.as_ref()?;
    let mut results = report.variants.iter().flat_map(|variant| &variant.results);
    let first = results.find(|result| result.verdict == Verdict::AC && result.reply().is_some())?;
    Some(format!(
        "nothing checks what the interactor wrote to its output file on `{}`; give `expected`, a \
         `checker` or a `reference`, or an empty `expected` if that file holds no answer",
        problem.cases[first.case].name
    ))
}

/// Finds the suspect cases and the disagreements. Variants that are declared wrong have no say.
fn cross_examine(report: &mut ProblemReport, court: &Court) -> Result<()> {
    let witnesses: Vec<_> =
        report.variants.iter().filter(|variant| !variant.solution.is_declared_wrong()).collect();
    for &at in &report.plan.cases {
        let results = || witnesses.iter().filter_map(|variant| variant.result(at));
        let all_answered = |verdict| {
            let answered = results().filter(|result| {
                matches!(result.verdict, Verdict::AC | Verdict::WA | Verdict::Unchecked)
            });
            let replies =
                answered.map(|result| result.reply().filter(|_| result.verdict == verdict));
            replies.collect::<Option<Vec<&Blob>>>().filter(|replies| replies.len() >= 2)
        };
        let case = &court.problem.cases[at];
        let input = || case.input.normalised(&court.supervisor.scratch).context("read a case");
        if let Some(replies) = all_answered(Verdict::WA).filter(|_| case.expected.is_some()) {
            if matches!(first_objection(court, &input()?, &replies)?, Ruling::Right) {
                report.suspects.push(at);
            }
            continue;
        }
        let unchecked: Vec<&Blob> = results()
            .filter(|result| result.verdict == Verdict::Unchecked)
            .filter_map(CaseResult::reply)
            .collect();
        if unchecked.len() >= 2 {
            match first_objection(court, &input()?, &unchecked)? {
                Ruling::Right => {}
                Ruling::Wrong(_) => report.disagreements.push(at),
                Ruling::Broken(message) => {
                    report.errors.push(Error::new(message).within(&case.name))
                }
            }
        }
    }
    Ok(())
}

fn first_objection(court: &Court, input: &Blob, replies: &[&Blob]) -> Result<Ruling> {
    let mut rulings =
        replies[1..].iter().map(|other| court.checker.agree(input, replies[0], other));
    rulings.find(|ruling| !matches!(ruling, Ok(Ruling::Right))).unwrap_or(Ok(Ruling::Right))
}
