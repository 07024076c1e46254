//! Checks variants against each other on generated inputs, and shrinks what fails: `gavel stress`.
//!
//! Inputs are numbered, and a number gives the same input on any thread (`source`). Threads take
//! runs of numbers from one `queue`, and look for the lowest that fails (`search`, in one `round` or
//! more). Each is a `searcher` with a `tester`, which *screens* many inputs in one process for speed,
//! and *tests* in fresh processes, as `run` would, any that looks wrong and a sample of the rest. Only
//! a test can fail an input, and only tests make a proof. An input that fails is made as small as it
//! can be (`shrink`), and saved as a case.
//!
//! Those inputs are the first of the `stages`, and `pacing` keeps their time for the cheap ones. The
//! later stages have an `examiner` test one input at a time: the `hard` inputs, which are the traps and
//! each variant's slowest, and then some in `checked` builds.
//!
//! What no input can be made to meet is seen to afterwards: by the problem's validator, or by what
//! the variants' replies suggest (`guarantees`, with `lenient` for screening and `overflow` for
//! answers that wrap). `discards` says so if little is left.

mod budget;
mod checked;
mod cost;
mod discards;
mod examiner;
mod generator;
mod guarantees;
mod hard;
mod held;
mod lenient;
mod near_miss;
mod overflow;
mod pacing;
mod participants;
mod queue;
mod results;
mod round;
mod search;
mod searcher;
mod selection;
mod shrink;
mod slow_reference;
mod source;
mod stages;
mod tester;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use budget::{Budget, DEFAULT_TIME};
pub use results::{
    Counterexample, Discard, Doubt, Origin, SlowestInput, SolutionResult, StressReport, Tally,
};
pub use selection::{participants, require_inputs};

use crate::base::{Blob, Error, Result};
use crate::build::BuildFailure;
use crate::check::Checker;
use crate::execute::{PreparedProblem, Progress, Session};
use crate::judge;
use crate::language::Profile;
use crate::workspace::{Case, Problem, edit};
use examiner::Failure;
use participants::Participants;
use shrink::Shrinker;
use source::InputSource;
use stages::Stages;
use tester::{TestOutcome, Tester};

/// Shrinking gets as long as the search does, but at least this.
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub seed: u64,
    pub budget: Budget,
    pub profile: Profile,
    /// Whether to spend all the time on each variant's slowest input.
    pub is_worst: bool,
    /// Whether to add a counter-example to `found.toml`.
    pub save: bool,
}

/// `solutions` are the [`participants`]. The errors are those that keep it from starting.
pub fn stress<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: Options,
) -> Result<StressReport<'a>, Vec<Error>> {
    let source = InputSource::new(session, problem, options.seed, options.budget)?;
    let prepared =
        session.prepare(problem, solutions, options.profile).map_err(|error| vec![error])?;

    let mut report =
        StressReport { is_worst: options.is_worst, ..StressReport::empty(problem, options.seed) };
    for (index, built) in &prepared.builds {
        let solution = &problem.solutions[*index];
        match built {
            Ok(_) => report.solutions.push(solution),
            Err(BuildFailure::Rejected(message)) => {
                report.compile_errors.push((solution, message.clone()))
            }
            Err(BuildFailure::Failed(error)) => report.errors.push(error.clone()),
        }
    }

    if !report.solutions.is_empty()
        && let Err(error) = search_and_shrink(session, &prepared, &source, options, &mut report)
    {
        report.errors.push(error);
    }
    Ok(report)
}

/// Fills in the report as it goes, so that an error still leaves what was found before it.
fn search_and_shrink(
    session: &Session,
    prepared: &PreparedProblem,
    source: &InputSource,
    options: Options,
    report: &mut StressReport,
) -> Result<()> {
    let participants = Participants::new(session, prepared, options.budget.time)?;
    let stages = Stages { session, participants: &participants, source, options };
    stages.run(report, |failure, report| conclude(&stages, prepared, failure, report))
}

/// Shrinks a failure, explains it and saves it.
fn conclude(
    stages: &Stages,
    prepared: &PreparedProblem,
    mut failure: Failure,
    report: &mut StressReport,
) -> Result<()> {
    let Stages { session, options, .. } = *stages;
    let origin = *report.origin.insert(failure.origin);
    let is_near_miss = near_miss::is_near_miss(prepared, stages.source, &failure.found);
    if is_near_miss.unwrap_or(false) {
        failure.found.doubt = Some(Doubt::LimitsMayBeWider);
        report.counterexample = Some(failure.found);
        return Ok(());
    }
    let shrunk = shrink(stages, failure, &mut report.errors);

    let counterexample = report.counterexample.insert(shrunk);
    if counterexample.expected.is_none() && counterexample.doubt.is_none() {
        counterexample.odd_one_out = odd_one_out(&prepared.checker, counterexample);
    }
    if options.profile != Profile::Checked && origin != Origin::CheckedBuild {
        add_checked_build_hints(session, prepared, counterexample);
    }

    // Under a line that is not enforced the input may be illegal, and would fail every later run.
    if options.save && report.unenforced.is_empty() && counterexample.doubt.is_none() {
        report.saved = save(report.problem, counterexample, origin, options.seed)?;
    }
    Ok(())
}

/// Neither an error nor Ctrl-C here undoes the failure that has been found.
fn shrink(stages: &Stages, failure: Failure, errors: &mut Vec<Error>) -> Counterexample {
    let Failure { found, among, origin } = failure;
    let number = if let Origin::Numbered(number) = origin { Some(number) } else { None };
    // Each step would take the whole time limit, and lead only to an input that is nearer to passing.
    if number.is_none() && found.is_time_out() {
        return found;
    }

    (stages.session.progress)(Progress::Stage("shrinking", 1));
    let time = stages.options.budget.time.unwrap_or_default().max(LEAST_SHRINKING_TIME);
    let mut shrinker = Shrinker::new(Tester::new(among), found, Instant::now() + time);
    if let Err(error) = stages.source.shrink(&mut shrinker, number)
        && !error.is_cancelled()
    {
        errors.push(error);
    }
    let best = shrinker.into_best();

    // The input may now be small enough for a reference that had to be left out.
    if stages.participants.has_reference
        && !among.has_reference
        && origin != Origin::CheckedBuild
        && let Ok(TestOutcome::Failed(with_reference)) =
            Tester::new(stages.participants).test_legal(&best.input)
    {
        return with_reference;
    }
    best
}

/// The one solution whose answer differs from that of two or more others, which all agree.
fn odd_one_out(checker: &Checker, found: &Counterexample) -> Option<usize> {
    let mut answered = found.results.iter().collect::<Vec<_>>();
    answered.retain(|result| !result.verdict.is_failure() && result.detail.output.is_some());
    let outputs: Vec<&Blob> = answered.iter().flat_map(|result| &result.detail.output).collect();

    let mut groups = checker.agreeing_groups(&found.input, &outputs).ok()?;
    groups.sort_by_key(Vec::len);
    match &groups[..] {
        [odd, rest] if odd.len() == 1 && rest.len() > 1 => Some(answered[odd[0]].index),
        _ => None,
    }
}

fn add_checked_build_hints(
    session: &Session,
    prepared: &PreparedProblem,
    found: &mut Counterexample,
) {
    for SolutionResult { index, verdict, detail } in &mut found.results {
        let hint =
            judge::checked_build_hint(session, prepared, *index, &found.input, *verdict, detail);
        detail.hints.extend(hint.ok().flatten());

        let runnable = prepared.runnable(*index).filter(|_| verdict.is_failure());
        let warnings = runnable.map_or("", |runnable| runnable.executable.compiler_warnings());
        detail
            .hints
            .extend((!warnings.is_empty()).then(|| format!("the compiler warns:\n{warnings}")));
    }
}

/// Gives the name of the case in `found.toml`, and whether it is new.
fn save(
    problem: &Problem,
    found: &Counterexample,
    origin: Origin,
    seed: u64,
) -> Result<Option<(String, bool)>> {
    let note = match origin {
        Origin::Numbered(_) | Origin::Trap => format!("found by `gavel stress --seed {seed}`"),
        Origin::Timing => "found by `gavel stress`, in its search for slow inputs".to_owned(),
        Origin::CheckedBuild => format!("found by `gavel stress --seed {seed}`; needs --checked"),
    };
    let case = Case {
        expected: found.expected.clone().map(Into::into),
        note: Some(note),
        ..Case::unsaved("", found.input.clone())
    };
    let appended = edit::append(&problem.folder, "found", problem.kind(), &[case]);
    Ok(appended.map_err(|error| error.within("the input was not saved"))?.pop())
}
