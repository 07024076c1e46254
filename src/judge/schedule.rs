//! The work of a run, in one fixed order: problem by problem, solution by solution, case by case.
//!
//! Each pair of a solution and a case has a *position* in that order. Results are sorted by it, and
//! `--fail-fast` cuts the order off at one.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::Plan;
use super::reference::ReferenceAnswers;
use crate::base::Result;
use crate::execute::{Gate, PreparedProblem, Purpose, Runnable, Session};
use crate::language::Profile;
use crate::model::Verdict;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub profile: Profile,
    pub fail_fast: bool,
    /// Whether each solution stops at its own first failure.
    pub lazy: bool,
    /// Whether to keep the details of cases that pass.
    pub show: bool,
    /// Whether each solution's cases share one process.
    pub shared_process: bool,
    /// Whether a reference that `-s` left out is judged on the cases that have an answer too.
    pub vets_reference: bool,
}

/// One problem's part of the run.
pub struct ProblemRun<'a> {
    pub plan: &'a Plan<'a>,
    /// An error if its checker or its interactor could not be built.
    pub prepared: Result<PreparedProblem<'a>>,
    pub reference_answers: ReferenceAnswers,
}

/// One solution's part of the run.
pub struct SolutionRun<'a> {
    /// An index into [`Schedule::problems`].
    pub problem: usize,
    pub runnable: Runnable<'a>,
    pub purpose: Purpose,
    pub is_reference: bool,
    /// False for a reference that `-s` left out, which runs only to supply answers.
    pub is_selected: bool,
    pub cases: Vec<usize>,
    /// The position of its first case.
    pub start: usize,
    /// Whether it is known to be too slow even with nothing beside it: see [`Gate`].
    pub has_confirmed_time_out: AtomicBool,
    /// Under `--lazy`, the position of its first failure so far. It only ever moves down.
    last_position: AtomicUsize,
}

pub struct Schedule<'a> {
    pub session: &'a Session<'a>,
    pub options: Options,
    pub problems: &'a [ProblemRun<'a>],
    pub solutions: Vec<SolutionRun<'a>>,
    /// How many positions there are.
    pub length: usize,
    pub gate: Gate,
    /// The position from which on nothing is to be run or reported. It only ever moves down.
    cut_off: AtomicUsize,
}

impl<'a> ProblemRun<'a> {
    pub fn prepare_all(session: &'a Session, plans: &'a [Plan], profile: Profile) -> Vec<Self> {
        let wanted: Vec<_> =
            plans.iter().map(|plan| (plan.problem, solutions_to_run(plan))).collect();
        let prepared = session.prepare_all(&wanted, profile);
        plans.iter().zip(prepared).map(|(plan, prepared)| Self::new(plan, prepared)).collect()
    }

    fn new(plan: &'a Plan, prepared: Result<PreparedProblem<'a>>) -> Self {
        let reference = prepared.as_ref().ok().zip(plan.problem.reference);
        let reference_answers = match reference.and_then(|(prepared, at)| prepared.runnable(at)) {
            Some(_) => ReferenceAnswers::for_cases(plan.unanswered()),
            None => ReferenceAnswers::default(),
        };
        Self { plan, prepared, reference_answers }
    }

    /// Whether a selected solution failed to build, and was not declared to.
    fn has_failed_build(&self) -> bool {
        let mut builds = self.prepared.iter().flat_map(|prepared| &prepared.builds);
        builds.any(|(index, built)| {
            built.is_err()
                && self.plan.solutions.contains(index)
                && !self.plan.problem.solutions[*index].admits(Verdict::CE)
        })
    }
}

/// The selected solutions, and the reference if a case needs its answer. That goes first, so that a
/// thread only ever waits for an answer that another is already working on.
fn solutions_to_run(plan: &Plan) -> Vec<usize> {
    let mut solutions = plan.solutions.clone();
    if let Some(reference) = plan.problem.reference
        && plan.unanswered().next().is_some()
    {
        solutions.retain(|&solution| solution != reference);
        solutions.insert(0, reference);
    }
    solutions
}

impl<'a> Schedule<'a> {
    pub fn new(session: &'a Session, problems: &'a [ProblemRun], options: Options) -> Self {
        let mut schedule = Self {
            session,
            options,
            problems,
            solutions: Vec::new(),
            length: 0,
            gate: Gate::new(session.jobs),
            cut_off: usize::MAX.into(),
        };

        for (at, problem) in problems.iter().enumerate() {
            if options.fail_fast && problem.has_failed_build() {
                schedule.cut_off_at(schedule.length);
            }
            for runnable in problem.prepared.iter().flat_map(PreparedProblem::runnables) {
                schedule.add(at, runnable);
            }
        }
        schedule
    }

    fn add(&mut self, problem: usize, runnable: Runnable<'a>) {
        let ProblemRun { plan, reference_answers, .. } = &self.problems[problem];
        let is_selected = plan.solutions.contains(&runnable.index);
        let mut cases = plan.cases.clone();
        let runs_all = is_selected || self.options.vets_reference;
        cases.retain(|&case| runs_all || reference_answers.is_needed_for(case));

        let shares_process = self.options.shared_process && plan.problem.kind().is_call();
        let start = self.length;
        self.length += cases.len();
        self.solutions.push(SolutionRun {
            problem,
            runnable,
            purpose: if shares_process { Purpose::JudgingInOneProcess } else { Purpose::Judging },
            is_reference: plan.problem.reference == Some(runnable.index),
            is_selected,
            cases,
            start,
            has_confirmed_time_out: runnable.solution.admits(Verdict::TLE).into(),
            last_position: usize::MAX.into(),
        });
    }

    pub fn cut_off_at(&self, position: usize) {
        self.cut_off.fetch_min(position, SeqCst);
    }

    /// Ends the run, and lets go every thread that is waiting for the reference.
    pub fn abandon(&self) {
        self.cut_off_at(0);
        for problem in self.problems {
            problem.reference_answers.fill_all_with_none();
        }
    }

    pub fn is_cut_off(&self, position: usize) -> bool {
        position >= self.cut_off.load(SeqCst)
    }

    /// Whether its solution has stopped before this position.
    pub fn is_past_failure(&self, position: usize) -> bool {
        let after = self.solutions.partition_point(|solution| solution.start <= position);
        position > self.solutions[after - 1].last_position.load(SeqCst)
    }
}

impl SolutionRun<'_> {
    pub fn stop_after(&self, position: usize) {
        self.last_position.fetch_min(position, SeqCst);
    }

    /// Whether this verdict of the solution's fails the run.
    pub fn fails_with(&self, verdict: Verdict) -> bool {
        self.is_selected && !self.runnable.solution.admits(verdict)
    }
}
