//! Ranks a problem's variants by the time of the call alone: `gavel compare`.
//!
//! The `candidates` are first judged, since a wrong one gets no rank (`verify`). Those that are left
//! are timed in interleaved `rounds`, each by its own `sampler`: on the cases, on inputs of one
//! size after another (`growth`, `proportion`), or on their slowest inputs (`worst`).
//! One whose time is that of a cache gets no rank either (`caches`,
//! `probe`). `ranking` then orders the rest by their samples.

mod caches;
mod candidates;
mod fit;
mod growth;
mod probe;
mod proportion;
mod ranking;
mod results;
mod rounds;
mod sampler;
mod stats;
#[cfg(test)]
mod tests;
mod verify;
mod worst;

use std::time::Duration;

pub use fit::{Fit, Point};
pub use results::{Comparison, Standing, Sweep};
pub use stats::{ALLOWANCE, Estimate};

use crate::base::{Blob, Error, Result};
use crate::constraints;
use crate::execute::{Progress, Session, Validator};
use crate::generate::{Growth, InputSpace};
use crate::language::Profile;
use crate::model::{InputModel, Kind};
use crate::workspace::Problem;
use candidates::Candidates;
use growth::GrowingInputs;
use rounds::{PROGRESS_STEPS, Workload};
use worst::SearchedInputs;

/// Cases of no more bytes than this each may be too small to tell variants apart.
const TINY_CASE: u64 = 1 << 10;

pub struct Options<'a> {
    pub time: Duration,
    pub basis: Basis<'a>,
}

/// What the ranking is by.
#[derive(Clone, Copy)]
pub enum Basis<'a> {
    Cases,
    /// The size with this name grows. `pins` are other sizes and numbers, with their fixed values.
    Growth {
        name: &'a str,
        pins: &'a [(String, i128)],
    },
    /// Each variant's slowest input.
    Worst,
}

/// A [`Basis`], ready to give inputs.
enum Inputs<'a> {
    Cases,
    Growing(GrowingInputs<'a>),
    Worst(SearchedInputs<'a>),
}

pub fn compare<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: &Options,
) -> Result<Comparison<'a>, Vec<Error>> {
    let alone = |error| vec![error];
    let flag = match options.basis {
        Basis::Cases => {
            return measure(session, problem, solutions, options.time, Inputs::Cases)
                .map_err(alone);
        }
        Basis::Growth { .. } => "--grow",
        Basis::Worst => "--worst",
    };

    let InputModel { schema, codec } =
        problem.input_model().ok_or_else(|| alone(cannot_generate(flag, problem.kind())))?;
    let space = InputSpace::new(&schema, &problem.manifest.constraints)?;
    let validator = Validator::build(session, problem).map_err(alone)?;
    let validator = validator.as_ref();
    let inputs = match options.basis {
        Basis::Growth { name, pins } => {
            let growth = Growth::new(&space, name, pins).map_err(alone)?;
            Inputs::Growing(GrowingInputs { name, growth, codec, validator })
        }
        _ => Inputs::Worst(SearchedInputs { space: &space, codec, validator }),
    };

    let mut comparison =
        measure(session, problem, solutions, options.time, inputs).map_err(alone)?;
    // A validator is taken to see to those lines.
    let unenforced = constraints::unenforced(&problem.manifest.constraints);
    for line in unenforced.into_iter().filter(|_| validator.is_none()) {
        comparison
            .warnings
            .push(format!("the inputs may break this constraint, which is not enforced: {line}"));
    }
    Ok(comparison)
}

/// The error for a kind of problem whose inputs have no schema.
fn cannot_generate(flag: &str, kind: &Kind) -> Error {
    if matches!(kind, Kind::Stdio) {
        let help = "import its statement, or write one: see `gavel help formats`";
        return Error::new(format!("{flag} needs a `format` for a stdin/stdout problem"))
            .help(help);
    }

    if kind.is_call() {
        let message = format!("{flag} draws inputs, and none of this problem's types can be drawn");
        return Error::new(message).help("leave it out to compare on the cases");
    }

    let message =
        format!("{flag} needs a signature or a `format`, and this problem is {}", kind.name());
    Error::new(message).help("leave it out to compare on the cases")
}

fn measure<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    time: Duration,
    inputs: Inputs,
) -> Result<Comparison<'a>> {
    let profile = if problem.kind().is_call() { Profile::Measure } else { Profile::Plain };
    let prepared = session.prepare(problem, solutions, profile)?;
    let mut candidates = Candidates::new(problem, &prepared);
    verify::on_cases(session, &mut candidates, profile)?;

    match inputs {
        Inputs::Cases => on_cases(session, candidates, time),
        Inputs::Growing(growing) => {
            let sweep = growth::sweep(session, &mut candidates, growing, time)?;
            Ok(ranking::rank(candidates, Some(sweep)))
        }
        Inputs::Worst(inputs) => {
            worst::measure(session, &mut candidates, inputs, time)?;
            Ok(Comparison { is_on_slowest: true, ..ranking::rank(candidates, None) })
        }
    }
}

fn on_cases<'a>(
    session: &Session,
    mut candidates: Candidates<'a, '_>,
    time: Duration,
) -> Result<Comparison<'a>> {
    let problem = candidates.problem;
    let inputs = problem.cases.iter().map(|case| session.load(&case.input));
    let inputs = &inputs.collect::<Result<Vec<_>>>()?;

    (session.progress)(Progress::Stage("measuring", PROGRESS_STEPS));
    let workload = Workload {
        inputs,
        own_inputs: None,
        smallest: None,
        time,
        progress_steps: PROGRESS_STEPS,
        is_final: true,
    };
    rounds::measure(session, &mut candidates, &workload)?;

    let chains = caches::chains_from_cases(problem.kind(), inputs);
    caches::inspect(&mut candidates, |_| chains.clone())?;
    Ok(Comparison {
        worth_growing: worth_growing(problem, inputs),
        ..ranking::rank(candidates, None)
    })
}

/// A size that `--grow` could take, if the cases are tiny beside what the constraints allow.
fn worth_growing(problem: &Problem, cases: &[Blob]) -> Option<String> {
    if cases.iter().any(|case| case.size() > TINY_CASE) {
        return None;
    }

    let InputModel { schema, codec } = problem.input_model()?;
    let space = InputSpace::new(&schema, &problem.manifest.constraints).ok()?;
    let inputs: Vec<_> = cases.iter().filter_map(|case| codec.decode(case).ok()).collect();

    // A structure is drawn with further lists beside it, which are no size of the problem's.
    let own_names = match problem.kind() {
        Kind::Call(signature) if signature.harness().is_some() => Some(signature.input_names()),
        _ => None,
    };
    space.worth_growing(&inputs, |name| own_names.as_ref().is_none_or(|own| own.contains(&name)))
}
