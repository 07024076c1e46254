//! Times the variants in interleaved rounds, so that drift hits all alike.

use std::time::{Duration, Instant};

use super::field::Field;
use super::sampler::Sampler;
use super::stats;
use crate::base::rng::Rng;
use crate::base::{Blob, Result, units};
use crate::judge::{Fault, Progress, Runner, Session};
use crate::language::Program;
use crate::model::{Judged, Kind, Signature};
use crate::runtime::protocol::TimedCall;

/// One thing that is timed in each round: a variant, or the floor of its language.
struct Lane<'a> {
    entrant: usize,
    language: String,
    is_floor: bool,
    starts_slowly: bool,
    sampler: Sampler<'a>,
    samples: Vec<f64>,
    fault: Option<Fault>,
}

impl Lane<'_> {
    fn take_sample(&mut self) -> Result<()> {
        if self.fault.is_none() {
            self.fault = self.sampler.sample()?.map(|sample| self.samples.push(sample)).err();
        }
        Ok(())
    }
}

impl<'c> Field<'_, 'c> {
    /// Times those who are in, and each language's floor, in interleaved rounds. Only the last
    /// workload, which the ranking is by, is also weighed and can give warnings.
    pub fn measure(
        &mut self,
        session: &Session,
        inputs: &[Blob],
        budget: Duration,
        steps: u64,
        is_last: bool,
    ) -> Result<()> {
        let began = Instant::now();
        let programs: Vec<(usize, Program)> = self
            .entrants
            .iter()
            .enumerate()
            .filter(|(_, entrant)| entrant.is_in())
            .filter_map(|(at, entrant)| Some((at, entrant.program.clone()?)))
            .collect();
        let mut lanes = self.lanes(&programs, inputs);
        for lane in &mut lanes {
            let pass =
                if lane.is_floor { Duration::ZERO } else { self.entrants[lane.entrant].pass };
            lane.fault =
                lane.sampler.calibrate(pass, budget.max(Duration::from_millis(400)) / 4)?.err();
        }
        let (mut rng, mut shown, mut restarted) = (Rng::new(0, 0), 0, Instant::now());
        let mut order: Vec<usize> = (0..lanes.len()).collect();
        for round in 1..=2000 {
            let start = Instant::now();
            rng.shuffle(&mut order);
            for &at in &order {
                lanes[at].take_sample()?;
            }
            let done = (began.elapsed().div_duration_f64(budget).min(1.0) * steps as f64) as u64;
            (session.progress)(Progress::Steps(done - std::mem::replace(&mut shown, done)));
            // Five rounds are worth going over the budget for, but not by much.
            let allowed =
                if round < 5 { (2 * budget).max(Duration::from_millis(200)) } else { budget };
            if began.elapsed() + start.elapsed() > allowed {
                break;
            }
            // Each new worker has other addresses, so that no variant keeps a lucky layout.
            for lane in lanes
                .iter_mut()
                .filter(|lane| !lane.starts_slowly || restarted.elapsed() > Duration::from_secs(1))
            {
                lane.sampler.runner.restart();
            }
            restarted = if restarted.elapsed() > Duration::from_secs(1) {
                Instant::now()
            } else {
                restarted
            };
        }
        (session.progress)(Progress::Steps(steps - shown));
        self.take_samples(&mut lanes, is_last)
    }

    fn lanes<'l>(&self, programs: &'l [(usize, Program)], inputs: &'l [Blob]) -> Vec<Lane<'l>>
    where
        'c: 'l,
    {
        let signature = match self.court.problem.kind() {
            Kind::Call(signature) => Some(signature),
            _ => None,
        };
        let mut lanes: Vec<Lane> = Vec::new();
        for (entrant, program) in programs {
            let language = &self.entrants[*entrant].standing.language;
            let needs_floor =
                signature.filter(|_| lanes.iter().all(|lane| lane.language != *language));
            let floor = needs_floor.map(|signature| {
                if !matches!(signature, Signature::Function(function) if function.judged != Judged::Result) { TimedCall::DropInput } else { TimedCall::KeepInput }
            });
            for (is_floor, mode) in [(false, signature.map(|_| TimedCall::Solution))]
                .into_iter()
                .chain(floor.map(|floor| (true, Some(floor))))
            {
                let mut runner = Runner::new(self.court, program);
                runner.starts_cold = true;
                let (sampler, starts_slowly) =
                    (Sampler::new(runner, inputs, mode), self.entrants[*entrant].starts_slowly);
                lanes.push(Lane {
                    entrant: *entrant,
                    language: language.clone(),
                    is_floor,
                    starts_slowly,
                    sampler,
                    samples: Vec::new(),
                    fault: None,
                });
            }
        }
        lanes
    }

    fn take_samples(&mut self, lanes: &mut [Lane], is_last: bool) -> Result<()> {
        let floors: Vec<(String, f64, f64)> = lanes
            .iter()
            .filter(|lane| lane.is_floor)
            .map(|lane| {
                (lane.language.clone(), stats::median(&lane.samples), lane.sampler.passes.0)
            })
            .collect();
        let (mut cpu, mut wall, mut spread) = (Duration::ZERO, Duration::ZERO, 0.0_f64);
        for lane in lanes.iter_mut().filter(|lane| !lane.is_floor) {
            let (entrant, floor) = (
                &mut self.entrants[lane.entrant],
                floors.iter().find(|floor| floor.0 == lane.language),
            );
            if let Some(fault) = &lane.fault {
                entrant.fail(fault, "when called many times in one process");
                continue;
            }
            (entrant.standing.time, entrant.standing.floor) =
                (stats::estimate(&lane.samples), floor.map(|floor| floor.1));
            (cpu, wall, spread) = (
                cpu + lane.sampler.usage.cpu,
                wall + lane.sampler.usage.wall,
                spread.max(stats::spread(&lane.samples)),
            );
            entrant.samples = std::mem::take(&mut lane.samples);
            if is_last {
                (entrant.standing.peak_bytes, entrant.standing.allocations) =
                    lane.sampler.weigh()?;
                if lane.sampler.is_fickle()? {
                    let name = &entrant.standing.solution.name;
                    self.warnings.push(format!(
                        "{name} answers otherwise when it is called again, so the timed calls may \
                         be wrong; try `gavel run --shared-process`"
                    ));
                }
                let cold_start = floor.map_or(0.0, |floor| floor.2);
                if let Some((first, later)) = lane.sampler.remembers(cold_start)? {
                    let (name, first, later) =
                        (&entrant.standing.solution.name, units::nanos(first), units::nanos(later));
                    self.warnings.push(format!(
                        "{name} took {first} on its first pass over the inputs and {later} later: \
                         a cache outlives its calls, so its time is too good"
                    ));
                }
            }
        }
        if is_last && (spread > 0.25 || wall > cpu * 8 / 5 + Duration::from_millis(50)) {
            let sign = if spread > 0.25 {
                format!("samples spread by {:.0}%", 100.0 * spread)
            } else {
                "the variants often had to wait for a core".to_owned()
            };
            self.warnings.push(format!(
                "the machine was noisy ({sign}), so trust the ranks more than the times"
            ));
        }
        Ok(())
    }
}
