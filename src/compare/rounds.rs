//! Times the variants in interleaved rounds, so that drift in the machine's speed hits all alike.

use std::time::{Duration, Instant};

use super::candidates::Candidates;
use super::sampler::Sampler;
use super::stats;
use crate::base::rng::Rng;
use crate::base::{Blob, Error, Result};
use crate::execute::{Fault, Progress, Runnable, Session};
use crate::model::{Function, Judged, Kind, Signature, Verdict};
use crate::runtime::protocol::TimedCall;

/// The length of the progress bar.
pub const PROGRESS_STEPS: u64 = 1000;
const MOST_ROUNDS: usize = 2000;
/// This many rounds are worth going over the budget for, but not by much.
const FEWEST_ROUNDS: usize = 5;
/// How often a worker that is slow to start is restarted. The others are after every round.
const SLOW_RESTART: Duration = Duration::from_secs(1);
/// The machine is noisy if the middle half of a variant's samples is wider than this.
const NOISY_SPREAD: f64 = 0.25;

const ANSWERS_CHANGE: &str = "it is wrong when it is called again, as the timed calls are";

/// The inputs to time the variants on, and for how long.
pub struct Workload<'a> {
    pub inputs: &'a [Blob],
    /// In place of those, one input for each candidate, by its position.
    pub own_inputs: Option<&'a [Blob]>,
    /// Where inputs grow, the smallest of all. A program's time on it is its start-up, which is its floor.
    pub smallest: Option<&'a Blob>,
    pub time: Duration,
    pub progress_steps: u64,
    /// Whether the ranking is by this one. Only then is memory measured, and are warnings given.
    pub is_final: bool,
}

impl<'a> Workload<'a> {
    fn inputs_of(&self, candidate: usize) -> &'a [Blob] {
        self.own_inputs.map_or(self.inputs, |own| &own[candidate..=candidate])
    }
}

/// One thing that gets a sample in each round: a variant, or a floor.
struct Series<'a> {
    /// The position of the candidate whose program it runs.
    candidate: usize,
    is_floor: bool,
    starts_slowly: bool,
    sampler: Sampler<'a>,
    samples: Vec<f64>,
    /// What ended it, if anything did.
    fault: Option<Fault>,
}

/// What a call that does nothing with its input takes in one language, or what one program takes to
/// start, in nanoseconds.
struct Floor {
    /// The position of the candidate that it was measured with.
    candidate: usize,
    language: String,
    per_call: f64,
    /// For a fresh process's first pass over the inputs.
    first_pass: f64,
}

/// Sets the time and the samples of each candidate that is still in.
pub fn measure(session: &Session, candidates: &mut Candidates, workload: &Workload) -> Result<()> {
    let mut all = series(candidates, workload);
    for series in &mut all {
        series.fault = series.sampler.warm_up()?.err();
    }
    let began = Instant::now();

    // Calibration takes several passes, which a slow variant has no time for.
    let longest_pass = workload.time.max(Duration::from_millis(400)) / 4;
    for series in &mut all {
        let pass_time = if series.is_floor {
            Duration::ZERO
        } else {
            candidates.all[series.candidate].pass_time
        };
        if pass_time < longest_pass && series.fault.is_none() {
            series.fault = series.sampler.calibrate(pass_time)?.err();
        }
    }

    take_rounds(session, &mut all, workload, began)?;
    record(candidates, all, workload)
}

/// A series for each candidate, and one for each floor.
fn series<'a>(candidates: &Candidates<'_, 'a>, workload: &Workload<'a>) -> Vec<Series<'a>> {
    let (solution_call, floor_call) = match candidates.problem.kind() {
        // A function that works in place hands its argument back, and does not pay to free it.
        Kind::Call(Signature::Function(Function {
            judged: Judged::Argument(_) | Judged::Prefix(_),
            ..
        })) => (Some(TimedCall::Solution), Some(TimedCall::KeepInput)),
        Kind::Call(_) => (Some(TimedCall::Solution), Some(TimedCall::DropInput)),
        Kind::Stdio | Kind::Interactive => (None, None),
    };

    let mut all = Vec::new();
    let mut languages = Vec::new();
    for (at, runnable) in candidates.remaining() {
        let inputs = workload.inputs_of(at);
        all.push(Series::new(at, runnable, inputs, solution_call));

        let language = &candidates.all[at].standing.language;
        let shares_a_floor = workload.own_inputs.is_none() && languages.contains(&language);
        if floor_call.is_some() && !shares_a_floor {
            languages.push(language);
            all.push(Series { is_floor: true, ..Series::new(at, runnable, inputs, floor_call) });
        }
        if let (None, Some(smallest)) = (solution_call, workload.smallest) {
            let start_up = Series::new(at, runnable, std::slice::from_ref(smallest), None);
            all.push(Series { is_floor: true, ..start_up });
        }
    }
    all
}

impl<'a> Series<'a> {
    fn new(
        candidate: usize,
        runnable: Runnable<'a>,
        inputs: &'a [Blob],
        call: Option<TimedCall>,
    ) -> Self {
        let worker = runnable.executable.language().and_then(|language| language.worker());
        Self {
            candidate,
            is_floor: false,
            starts_slowly: worker.is_some_and(|worker| worker.starts_slowly),
            sampler: Sampler::new(runnable, inputs, call),
            samples: Vec::new(),
            fault: None,
        }
    }

    fn take_sample(&mut self) -> Result<()> {
        if self.fault.is_none() {
            match self.sampler.sample()? {
                Ok(sample) => self.samples.push(sample),
                Err(fault) => self.fault = Some(fault),
            }
        }
        Ok(())
    }
}

/// Samples every series once a round, in a new order each time, until the time is up.
fn take_rounds(
    session: &Session,
    all: &mut [Series],
    workload: &Workload,
    began: Instant,
) -> Result<()> {
    let mut rng = Rng::new(0, 0);
    let mut order: Vec<usize> = (0..all.len()).collect();
    let mut steps_shown = 0;
    let mut last_slow_restart = Instant::now();

    for round in 1..=MOST_ROUNDS {
        let round_began = Instant::now();
        rng.shuffle(&mut order);
        for &at in &order {
            all[at].take_sample()?;
        }

        let share_done = began.elapsed().div_duration_f64(workload.time).min(1.0);
        let steps = (share_done * workload.progress_steps as f64) as u64;
        (session.progress)(Progress::Steps(steps - steps_shown));
        steps_shown = steps;

        let overtime = (2 * workload.time).max(Duration::from_millis(200));
        let allowed = if round < FEWEST_ROUNDS { overtime } else { workload.time };
        if began.elapsed() + round_began.elapsed() > allowed {
            break;
        }

        // Each new worker has other addresses, so that no variant keeps a lucky layout.
        let restarts_all = last_slow_restart.elapsed() > SLOW_RESTART;
        for series in all.iter_mut().filter(|series| restarts_all || !series.starts_slowly) {
            series.sampler.restart();
        }
        if restarts_all {
            last_slow_restart = Instant::now();
        }
    }

    (session.progress)(Progress::Steps(workload.progress_steps - steps_shown));
    Ok(())
}

/// Moves what the series found to their candidates.
fn record(candidates: &mut Candidates, all: Vec<Series>, workload: &Workload) -> Result<()> {
    let (floors, variants): (Vec<_>, Vec<_>) = all.into_iter().partition(|series| series.is_floor);
    let is_call = candidates.problem.kind().is_call();
    let floor = |series: Series| Floor {
        candidate: series.candidate,
        language: candidates.all[series.candidate].standing.language.clone(),
        per_call: stats::median(&series.samples),
        first_pass: series.sampler.first_pass_nanos(),
    };
    let floors: Vec<Floor> =
        floors.into_iter().filter(|series| is_call || series.fault.is_none()).map(floor).collect();
    let noise = noise_warning(&variants);

    for mut series in variants {
        let candidate = &mut candidates.all[series.candidate];
        if let Some(fault) = series.fault {
            if fault.verdict() == Verdict::JE {
                return Err(Error::new(fault.message()).within(&candidate.standing.solution.name));
            }
            candidate.fail(
                fault.verdict(),
                "when called many times in one process",
                &fault.message(),
            );
            continue;
        }

        let standing = &mut candidate.standing;
        let floor = floors.iter().find(|floor| match is_call && workload.own_inputs.is_none() {
            true => floor.language == standing.language,
            false => floor.candidate == series.candidate,
        });
        standing.time = stats::estimate(&series.samples);
        standing.samples = series.samples.len();
        standing.floor = floor.map(|floor| floor.per_call);

        let calls = workload.inputs_of(series.candidate).len();
        let timed_pass = stats::median(&series.samples) * calls as f64;
        candidate.was_quicker_when_timed =
            is_call && 2.0 * timed_pass < candidate.pass_time.as_nanos() as f64;
        candidate.samples = series.samples;

        if workload.is_final {
            let sampler = &mut series.sampler;
            (standing.peak_bytes, standing.allocations) = sampler.memory()?;
            candidate.slow_start = sampler.slow_start(floor.map_or(0.0, |it| it.first_pass))?;
            if sampler.answers_change(candidates.checker)? {
                standing.unfair = Some(ANSWERS_CHANGE.to_owned());
                let name = &standing.solution.name;
                candidates.warnings.push(format!(
                    "{name} answers otherwise when it is called again; reset its static and global \
                     variables in each call"
                ));
            }
        }
    }

    if workload.is_final {
        candidates.warnings.extend(noise);
    }
    Ok(())
}

fn noise_warning(variants: &[Series]) -> Option<String> {
    let timed = || variants.iter().filter(|series| series.fault.is_none());
    let spread = timed().map(|series| stats::spread(&series.samples)).fold(0.0, f64::max);
    let cpu: Duration = timed().map(|series| series.sampler.usage.cpu).sum();
    let wall: Duration = timed().map(|series| series.sampler.usage.wall).sum();

    let sign = if spread > NOISY_SPREAD {
        format!("samples spread by {:.0}%", 100.0 * spread)
    } else if wall > cpu * 8 / 5 + Duration::from_millis(50) {
        "the variants often had to wait for a core".to_owned()
    } else {
        return None;
    };
    Some(format!("the machine was noisy ({sign}), so trust the ranks more than the times"))
}
