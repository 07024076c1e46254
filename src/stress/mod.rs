//! Checks variants against each other on generated inputs, and shrinks what fails.

mod generator;
mod panel;
mod search;
mod shrink;
mod supply;

use std::time::{Duration, Instant};

pub use panel::{Finding, Testimony};

use crate::base::{Error, Result};
use crate::build::BuildFailure;
use crate::constraints;
use crate::generate::Coverage;
use crate::judge::{self, Court, Progress, Session};
use crate::language::Profile;
use crate::model::{Kind, Signature};
use crate::workspace::{Case, Problem, Solution, edit};
use panel::{Bench, Panel};
use supply::Supply;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub seed: u64,
    /// The search ends at whichever of these two comes first.
    pub inputs: Option<u64>,
    pub time: Option<Duration>,
    pub profile: Profile,
    pub save: bool,
}

pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    /// The variants that took part.
    pub solutions: Vec<&'a Solution>,
    pub compile_errors: Vec<(&'a Solution, String)>,
    pub errors: Vec<Error>,
    pub unenforced: Vec<&'a str>,
    pub tally: search::Tally,
    pub coverage: Coverage,
    pub elapsed: Duration,
    pub finding: Option<Finding<'a>>,
    /// The name of the finding's case, and whether it is new.
    pub saved: Option<(String, bool)>,
}

impl StressReport<'_> {
    /// Whether every input of the problem was tried, and none failed.
    pub fn is_proof(&self) -> bool {
        self.coverage == Coverage::Everything
            && self.finding.is_none()
            && self.unenforced.is_empty()
    }
}

/// The variants that take part: those named, or else those not under `[expect]`; and the reference.
pub fn participants(problem: &Problem, names: &[String]) -> Vec<usize> {
    let mut chosen = problem.select(names);
    chosen.retain(|&at| !names.is_empty() || problem.solutions[at].expect.is_empty());
    if let Some(reference) = problem.reference.filter(|_| !chosen.is_empty()) {
        chosen.retain(|&at| at != reference);
        chosen.insert(0, reference);
    }
    chosen
}

/// Whether a problem has anything to make inputs from.
pub fn require_inputs(problem: &Problem) -> Result<()> {
    let manifest = &problem.manifest;
    let (lacks, help) = match &manifest.kind {
        _ if manifest.generator.is_some() => return Ok(()),
        Kind::Call(Signature::Class(_)) => {
            ("no `generator`", "set it to a program that prints `calls = [...], args = [...]`")
        }
        Kind::Call(Signature::Function(function))
            if manifest.constraints.is_empty()
                && function
                    .method
                    .params
                    .iter()
                    .any(|param| param.ty != crate::model::Type::Bool) =>
        {
            (
                "no `constraints`",
                "copy them from the statement into problem.toml, or set `generator`",
            )
        }
        Kind::Call(_) => return Ok(()),
        Kind::Stdio | Kind::Interactive => (
            "no `generator`",
            "set it to a program that is run as `gen SEED SIZE` and prints one input",
        ),
    };
    Err(Error::new(format!("`{}` has {lacks} to make inputs from", problem.name)).help(help))
}

pub fn stress<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: Options,
) -> Result<StressReport<'a>, Vec<Error>> {
    let supply = Supply::new(session, problem, &options)?;
    let court = session
        .prepare(&[(problem, solutions)], options.profile)
        .remove(0)
        .map_err(|error| vec![error])?;
    let (solutions, compile_errors, errors, tally, elapsed, finding, saved) = Default::default();
    let (seed, unenforced, coverage) =
        (options.seed, constraints::unenforced(&problem.manifest.constraints), Coverage::Nothing);
    let mut report = StressReport {
        problem,
        seed,
        solutions,
        compile_errors,
        errors,
        unenforced,
        tally,
        coverage,
        elapsed,
        finding,
        saved,
    };
    for (at, built) in &court.programs {
        match built {
            Ok(_) => report.solutions.push(&problem.solutions[*at]),
            Err(BuildFailure::Rejected(message)) => {
                report.compile_errors.push((&problem.solutions[*at], message.clone()))
            }
            Err(BuildFailure::Failed(error)) => report.errors.push(error.clone()),
        }
    }
    if !report.solutions.is_empty() {
        let pursued = pursue(session, &court, &supply, options, &mut report);
        report.errors.extend(pursued.err());
    }
    Ok(report)
}

fn pursue(
    session: &Session,
    court: &Court,
    supply: &Supply,
    options: Options,
    report: &mut StressReport,
) -> Result<()> {
    let (problem, began) = (report.problem, Instant::now());
    let bench = Bench::new(court, options.time);
    let found = search::search(session, &bench, supply, &options, &mut report.tally);
    report.elapsed = began.elapsed();
    let Some((number, failure)) = found? else {
        report.coverage = supply.coverage(report.tally.unbroken);
        return report.tally.require_checks(session, supply);
    };
    (session.progress)(Progress::Stage("shrinking", 1));
    let deadline = Instant::now() + options.time.unwrap_or_default().max(Duration::from_secs(10));
    let mut shrinker = shrink::Shrinker::new(Panel::new(&bench), failure, deadline);
    // Ctrl-C here still leaves a counter-example worth showing.
    supply
        .shrink(&mut shrinker, number)
        .or_else(|error| if error.is_cancelled() { Ok(()) } else { Err(error) })?;
    let finding = report.finding.insert(shrinker.best.into_finding(problem));
    for testimony in finding.testimonies.iter_mut().filter(|_| options.profile != Profile::Checked)
    {
        let hint = judge::checked_hint(
            session,
            court,
            testimony.index,
            &finding.input,
            testimony.verdict,
            &testimony.detail,
        );
        testimony.detail.hints.extend(hint.ok().flatten());
    }
    if options.save && report.unenforced.is_empty() {
        let note = Some(format!("found by `gavel stress --seed {}`", options.seed));
        let case = Case {
            expected: finding.expected.clone(),
            note,
            ..Case::unsaved("", finding.input.clone())
        };
        report.saved = edit::append(&problem.folder, "found", problem.kind(), &[case])
            .map_err(|error| error.within("the input was not saved"))?
            .pop();
    }
    Ok(())
}
