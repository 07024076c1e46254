//! Spreads every solution's cases over the threads, and hands back whole problems in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::conclude::conclude;
use super::trial::{Floor, ReferenceAnswers, Trial};
use super::{CaseResult, Court, Plan, ProblemReport, Progress, Runner, Session};
use crate::base::Result;
use crate::base::parallel::{self, lock};
use crate::language::{Profile, Program};
use crate::model::Verdict;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub profile: Profile,
    pub fail_fast: bool,
    pub show: bool,
    pub shared_process: bool,
}

/// A problem on its way through the run.
pub(super) struct Docket<'a> {
    pub plan: &'a Plan<'a>,
    pub court: Result<Court<'a>>,
    pub reference_answers: ReferenceAnswers,
}

/// One solution's part of the run.
struct Lane<'a> {
    docket: usize,
    court: &'a Court<'a>,
    solution: usize,
    program: &'a Program,
    /// A reference that `-s` left out runs only to supply answers.
    is_listed: bool,
    cases: Vec<usize>,
    known_slow: AtomicBool,
}

/// Each result with its solution.
pub(super) type Results = Vec<(usize, Result<CaseResult>)>;

/// Judges the plans, and calls `report` for each in turn as soon as it is done.
pub fn run(
    session: &Session,
    plans: &[Plan],
    options: Options,
    report: &mut (dyn FnMut(ProblemReport) + Send),
) {
    let dockets = dockets(session, plans, options.profile);
    let lanes: Vec<Lane> =
        dockets.iter().enumerate().flat_map(|(at, docket)| lanes(at, docket)).collect();
    let mut tasks: Vec<(usize, &[usize])> = Vec::new();
    for (at, lane) in lanes.iter().enumerate() {
        let together = options.shared_process && lane.court.problem.kind().is_call();
        tasks.extend(
            lane.cases.chunks(if together { usize::MAX } else { 1 }).map(|cases| (at, cases)),
        );
    }
    (session.progress)(Progress::Stage(
        "judging",
        tasks.iter().map(|(_, cases)| cases.len() as u64).sum(),
    ));
    // The tasks from this one on are not to be run.
    let first_broken =
        dockets.iter().position(Docket::has_failed_build).filter(|_| options.fail_fast);
    let end = AtomicUsize::new(
        tasks.partition_point(|&(lane, _)| first_broken.is_none_or(|at| lanes[lane].docket < at)),
    );
    let (floor, next) = (Floor::default(), AtomicUsize::new(0));
    let order = Mutex::new(Order {
        waiting: BTreeMap::new(),
        taken: 0,
        results: Vec::new(),
        concluded: 0,
        report,
    });
    let pass_on = |order: &mut Order| {
        loop {
            let docket =
                tasks.get(order.taken).map_or(dockets.len(), |&(lane, _)| lanes[lane].docket);
            for done in &dockets[order.concluded..docket] {
                (order.report)(conclude(
                    session,
                    done,
                    std::mem::take(&mut order.results),
                    options,
                ));
            }
            order.concluded = docket;
            let Some(results) = order.waiting.remove(&order.taken) else { return };
            // What ran beside the first failure is dropped, so that every -j gives the same results.
            order.results.extend(results.into_iter().filter(|_| order.taken < end.load(SeqCst)));
            order.taken += 1;
        }
    };
    pass_on(&mut lock(&order));
    parallel::each(session.jobs.min(tasks.len()), || {
        let mut current: Option<(usize, Runner)> = None;
        while let at = next.fetch_add(1, SeqCst)
            && let Some(&(number, cases)) = tasks.get(at)
        {
            let lane = &lanes[number];
            current.take_if(|(held, _)| *held != number);
            let (_, runner) =
                current.get_or_insert_with(|| (number, Runner::new(lane.court, lane.program)));
            let trial = lane.trial(&dockets[lane.docket], &floor, options);
            let mut results = Vec::new();
            for &case in cases {
                let stopped = at >= end.load(SeqCst) || session.supervisor.cancel.is_set();
                let stopped = stopped
                    || options.fail_fast
                        && results.last().is_some_and(|(_, last)| lane.has_failed(last));
                let result =
                    (!stopped).then(|| lane.judge(&trial, runner, case, options.shared_process));
                lane.publish(&trial, case, result.as_ref());
                let Some(result) = result else { continue };
                if lane.has_failed(&result) {
                    end.fetch_min(if options.fail_fast { at + 1 } else { usize::MAX }, SeqCst);
                    (session.progress)(Progress::Failure);
                }
                (session.progress)(Progress::Steps(1));
                results.push((lane.solution, result));
            }
            let mut order = lock(&order);
            order.waiting.insert(at, results);
            pass_on(&mut order);
        }
    });
}

/// Puts finished tasks back in their order.
struct Order<'a> {
    waiting: BTreeMap<usize, Results>,
    taken: usize,
    /// Those of the first problem that is not yet concluded.
    results: Results,
    concluded: usize,
    report: &'a mut (dyn FnMut(ProblemReport) + Send),
}

fn dockets<'a>(session: &'a Session, plans: &'a [Plan], profile: Profile) -> Vec<Docket<'a>> {
    let wanted = |plan: &'a Plan| {
        // The reference goes first, so that whoever waits for its answer waits for work in hand.
        let reference = plan.problem.reference.filter(|_| plan.unanswered().next().is_some());
        let others = plan.solutions.iter().copied().filter(|&solution| Some(solution) != reference);
        (plan.problem, reference.into_iter().chain(others).collect())
    };
    let courts = session.prepare(&plans.iter().map(wanted).collect::<Vec<_>>(), profile);
    let docket = |(plan, court): (&'a Plan, Result<Court<'a>>)| {
        let is_reference = |(solution, built): &(usize, Result<_, _>)| {
            Some(*solution) == plan.problem.reference && built.is_ok()
        };
        let has_reference =
            court.as_ref().is_ok_and(|court| court.programs.iter().any(is_reference));
        let cases = plan.unanswered().filter(|_| has_reference);
        Docket {
            plan,
            court,
            reference_answers: cases.map(|case| (case, Default::default())).collect(),
        }
    };
    plans.iter().zip(courts).map(docket).collect()
}

impl Docket<'_> {
    fn has_failed_build(&self) -> bool {
        let programs = self.court.iter().flat_map(|court| &court.programs);
        let mut listed = programs.filter(|(solution, _)| self.plan.solutions.contains(solution));
        listed.any(|(solution, built)| {
            built.is_err() && !self.plan.problem.solutions[*solution].admits(Verdict::CE)
        })
    }
}

fn lanes<'a>(at: usize, docket: &'a Docket) -> Vec<Lane<'a>> {
    let Ok(court) = &docket.court else { return Vec::new() };
    let lane = |(solution, built): &'a (usize, Result<Program, _>)| {
        let is_listed = docket.plan.solutions.contains(solution);
        let cases = docket
            .plan
            .cases
            .iter()
            .copied()
            .filter(|case| is_listed || docket.reference_answers.contains_key(case));
        let known_slow = court.problem.solutions[*solution].admits(Verdict::TLE).into();
        Some(Lane {
            docket: at,
            court,
            solution: *solution,
            program: built.as_ref().ok()?,
            is_listed,
            cases: cases.collect(),
            known_slow,
        })
    };
    court.programs.iter().filter_map(lane).collect()
}

impl<'a> Lane<'a> {
    fn trial(&'a self, docket: &'a Docket, floor: &'a Floor, options: Options) -> Trial<'a> {
        let is_reference = self.court.problem.reference == Some(self.solution);
        let reference_answers = &docket.reference_answers;
        Trial {
            court: self.court,
            floor,
            reference_answers,
            is_reference,
            known_slow: &self.known_slow,
            show: options.show,
        }
    }

    fn judge(
        &self,
        trial: &Trial,
        runner: &mut Runner,
        case: usize,
        shared_process: bool,
    ) -> Result<CaseResult> {
        // An answer that others are judged against must not depend on the cases before it.
        let is_trusted = trial.is_reference && trial.reference_answers.contains_key(&case);
        let alone = || trial.judge(&mut Runner::new(self.court, self.program), case);
        runner.shares_process = shared_process && self.court.problem.kind().is_call();
        let mut result =
            if runner.shares_process && is_trusted { alone() } else { trial.judge(runner, case) }?;
        let passes =
            |result: &CaseResult| matches!(result.verdict, Verdict::AC | Verdict::Unchecked);
        if runner.shares_process && !passes(&result) && passes(&alone()?) {
            let hint = "it passes alone, so state is leaking between cases: reset static and \
                        global variables in each call";
            result.detail.get_or_insert_default().hints.insert(0, hint.to_owned());
        }
        Ok(result)
    }

    /// Makes the reference's answer, or the lack of one, known to those who wait for it.
    fn publish(&self, trial: &Trial, case: usize, result: Option<&Result<CaseResult>>) {
        if let Some(slot) = trial.reference_answers.get(&case).filter(|_| trial.is_reference) {
            let reply = result.and_then(|result| result.as_ref().ok()?.reply());
            let _ = slot.set(reply.and_then(|reply| self.court.checker.read(reply).ok()?.ok()));
        }
    }

    fn has_failed(&self, result: &Result<CaseResult>) -> bool {
        let solution = &self.court.problem.solutions[self.solution];
        self.is_listed && result.as_ref().is_ok_and(|result| !solution.admits(result.verdict))
    }
}
