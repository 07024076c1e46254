//! Ranks a problem's variants by the time of the call alone.

mod field;
mod fit;
mod growth;
mod rounds;
mod sampler;
mod stats;

use std::time::Duration;

pub use fit::{Fit, Point};
pub use stats::{ALLOWANCE, Estimate};

use crate::base::{Blob, Context, Error, Result};
use crate::constraints;
use crate::generate::{Growth, InputSpace};
use crate::judge::{Progress, Session};
use crate::language::Profile;
use crate::model::Verdict;
use crate::workspace::{Problem, Solution};
use field::Field;

pub struct Options<'a> {
    pub time: Duration,
    pub grow: Option<&'a str>,
    pub pins: &'a [(String, i128)],
}

pub struct Standing<'a> {
    pub solution: &'a Solution,
    /// The name of its language.
    pub language: String,
    /// Shared by variants that cannot be told apart.
    pub rank: Option<usize>,
    /// Why it has no rank.
    pub failure: Option<(Verdict, String)>,
    /// The limit that it passed, and where. Its time is then only a lower bound.
    pub stopped: Option<(Verdict, String)>,
    /// Nanoseconds for one call.
    pub time: Option<Estimate>,
    /// The same for a call in its language that does nothing with its input.
    pub floor: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub allocations: Option<f64>,
    /// With `--grow`, its time at each size that it reached.
    pub points: Vec<Point>,
    pub fit: Option<Fit>,
}

pub struct Sweep {
    pub name: String,
    /// The largest size that was measured, and the largest that the constraints allow.
    pub reached: u64,
    pub largest: u64,
    /// What else the largest input had, like `k = 500`.
    pub alongside: Vec<String>,
    /// Each size at which another variant takes the lead, with its name.
    pub leads: Vec<(u64, String)>,
}

pub struct Comparison<'a> {
    pub problem: &'a Problem,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
    pub sweep: Option<Sweep>,
    pub warnings: Vec<String>,
    pub errors: Vec<Error>,
}

impl Comparison<'_> {
    pub fn is_as_expected(&self) -> bool {
        self.standings.iter().all(|standing| {
            standing
                .failure
                .as_ref()
                .is_none_or(|(verdict, _)| standing.solution.expect.contains(verdict))
        })
    }
}

pub fn compare<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: &Options,
) -> Result<Comparison<'a>, Vec<Error>> {
    let space = match (options.grow, problem.kind().input_model()) {
        (None, _) => None,
        (Some(_), Some(model)) => {
            Some(InputSpace::new(&model.schema, &problem.manifest.constraints)?)
        }
        (Some(_), None) if problem.kind().is_call() => {
            return Err(vec![
                Error::new("constraints cannot say which calls a class problem allows")
                    .help("set `generator` to a program that prints `calls = [...], args = [...]`"),
            ]);
        }
        (Some(_), None) => {
            return Err(vec![
                Error::new("--grow needs a function problem with `constraints`")
                    .help("leave it out to compare on the cases"),
            ]);
        }
    };
    measure(session, problem, solutions, options, space.as_ref()).map_err(|error| vec![error])
}

fn measure<'a>(
    session: &Session,
    problem: &'a Problem,
    solutions: Vec<usize>,
    options: &Options,
    space: Option<&InputSpace>,
) -> Result<Comparison<'a>> {
    let growth = space
        .zip(options.grow)
        .map(|(space, name)| Growth::new(space, name, options.pins))
        .transpose()?;
    let profile = if problem.kind().is_call() { Profile::Measure } else { Profile::Plain };
    let court = session.prepare(&[(problem, solutions)], profile).remove(0)?;
    let mut field = Field::check(session, problem, &court, profile)?;
    (session.progress)(Progress::Stage("measuring", sampler::STEPS));
    let mut sweep = None;
    if let Some((growth, name)) = growth.as_ref().zip(options.grow) {
        sweep = Some(growth::sweep(session, &mut field, growth, name, options.time)?);
        let unenforced = constraints::unenforced(&problem.manifest.constraints).into_iter();
        field.warnings.extend(unenforced.map(|line| {
            format!("the inputs may break this constraint, which is not enforced: {line}")
        }));
    } else {
        let clean = |case: &crate::workspace::Case| {
            case.input.normalised(&session.supervisor.scratch).context("read a case")
        };
        let inputs: Vec<Blob> = problem.cases.iter().map(clean).collect::<Result<_>>()?;
        field.measure(session, &inputs, options.time, sampler::STEPS, true)?;
    }
    Ok(field.conclude(sweep))
}
