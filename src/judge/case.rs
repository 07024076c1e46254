//! One solution on one case, from its input to its result.

use super::CaseResult;
use super::reference::ReferenceAnswers;
use super::schedule::{Schedule, SolutionRun};
use crate::base::{Context, Result};
use crate::check::Location;
use crate::execute::{self, Executor, Expected, Outcome, Purpose};
use crate::model::{Answer, Kind, Verdict};
use crate::workspace::Problem;

/// A larger answer waits on disk for the report.
const LARGEST_HELD: u64 = 64 << 10;
const LEAK_HINT: &str = "it passes alone, so state is leaking between cases: reset static and \
                         global variables in each call";

/// Judges one solution's cases, on one thread.
pub struct CaseJudge<'a> {
    schedule: &'a Schedule<'a>,
    solution: &'a SolutionRun<'a>,
    problem: &'a Problem,
    reference_answers: &'a ReferenceAnswers,
    purpose: Purpose,
    executor: Box<dyn Executor + 'a>,
}

impl<'a> CaseJudge<'a> {
    pub fn new(schedule: &'a Schedule<'a>, solution: &'a SolutionRun<'a>) -> Self {
        Self::with_purpose(schedule, solution, solution.purpose)
    }

    fn with_purpose(
        schedule: &'a Schedule<'a>,
        solution: &'a SolutionRun<'a>,
        purpose: Purpose,
    ) -> Self {
        let run = &schedule.problems[solution.problem];
        Self {
            schedule,
            solution,
            problem: run.plan.problem,
            reference_answers: &run.reference_answers,
            purpose,
            executor: solution.runnable.start(purpose),
        }
    }

    pub fn judge(&mut self, case: usize) -> Result<CaseResult> {
        let outcome = match self.purpose {
            Purpose::JudgingInOneProcess => self.outcome_in_shared_process(case),
            _ => self.outcome(case),
        };

        self.supply_answer(case, outcome.as_ref().ok());
        self.result_to_keep(case, outcome?)
    }

    pub fn skip(&self, case: usize) {
        self.supply_answer(case, None);
    }

    /// Whether other solutions are judged against this one's answer to the case.
    pub fn is_trusted_on(&self, case: usize) -> bool {
        self.solution.is_reference && self.reference_answers.is_needed_for(case)
    }

    fn supply_answer(&self, case: usize, outcome: Option<&Outcome>) {
        if self.is_trusted_on(case) {
            let expected = match outcome {
                Some(outcome) => Expected::from_reference(self.solution.runnable.checker, outcome),
                None => Expected::NoneFromReference,
            };
            self.reference_answers.fill(case, expected);
        }
    }

    fn outcome(&mut self, case: usize) -> Result<Outcome> {
        let input = self.schedule.session.load(&self.problem.cases[case].input)?;

        // Only an interactor needs the expected answer before the run. Any other solution can run
        // while the reference is still at work on the same case.
        let is_interactive = *self.problem.kind() == Kind::Interactive;
        let early = if is_interactive { Some(self.expected(case)?) } else { None };
        let for_interactor = match &early {
            Some(Expected::Answer(Answer::Text(text))) => Some(text),
            _ => None,
        };

        let gate = &self.schedule.gate;
        let limits = &self.solution.runnable.executable.limits();
        let run_once = || self.executor.run(&input, for_interactor, limits);
        let run = match self.purpose {
            // A second run would find other state in the process than the first did.
            Purpose::JudgingInOneProcess => gate.in_turn(run_once)?,
            _ => {
                gate.confirming_time_out(limits, &self.solution.has_confirmed_time_out, run_once)?
            }
        };

        let expected = early.map_or_else(|| self.expected(case), Ok)?;
        execute::decide(self.solution.runnable.checker, &input, run, &expected)
    }

    fn outcome_in_shared_process(&mut self, case: usize) -> Result<Outcome> {
        let (schedule, solution) = (self.schedule, self.solution);
        let alone = || Self::with_purpose(schedule, solution, Purpose::Judging).outcome(case);

        // An answer that others are judged against must not depend on the cases before it.
        if self.is_trusted_on(case) {
            return alone();
        }

        let mut outcome = self.outcome(case)?;
        if outcome.verdict.is_failure() && !alone()?.verdict.is_failure() {
            outcome.detail.hints.insert(0, LEAK_HINT.to_owned());
        }
        Ok(outcome)
    }

    /// The case's own answer, or else the reference's, which may have to be waited for.
    fn expected(&self, case: usize) -> Result<Expected> {
        Ok(match self.problem.cases[case].answer() {
            Some(Answer::Text(text)) => {
                Expected::Answer(Answer::Text(self.schedule.session.load(&text)?))
            }
            Some(answer) => Expected::Answer(answer),
            None if self.is_trusted_on(case) => Expected::NoneFromReference,
            None => self.reference_answers.wait_for(case).cloned().unwrap_or(Expected::NoReference),
        })
    }

    /// Drops what no report will need, since a run holds the results of a whole problem at once.
    fn result_to_keep(&self, case: usize, outcome: Outcome) -> Result<CaseResult> {
        let Outcome { verdict, usage, mut detail } = outcome;
        let has_unchecked_file =
            *self.problem.kind() == Kind::Interactive && detail.output.is_some();
        if verdict == Verdict::AC && !self.schedule.options.show && !has_unchecked_file {
            return Ok(CaseResult { case, verdict, usage, detail: None });
        }

        detail.unfinished_output.take_if(|_| !self.schedule.options.show);
        if let Some(output) = &mut detail.output
            && output.size() > LARGEST_HELD
        {
            *output = output.on_disk(self.schedule.session.scratch).context("store an answer")?;
            // This holds the whole decoded answer. It is found again if the case is shown.
            detail.difference.take_if(|difference| matches!(difference, Location::Value { .. }));
        }
        Ok(CaseResult { case, verdict, usage, detail: Some(Box::new(detail)) })
    }
}
