//! The variants that are being compared: who is still in, and their samples.

use std::time::Duration;

use super::{Comparison, Estimate, Standing, Sweep, fit, stats};
use crate::base::{Blob, Error, Result, text};
use crate::build::BuildFailure;
use crate::check::Ruling;
use crate::judge::{self, Court, Fault, Plan, ProblemReport, Session};
use crate::language::{Profile, Program, crash};
use crate::model::Verdict;
use crate::workspace::Problem;

pub struct Entrant<'a> {
    pub index: usize,
    pub standing: Standing<'a>,
    pub program: Option<Program>,
    pub starts_slowly: bool,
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
        self.standing
            .failure
            .get_or_insert((fault.verdict, format!("{place}: {}", crash::summary(&fault.message))));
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
                language: session.language(&problem.solutions[*index].path)?.name().to_owned(),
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
                Err(BuildFailure::Rejected(message)) => {
                    standing.failure =
                        Some((Verdict::CE, message.lines().next().unwrap_or_default().to_owned()))
                }
                Err(BuildFailure::Failed(error)) => {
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
                starts_slowly: session
                    .language(&problem.solutions[*index].path)?
                    .worker()
                    .is_some_and(|worker| worker.starts_slowly),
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

    /// The rank of each who is in, by position among the entrants.
    fn ranks(&self) -> Vec<(usize, usize)> {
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
