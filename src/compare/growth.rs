//! Measures the variants at one size after another.

use std::time::Duration;

use super::field::Field;
use super::sampler::STEPS;
use super::{Estimate, Point, Sweep, stats};
use crate::base::{Blob, Error, Result, text};
use crate::generate::Growth;
use crate::judge::{Runner, Session};
use crate::model::Verdict;

pub fn sweep(
    session: &Session,
    field: &mut Field,
    growth: &Growth,
    name: &str,
    budget: Duration,
) -> Result<Sweep> {
    // Too slow for a case is no reason to sit out the small sizes.
    field
        .entrants
        .iter_mut()
        .for_each(|entrant| (entrant.standing.stopped, entrant.pass) = Default::default());
    let sizes: Vec<u64> = growth
        .sizes()
        .into_iter()
        .rev()
        .skip_while(|&size| growth.input(size, 0).is_none())
        .collect();
    let reached = *sizes.first().ok_or_else(|| {
        Error::new(format!("no input that meets the constraints could be made for any `{name}`"))
    })?;
    let mut sweep = Sweep {
        name: name.to_owned(),
        reached,
        largest: growth.largest().max(reached),
        alongside: Vec::new(),
        leads: Vec::new(),
    };
    let mut history = History::new();
    for &size in sizes.iter().rev() {
        let Some(first) = growth.input(size, 0) else { continue };
        sweep.alongside = growth.describe(&first);
        let inputs = vet(field, growth, size, &format!("at {name} = {}", text::grouped(size)))?;
        // The ranking is by the last size, which gets a larger share.
        let share = if size == reached { 0.25 } else { 0.55 / sizes.len() as f64 };
        field.measure(
            session,
            &inputs,
            budget.mul_f64(share),
            (STEPS as f64 * share / 0.8) as u64,
            size == reached,
        )?;
        for standing in field
            .entrants
            .iter_mut()
            .filter(|entrant| entrant.is_in())
            .map(|entrant| &mut entrant.standing)
        {
            standing.points.extend(standing.time.map(|time| Point {
                size,
                time,
                floor: standing.floor.unwrap_or(0.0),
            }));
        }
        let running = field.entrants.iter().enumerate().filter(|(_, entrant)| entrant.is_in());
        history.push((size, running.map(|(at, entrant)| (at, entrant.samples.clone())).collect()));
    }
    // One that fails at any size never led.
    for (_, samples) in &mut history {
        samples.retain(|&(at, _)| field.entrants[at].standing.failure.is_none());
    }
    let named =
        |(size, at): (u64, usize)| (size, field.entrants[at].standing.solution.name.clone());
    sweep.leads = leads(&history).into_iter().map(named).collect();
    Ok(sweep)
}

/// At each size, the samples of each entrant that was measured.
type History = Vec<(u64, Vec<(usize, Vec<f64>)>)>;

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

/// Makes the inputs of one size, and has every variant answer each under the problem's limits.
/// There are several while they are small and quick, so that no predictor learns one.
fn vet(field: &mut Field, growth: &Growth, size: u64, place: &str) -> Result<Vec<Blob>> {
    let (court, mut inputs) = (field.court, Vec::<Blob>::new());
    let Some(model) = court.problem.kind().input_model() else { return Ok(inputs) };
    let programs = court
        .programs
        .iter()
        .filter(|(index, _)| field.entrants.iter().any(|entrant| entrant.index == *index));
    let mut runners: Vec<Option<Runner>> =
        programs.map(|(_, built)| Some(Runner::new(court, built.as_ref().ok()?))).collect();
    field.entrants.iter_mut().for_each(|entrant| entrant.pass = Duration::ZERO);
    for input in (0..24).filter_map(|number| growth.input(size, number)) {
        let (input, mut replies) = (model.codec.encode(&input), Vec::new());
        for (entrant, runner) in field.entrants.iter_mut().zip(&mut runners) {
            let attempt = runner
                .as_mut()
                .filter(|_| entrant.is_in())
                .map(|runner| runner.run(&input, None))
                .transpose()?;
            entrant.pass += attempt.as_ref().map_or(Duration::ZERO, |attempt| attempt.usage.cpu);
            match attempt.as_ref().map(|attempt| &attempt.reply) {
                Some(Err(fault)) if matches!(fault.verdict, Verdict::TLE | Verdict::MLE) => {
                    let limit = court.problem.manifest.limits.time.as_nanos() as f64;
                    entrant.standing.time = (fault.verdict == Verdict::TLE).then_some(Estimate {
                        median: limit,
                        low: limit,
                        high: limit,
                    });
                    entrant.standing.stopped = Some((fault.verdict, place.to_owned()));
                }
                Some(Err(fault)) => entrant.fail(fault, place),
                _ => {}
            }
            replies.push(attempt.and_then(|attempt| attempt.reply.ok()));
        }
        field.cross_check(&input, replies, place)?;
        inputs.push(input);
        let is_slow = field
            .entrants
            .iter()
            .any(|entrant| entrant.is_in() && entrant.pass > Duration::from_millis(15));
        if is_slow || inputs.iter().map(Blob::size).sum::<u64>() > 1 << 20 {
            break;
        }
    }
    Ok(inputs)
}

#[test]
fn a_tie_keeps_the_lead_where_it_is() {
    let at = |size, times: [f64; 2]| {
        (size, times.map(|it| vec![it; 9]).into_iter().enumerate().collect())
    };
    let history = vec![at(1, [1.0, 2.0]), at(2, [2.02, 2.0]), at(4, [4.0, 2.0])];
    assert_eq!(leads(&history), [(1, 0), (4, 1)]);
}
