//! The variants that are being compared: who is still in, and their samples.

use std::time::{Duration, Instant};

use super::sampler::Sampler;
use super::{Comparison, Estimate, Standing, Sweep, fit, stats};
use crate::base::rng::Rng;
use crate::base::{Blob, Error, Result, text, units};
use crate::check::Ruling;
use crate::judge::{self, Court, Fault, Plan, ProblemReport, Progress, Runner, Session};
use crate::language::{Profile, Program, Unbuilt};
use crate::problem::{Judged, Language, Problem, Verdict};
use crate::runtime::protocol::mode;

pub struct Entrant<'a> {
    pub index: usize,
    pub standing: Standing<'a>,
    pub program: Option<Program>,
    /// About how long one pass over the workload takes.
    pub pass: Duration,
    /// Those of the last workload, a sample for each round.
    pub samples: Vec<f64>,
}

impl Entrant<'_> {
    pub fn is_in(&self) -> bool {
        self.standing.failure.is_none() && self.standing.stopped.is_none()
    }

    pub fn fail(&mut self, fault: &Fault, place: &str) {
        let reason = fault
            .message
            .lines()
            .filter(|line| !line.starts_with([' ', '\t']) && !line.starts_with("Traceback"))
            .take(2);
        self.standing.failure.get_or_insert((
            fault.verdict,
            format!("{place}: {}", reason.collect::<Vec<_>>().join(" ")),
        ));
    }
}

pub struct Field<'a, 'c> {
    problem: &'a Problem,
    pub court: &'c Court<'c>,
    pub entrants: Vec<Entrant<'a>>,
    pub warnings: Vec<String>,
    errors: Vec<Error>,
}

impl<'a, 'c> Field<'a, 'c> {
    /// Judges the variants on the problem's cases first.
    pub fn check(
        session: &Session,
        problem: &'a Problem,
        court: &'c Court<'c>,
        profile: Profile,
    ) -> Result<Self> {
        let mut field =
            Self { problem, court, entrants: Vec::new(), warnings: Vec::new(), errors: Vec::new() };
        for (index, built) in &court.programs {
            let (rank, failure, stopped, time, floor, peak_bytes, allocations, points, fit) =
                Default::default();
            let mut standing = Standing {
                solution: &problem.solutions[*index],
                rank,
                failure,
                stopped,
                time,
                floor,
                peak_bytes,
                allocations,
                points,
                fit,
            };
            match built {
                Ok(_) => {}
                Err(Unbuilt::Rejected(message)) => {
                    standing.failure =
                        Some((Verdict::CE, message.lines().next().unwrap_or_default().to_owned()))
                }
                Err(Unbuilt::Failed(error)) => {
                    field.errors.push(error.clone());
                    continue;
                }
            }
            // Memory that is freed stays with the process, or the kernel's work would be timed as the call's.
            let keep_heap = |program: Program| match profile {
                Profile::Measure => Program {
                    command: program
                        .command
                        .env("MALLOC_TRIM_THRESHOLD_=1073741824")
                        .env("MALLOC_MMAP_THRESHOLD_=33554432"),
                    ..program
                },
                _ => program,
            };
            field.entrants.push(Entrant {
                index: *index,
                standing,
                program: built.clone().ok().map(keep_heap),
                pass: Duration::ZERO,
                samples: Vec::new(),
            });
        }
        let solutions = field
            .entrants
            .iter()
            .filter(|entrant| entrant.is_in())
            .map(|entrant| entrant.index)
            .collect();
        let (plans, mut taken) =
            ([Plan { problem, solutions, cases: (0..problem.cases.len()).collect() }], Ok(()));
        judge::run(
            session,
            &plans,
            judge::Options { profile, ..Default::default() },
            &mut |report| taken = field.take_verdicts(&report),
        );
        session.supervisor.cancel.check()?;
        taken.map(|()| field)
    }

    fn take_verdicts(&mut self, report: &ProblemReport) -> Result<()> {
        let cases = &self.problem.cases;
        self.errors.extend(report.errors.iter().cloned());
        self.warnings.extend(report.suspects.iter().take(3).map(|&at| {
            format!(
                "the case {} is suspect: the variants all give one other answer",
                cases[at].name
            )
        }));
        let variant = |entrant: &Entrant| {
            report
                .variants
                .iter()
                .find(|variant| variant.solution.name == entrant.standing.solution.name)
        };
        for entrant in &mut self.entrants {
            for result in variant(entrant).iter().flat_map(|variant| &variant.results) {
                entrant.pass += result.usage.cpu;
                match result.verdict {
                    Verdict::AC | Verdict::Unchecked => {}
                    Verdict::JE => {
                        return Err(
                            Error::new(result.whole_message()).within(&cases[result.case].name)
                        );
                    }
                    Verdict::TLE => {
                        _ = entrant.standing.stopped.get_or_insert((
                            Verdict::TLE,
                            format!("on {}", cases[result.case].name),
                        ))
                    }
                    verdict => entrant.fail(
                        &Fault::new(verdict, result.whole_message()),
                        &format!("on {}", cases[result.case].name),
                    ),
                }
            }
            let least = entrant.pass.max(self.problem.manifest.limits.time).as_nanos() as f64
                / cases.len().max(1) as f64;
            entrant.standing.time = entrant.standing.stopped.as_ref().map(|_| Estimate {
                median: least,
                low: least,
                high: least,
            });
        }
        for &at in &report.disagreements {
            let replies = self
                .entrants
                .iter()
                .map(|entrant| variant(entrant)?.result(at)?.reply().cloned())
                .collect();
            self.cross_check(&cases[at].input, replies, &format!("on {}", cases[at].name))?;
        }
        Ok(())
    }

    /// Fails those whose reply differs from the reference's or, without that, from most others'.
    pub fn cross_check(
        &mut self,
        input: &Blob,
        replies: Vec<Option<Blob>>,
        place: &str,
    ) -> Result<()> {
        let mut camps: Vec<(Blob, Vec<usize>)> = Vec::new();
        'replies: for (at, reply) in replies
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| self.entrants[at].standing.failure.is_none())
        {
            let Some(reply) = reply else { continue };
            for (first, members) in &mut camps {
                match self.court.checker.agree(input, first, &reply)? {
                    Ruling::Right => members.push(at),
                    Ruling::Wrong(_) => continue,
                    Ruling::Broken(message) => return Err(Error::new(message)),
                }
                continue 'replies;
            }
            camps.push((reply, vec![at]));
        }
        let total: usize = camps.iter().map(|(_, members)| members.len()).sum();
        let trusted = camps.iter().position(|(_, members)| {
            members.iter().any(|&at| Some(self.entrants[at].index) == self.problem.reference)
        });
        let right =
            trusted.or_else(|| camps.iter().position(|(_, members)| 2 * members.len() > total));
        let fault = Fault::new(
            Verdict::WA,
            format!(
                "its answer differs from {}",
                if trusted.is_some() { "the reference's" } else { "the others'" }
            ),
        );
        for (_, (_, members)) in camps.iter().enumerate().filter(|&(camp, _)| Some(camp) != right) {
            members.iter().for_each(|&at| self.entrants[at].fail(&fault, place));
        }
        Ok(())
    }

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
        let signature = self.problem.signature();
        let mut lanes: Vec<Lane> = Vec::new();
        for (entrant, program) in programs {
            let language = self.entrants[*entrant].standing.solution.source.language;
            let needs_floor =
                signature.filter(|_| lanes.iter().all(|lane| lane.language != language));
            let floor = needs_floor.map(|signature| {
                if signature.judged == Judged::Result { mode::TIME_DROP } else { mode::TIME_KEEP }
            });
            for (is_floor, mode) in [(false, signature.map(|_| mode::TIME))]
                .into_iter()
                .chain(floor.map(|floor| (true, Some(floor))))
            {
                let mut runner = Runner::new(self.court, program);
                runner.starts_cold = true;
                let (sampler, starts_slowly) =
                    (Sampler::new(runner, inputs, mode), language == Language::Python);
                lanes.push(Lane {
                    entrant: *entrant,
                    language,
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
        let floors: Vec<(Language, f64, f64)> = lanes
            .iter()
            .filter(|lane| lane.is_floor)
            .map(|lane| (lane.language, stats::median(&lane.samples), lane.sampler.passes.0))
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
                // A fresh process pays for touching its pages, which is no cache of the solution's.
                let slack = 300_000.0 * if lane.starts_slowly { 5.0 } else { 1.0 }
                    + 3.0 * floor.map_or(0.0, |floor| floor.2);
                let (first, later) = lane.sampler.passes;
                if first
                    > 10.0 * later
                        + slack
                        + entrant.standing.peak_bytes.unwrap_or(0).min(1 << 26) as f64
                {
                    let (name, first, later) =
                        (&entrant.standing.solution.name, units::nanos(first), units::nanos(later));
                    self.warnings.push(format!("{name} took {first} on its first pass over the inputs and {later} later: a cache outlives its calls, so its time is too good"));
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

    /// The rank of each who is in, by position among the entrants.
    pub fn ranks(&self) -> Vec<(usize, usize)> {
        let running: Vec<usize> =
            (0..self.entrants.len()).filter(|&at| self.entrants[at].is_in()).collect();
        let ranks = stats::ranks(
            &running.iter().map(|&at| &self.entrants[at].samples[..]).collect::<Vec<_>>(),
        );
        running.into_iter().zip(ranks).collect()
    }

    pub fn conclude(mut self, sweep: Option<Sweep>) -> Comparison<'a> {
        let ranks = self.ranks();
        ranks.iter().for_each(|&(at, rank)| self.entrants[at].standing.rank = Some(rank));
        let mut standings: Vec<Standing> =
            self.entrants.into_iter().map(|entrant| entrant.standing).collect();
        // Those that were stopped come last, in the order of how far they got.
        let reaches: Vec<usize> = standings
            .iter()
            .filter(|it| it.rank.is_none() && it.failure.is_none())
            .map(|it| it.points.len())
            .collect();
        for standing in &mut standings {
            if standing.failure.is_some() {
                (standing.time, standing.floor, standing.stopped, standing.points) =
                    Default::default();
                continue;
            }
            standing.rank.get_or_insert(
                1 + ranks.len()
                    + reaches.iter().filter(|&&reach| reach > standing.points.len()).count(),
            );
            standing.fit = sweep.as_ref().map(|_| fit::fit(&standing.points));
        }
        let time = |standing: &Standing| standing.time.map_or(0.0, |time| time.median);
        standings.sort_by(|a, b| {
            let by_rank = a.rank.unwrap_or(usize::MAX).cmp(&b.rank.unwrap_or(usize::MAX));
            by_rank
                .then(time(a).total_cmp(&time(b)))
                .then(text::natural_order(&a.solution.name, &b.solution.name))
        });
        Comparison {
            problem: self.problem,
            standings,
            sweep,
            warnings: self.warnings,
            errors: self.errors,
        }
    }
}

/// One thing that is timed in each round: a variant, or the floor of its language.
struct Lane<'a> {
    entrant: usize,
    language: Language,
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
