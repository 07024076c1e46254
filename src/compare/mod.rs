//! Ranks a problem's variants by the time of the call alone: `gavel compare`.
//!
//! The `candidates` are first judged, since a wrong one gets no rank (`verify`). Those that are left
//! are timed in interleaved `rounds`, each by its own `sampler`: on the cases, or on inputs of one
//! size after another (`growth`). One whose time is that of a cache gets no rank either (`caches`,
//! `probe`). `ranking` then orders the rest by their samples.

mod caches;
mod candidates;
mod fit;
mod growth;
mod probe;
mod ranking;
mod results;
mod rounds;
mod sampler;
mod stats;
#[cfg(test)]
mod tests;
mod verify;

use std::time::Duration;

pub use fit::{Fit, Point};
pub use results::{Comparison, Standing, Sweep};
pub use stats::{ALLOWANCE, Estimate};

use crate::base::{Error, Result};
use crate::constraints;
use crate::execute::{Progress, Session};
use crate::generate::{Growth, InputSpace};
use crate::language::Profile;
use crate::model::{InputModel, Kind};
use crate::workspace::Problem;
use candidates::Candidates;
use growth::GrowingInputs;
use rounds::{PROGRESS_STEPS, Workload};

pub struct Options<'a> {
    pub time: Duration,
    /// The name of the size to grow.
    pub grow: Option<&'a str>,
    /// Other sizes and numbers, with the values to hold them at.
    pub pins: &'a [(String, i128)],
}

pub fn compare<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: &Options,
) -> Result<Comparison<'a>, Vec<Error>> {
    let alone = |error| vec![error];
    let Some(name) = options.grow else {
        return measure(session, problem, solutions, options.time, None).map_err(alone);
    };

    let InputModel { schema, codec } =
        problem.input_model().ok_or_else(|| alone(cannot_grow(problem.kind())))?;
    let space = InputSpace::new(&schema, &problem.manifest.constraints)?;
    let growth = Growth::new(&space, name, options.pins).map_err(alone)?;
    let inputs = GrowingInputs { name, growth, codec };
    measure(session, problem, solutions, options.time, Some(&inputs)).map_err(alone)
}

/// The error for a kind of problem whose inputs have no schema.
fn cannot_grow(kind: &Kind) -> Error {
    let what = match kind {
        Kind::Call(_) => "a class",
        Kind::Interactive => kind.name(),
        Kind::Stdio => {
            let help = "import its statement, or write one: see `gavel help formats`";
            return Error::new("--grow needs a `format` for a stdin/stdout problem").help(help);
        }
    };
    Error::new(format!("--grow needs a function or a `format`, and this problem is {what}"))
        .help("leave it out to compare on the cases")
}

fn measure<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    time: Duration,
    growing: Option<&GrowingInputs>,
) -> Result<Comparison<'a>> {
    let profile = if problem.kind().is_call() { Profile::Measure } else { Profile::Plain };
    let prepared = session.prepare(problem, solutions, profile)?;
    let mut candidates = Candidates::new(problem, &prepared);
    verify::on_cases(session, &mut candidates, profile)?;

    (session.progress)(Progress::Stage("measuring", PROGRESS_STEPS));
    let Some(growing) = growing else {
        let inputs = problem.cases.iter().map(|case| session.load(&case.input));
        let inputs = &inputs.collect::<Result<Vec<_>>>()?;
        let workload = Workload {
            inputs,
            smallest: None,
            time,
            progress_steps: PROGRESS_STEPS,
            is_final: true,
        };
        rounds::measure(session, &mut candidates, &workload)?;

        let chains = caches::chains_from_cases(problem.kind(), inputs);
        caches::inspect(&mut candidates, |_| chains.clone())?;
        return Ok(ranking::rank(candidates, None));
    };

    let sweep = growth::sweep(session, &mut candidates, growing, time)?;
    for line in constraints::unenforced(&problem.manifest.constraints) {
        candidates
            .warnings
            .push(format!("the inputs may break this constraint, which is not enforced: {line}"));
    }
    Ok(ranking::rank(candidates, Some(sweep)))
}
