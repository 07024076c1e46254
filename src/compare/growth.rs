//! Measures the variants at one size after another.

use std::time::Duration;

use super::candidates::Candidates;
use super::rounds::{self, PROGRESS_STEPS, Workload};
use super::verify::InputVerifier;
use super::{Point, Sweep, caches, proportion, stats};
use crate::base::{Blob, Error, Result, text};
use crate::execute::{Progress, Session, Validator};
use crate::generate::Growth;
use crate::model::{InputCodec, Value};

/// The parts of the time budget for the largest size, which the ranking is by, and for all the
/// sizes before it. The rest is for making and verifying inputs.
const FINAL_SHARE: f64 = 0.25;
const EARLIER_SHARE: f64 = 0.55;

/// A size has several inputs while they are small and quick, so that no branch predictor learns one.
const MOST_INPUTS: u64 = 24;
const INPUTS_FOR_PROGRAMS: u64 = 3;
/// A size is left out if the validator rejects so many inputs of it.
const MOST_DRAWS: u64 = 40;
const MOST_BYTES: u64 = 1 << 20;
const LONGEST_PASS: Duration = Duration::from_millis(15);

#[derive(Clone)]
pub struct GrowingInputs<'a> {
    /// That of the size which grows, as the user wrote it.
    pub name: &'a str,
    pub growth: Growth<'a>,
    pub codec: &'a dyn InputCodec,
    pub validator: Option<&'a Validator<'a>>,
}

impl GrowingInputs<'_> {
    /// Up to `count` inputs of one size that the validator accepts.
    pub fn legal(&self, size: u64, count: u64) -> impl Iterator<Item = Result<(Vec<Value>, Blob)>> {
        let mut validator = self.validator.map(Validator::start);
        let draws = if validator.is_some() { count.max(MOST_DRAWS) } else { count };

        let drawn = (0..draws).map_while(move |number| self.growth.input(size, number));
        let legal = drawn.filter_map(move |values| {
            let input = self.codec.encode(&values);
            let is_legal = validator.as_mut().map_or(Ok(true), |it| it.is_legal(&input));
            is_legal.map(|is_legal| is_legal.then_some((values, input))).transpose()
        });
        legal.take(count as usize)
    }

    pub fn first(&self, size: u64) -> Result<Option<(Vec<Value>, Blob)>> {
        self.legal(size, 1).next().transpose()
    }
}

pub fn sweep(
    session: &Session,
    candidates: &mut Candidates,
    growing: GrowingInputs,
    time: Duration,
) -> Result<Sweep> {
    (session.progress)(Progress::Stage("measuring", PROGRESS_STEPS));
    let (growing, proportion) = &proportion::choose(candidates, growing)?;
    let GrowingInputs { name, growth, .. } = growing;
    let mut sizes = growth.sizes();
    while let Some(&size) = sizes.last()
        && growing.first(size)?.is_none()
    {
        sizes.pop();
    }
    let Some(&reached) = sizes.last() else {
        let rules = if growing.validator.is_some() { " and the validator" } else { "" };
        let message =
            format!("no input that meets the constraints{rules} could be made for any `{name}`");
        return Err(Error::new(message));
    };

    // Being too slow for a case is no reason to sit out the small sizes.
    for candidate in &mut candidates.all {
        candidate.standing.slow_case = candidate.standing.stopped.take().map(|(_, place)| place);
    }

    let is_program = !candidates.problem.kind().is_call();
    let smallest = is_program.then(|| growth.smallest_input()).flatten();
    let mut smallest = smallest.map(|values| growing.codec.encode(&values));
    if let (Some(validator), Some(input)) = (growing.validator, &smallest)
        && !validator.start().is_legal(input)?
    {
        smallest = None;
    }

    let mut alongside = Vec::new();
    let mut history = History::new();
    let mut by_size = Vec::new();
    for &size in &sizes {
        let Some((values, first)) = growing.first(size)? else { continue };
        alongside = growth.describe(&values);
        by_size.push((size, first));

        let is_final = size == reached;
        let share = if is_final { FINAL_SHARE } else { EARLIER_SHARE / sizes.len() as f64 };
        let workload = Workload {
            inputs: &verified_inputs(candidates, growing, size)?,
            own_inputs: None,
            smallest: smallest.as_ref().or(by_size.first().map(|(_, input)| input)),
            time: time.mul_f64(share),
            progress_steps: (PROGRESS_STEPS as f64 * share / (FINAL_SHARE + EARLIER_SHARE)) as u64,
            is_final,
        };
        rounds::measure(session, candidates, &workload)?;
        history.push((size, record_points(candidates, size)));
    }

    caches::inspect(candidates, |candidate| {
        let reached = candidate.standing.points.last().map_or(0, |point| point.size);
        vec![caches::chain_from_sizes(&by_size, reached)]
    })?;

    let leads = named_leads(candidates, history);
    Ok(Sweep {
        name: (*name).to_owned(),
        reached,
        largest: growth.largest().max(reached),
        alongside,
        proportion: proportion.clone(),
        leads,
    })
}

/// Makes the inputs of one size, and has every variant answer each under the problem's limits.
fn verified_inputs(
    candidates: &mut Candidates,
    growing: &GrowingInputs,
    size: u64,
) -> Result<Vec<Blob>> {
    let place = format!("at {} = {}", growing.name, text::grouped(size));
    let mut verifier = InputVerifier::new(candidates);
    for candidate in &mut candidates.all {
        candidate.pass_time = Duration::ZERO;
    }

    // A program starts afresh for each input, so it learns none.
    let count = if candidates.problem.kind().is_call() { MOST_INPUTS } else { INPUTS_FOR_PROGRAMS };

    let mut inputs = Vec::new();
    for legal in growing.legal(size, count) {
        let (_, input) = legal?;
        verifier.verify(candidates, &input, &place)?;
        inputs.push(input);

        let is_slow = candidates.all.iter().any(|one| one.is_in() && one.pass_time > LONGEST_PASS);
        if is_slow || inputs.iter().map(Blob::size).sum::<u64>() > MOST_BYTES {
            break;
        }
    }
    Ok(inputs)
}

/// Adds this size to the curve of each candidate that is still in, and gives their samples.
fn record_points(candidates: &mut Candidates, size: u64) -> Samples {
    let mut samples = Samples::new();
    for (at, candidate) in candidates.all.iter_mut().enumerate().filter(|(_, one)| one.is_in()) {
        let standing = &mut candidate.standing;
        if let Some(time) = standing.time {
            standing.points.push(Point { size, time, floor: standing.floor.unwrap_or(0.0) });
        }
        samples.push((at, candidate.samples.clone()));
    }
    samples
}

/// The samples of each candidate that was measured at one size, with its position.
type Samples = Vec<(usize, Vec<f64>)>;
type History = Vec<(u64, Samples)>;

fn named_leads(candidates: &Candidates, mut history: History) -> Vec<(u64, String)> {
    // One that loses its rank at any size never led.
    for (_, samples) in &mut history {
        samples.retain(|&(at, _)| candidates.all[at].may_have_rank());
    }

    let name = |at: usize| candidates.all[at].standing.solution.name.clone();
    leads(&history).into_iter().map(|(size, at)| (size, name(at))).collect()
}

/// The sizes at which the lead changes hands, which it does only when its holder is clearly behind.
fn leads(history: &History) -> Vec<(u64, usize)> {
    let mut leads: Vec<(u64, usize)> = Vec::new();
    for (size, measured) in history {
        let samples: Vec<&[f64]> = measured.iter().map(|(_, samples)| &samples[..]).collect();
        let ranked = measured.iter().zip(stats::ranks(&samples));
        let leaders: Vec<_> = ranked.filter(|&(_, rank)| rank == 1).map(|(one, _)| one).collect();

        let holder = leads.last().map(|&(_, holder)| holder);
        if leaders.iter().all(|(at, _)| Some(*at) != holder) {
            let fastest =
                leaders.iter().min_by(|a, b| stats::median(&a.1).total_cmp(&stats::median(&b.1)));
            leads.extend(fastest.map(|(at, _)| (*size, *at)));
        }
    }
    leads
}

#[test]
fn a_tie_keeps_the_lead_where_it_is() {
    let at = |size, times: [f64; 2]| {
        (size, times.map(|it| vec![it; 9]).into_iter().enumerate().collect())
    };
    let history = vec![at(1, [1.0, 2.0]), at(2, [2.02, 2.0]), at(4, [4.0, 2.0])];
    assert_eq!(leads(&history), [(1, 0), (4, 1)]);
}
