//! Measures each variant on the slowest input that a search finds for it.

use std::time::{Duration, Instant};

use super::caches;
use super::candidates::Candidates;
use super::rounds::{self, PROGRESS_STEPS, Workload};
use super::verify::InputVerifier;
use crate::base::{Blob, Error, Result};
use crate::execute::{Executor, Progress, Purpose, Runnable, RunningValidator, Session, Validator};
use crate::generate::{InputSpace, Reading, Timer};
use crate::model::{InputCodec, Value, Verdict};
use crate::process::Limits;

/// The parts of the time budget for the searches, and for measuring.
const SEARCH_SHARE: f64 = 0.65;
const MEASURE_SHARE: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct SearchedInputs<'a> {
    pub space: &'a InputSpace<'a>,
    pub codec: &'a dyn InputCodec,
    pub validator: Option<&'a Validator<'a>>,
}

/// An input that was the slowest for some variant.
struct Found {
    input: Blob,
    description: String,
    /// The name of that variant.
    finder: String,
}

pub fn measure(
    session: &Session,
    candidates: &mut Candidates,
    inputs: SearchedInputs,
    time: Duration,
) -> Result<()> {
    let found = search_each(session, candidates, inputs, time.mul_f64(SEARCH_SHARE))?;
    let slowest = verify_and_choose(candidates, &found)?;

    (session.progress)(Progress::Stage("measuring", PROGRESS_STEPS));
    let workload = Workload {
        inputs: &[],
        own_inputs: Some(&slowest),
        smallest: None,
        time: time.mul_f64(MEASURE_SHARE),
        progress_steps: PROGRESS_STEPS,
        is_final: true,
    };
    rounds::measure(session, candidates, &workload)?;

    let kind = candidates.problem.kind();
    let inputs: Vec<Blob> = found.into_iter().map(|found| found.input).collect();
    let chains = caches::chains_from_cases(kind, &inputs);
    caches::inspect(candidates, |_| chains.clone())
}

fn search_each(
    session: &Session,
    candidates: &Candidates,
    inputs: SearchedInputs,
    time: Duration,
) -> Result<Vec<Found>> {
    let SearchedInputs { space, codec, validator } = inputs;
    let remaining = candidates.remaining();
    (session.progress)(Progress::Stage("searching", remaining.len() as u64));

    let mut found = Vec::new();
    for &(_, runnable) in &remaining {
        let share = time / remaining.len() as u32;
        let mut timer = VariantTimer::new(runnable, validator, codec, share);
        let slowest = space.slowest(0, &mut timer);
        timer.error.map_or(Ok(()), Err)?;

        // If it has failed on that input, verifying it will show as much.
        found.extend(slowest.map(|slowest| Found {
            input: codec.encode(&slowest.input),
            description: slowest.description,
            finder: runnable.solution.name.clone(),
        }));
        (session.progress)(Progress::Steps(1));
    }

    if found.is_empty() && !remaining.is_empty() {
        return Err(Error::new("no legal input could be made"));
    }
    Ok(found)
}

/// Has every variant answer every input. Gives, for each candidate, the one on which it was slowest.
fn verify_and_choose(candidates: &mut Candidates, found: &[Found]) -> Result<Vec<Blob>> {
    let mut verifier = InputVerifier::new(candidates);
    let mut slowest = vec![(Duration::ZERO, Blob::from(Vec::new())); candidates.all.len()];

    for Found { input, description, finder } in found {
        let were_in: Vec<usize> = candidates.remaining().iter().map(|&(at, _)| at).collect();
        for candidate in &mut candidates.all {
            candidate.pass_time = Duration::ZERO;
        }
        verifier.verify(candidates, input, &format!("on {description}"))?;

        for at in were_in {
            let candidate = &mut candidates.all[at];
            // Its own search chose by more than one run, so another's input has to be clearly slower.
            let is_own = *finder == candidate.standing.solution.name;
            let time = if is_own { candidate.pass_time * 5 / 4 } else { candidate.pass_time };
            if time >= slowest[at].0 {
                slowest[at] = (time, input.clone());
                candidate.standing.slowest_input = Some(description.clone());
            }
        }
    }

    for (candidate, (time, _)) in candidates.all.iter_mut().zip(&slowest) {
        candidate.pass_time = *time;
    }
    Ok(slowest.into_iter().map(|(_, input)| input).collect())
}

struct VariantTimer<'a> {
    executor: Box<dyn Executor + 'a>,
    validator: Option<RunningValidator<'a>>,
    limits: Limits,
    codec: &'a dyn InputCodec,
    began: Instant,
    budget: Duration,
    error: Option<Error>,
}

impl<'a> VariantTimer<'a> {
    fn new(
        runnable: Runnable<'a>,
        validator: Option<&'a Validator<'a>>,
        codec: &'a dyn InputCodec,
        budget: Duration,
    ) -> Self {
        Self {
            executor: runnable.start(Purpose::Judging),
            validator: validator.map(Validator::start),
            limits: runnable.executable.limits(),
            codec,
            began: Instant::now(),
            budget,
            error: None,
        }
    }

    fn run(&mut self, input: Blob, patience: Option<Duration>) -> Result<Reading> {
        if let Some(validator) = &mut self.validator
            && !validator.is_legal(&input)?
        {
            return Ok(Reading::Void);
        }

        let patience = patience.filter(|&patience| patience < self.limits.time);
        let limits = patience.map_or(self.limits, |patience| self.limits.with_time(patience));
        let run = self.executor.run(&input, None, &limits)?;

        Ok(match run.fault().map(|fault| fault.verdict()) {
            None => Reading::Took(run.usage.cpu),
            Some(Verdict::TLE) if patience.is_some() => Reading::OutOfPatience,
            Some(_) => Reading::Fails(run.usage.cpu),
        })
    }
}

impl Timer for VariantTimer<'_> {
    fn time(&mut self, input: &[Value], patience: Option<Duration>) -> Reading {
        self.run(self.codec.encode(input), patience).unwrap_or_else(|error| {
            self.error = Some(error);
            Reading::Stop
        })
    }

    fn progress(&self) -> f64 {
        self.began.elapsed().div_duration_f64(self.budget)
    }
}
