//! Runs the variants side by side on the same inputs.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::slow_reference::SlowReference;
use super::{Counterexample, SolutionResult};
use crate::base::{Blob, Error, Result};
use crate::check::{Agreement, Checker, Trust};
use crate::execute::{
    self, Batch, Executor, Expected, Fault, Gate, Outcome, PreparedProblem, Purpose, Reply, Run,
    Runnable,
};
use crate::model::{Kind, Verdict};
use crate::runtime::protocol::Delivery;

/// The variants that take part. Every thread's tester shares this.
pub struct Participants<'a> {
    pub kind: &'a Kind,
    runnables: Vec<Runnable<'a>>,
    checker: &'a Checker<'a>,
    /// Whether the first is the reference.
    has_reference: bool,
    /// Present if the reference may be too slow on an input without failing.
    slow_reference: Option<SlowReference<'a>>,
    gate: Gate,
}

impl<'a> Participants<'a> {
    pub fn new(prepared: &'a PreparedProblem, jobs: usize, search_time: Option<Duration>) -> Self {
        let kind = prepared.problem.kind();
        let runnables: Vec<Runnable> = prepared.runnables().collect();
        let reference =
            runnables.first().filter(|first| prepared.problem.reference == Some(first.index));

        // A reference that is alone is what is being tested, unless it is declared slow.
        let may_be_slow = reference.is_some_and(|reference| {
            runnables.len() > 1 || reference.solution.admits(Verdict::TLE)
        });
        Self {
            kind,
            checker: &prepared.checker,
            has_reference: reference.is_some(),
            slow_reference: may_be_slow.then(|| SlowReference::new(prepared.problem, search_time)),
            runnables,
            gate: Gate::new(jobs),
        }
    }

    /// Notes that the reference was too slow on this input.
    pub fn skip_from_now_on(&self, input: &Blob) -> Result<()> {
        self.slow_reference.as_ref().map_or(Ok(()), |slow| slow.was_too_slow_on(input))
    }

    /// Whether the reference has been too slow on an input that was no larger than this one.
    pub fn should_skip(&self, input: &Blob) -> Result<bool> {
        self.slow_reference.as_ref().map_or(Ok(false), |slow| slow.would_be_too_slow_on(input))
    }
}

/// What screening some inputs found.
pub struct Screening {
    /// On how many inputs at the start all variants agree. The next one, if any, must be tested.
    pub agreed: usize,
    /// Whether that is where a process stopped answering, rather than where two answers differ.
    pub was_cut_short: bool,
}

pub enum TestOutcome {
    Agreed,
    /// The reference was too slow.
    Skipped,
    Failed(Counterexample),
}

/// One thread's executors, one for each participant.
pub struct Tester<'a> {
    participants: &'a Participants<'a>,
    executors: Vec<Box<dyn Executor + 'a>>,
    /// Whether a time-out has been confirmed by a run with nothing beside it: see [`Gate`].
    has_confirmed_time_out: AtomicBool,
}

impl<'a> Tester<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let executors = participants.runnables.iter().map(|one| one.start(Purpose::Judging));
        Self { participants, executors: executors.collect(), has_confirmed_time_out: false.into() }
    }

    /// Only functions and classes can be screened. With a checker there is no point: it is asked
    /// about every answer, which takes longer than the fresh processes do.
    pub fn can_screen(&self) -> bool {
        self.participants.kind.is_call() && self.participants.checker.program.is_none()
    }

    /// Calls each variant on all the inputs in one process. That is quick, but proves no failure: the
    /// cause may be state from an earlier call, or the short time limit that the whole batch has.
    pub fn screen(&mut self, inputs: &[Blob], delivery: Delivery) -> Result<Screening> {
        // A batch is stopped early, since a slow input is tested by itself anyway. With no buffer
        // nothing is lost by that, so it is stopped sooner still.
        let most_time = Duration::from_millis(match delivery {
            Delivery::Buffered => 200,
            Delivery::Immediate => 50,
        });

        let mut answered = inputs.len();
        let mut batches = Vec::new();
        for (runnable, executor) in self.participants.runnables.iter().zip(&mut self.executors) {
            let limits = runnable.executable.limits();
            let limits = limits.with_time(most_time.min(limits.time / 2));
            let run = || executor.run_batch(&inputs[..answered], delivery, &limits);
            let batch = self.participants.gate.in_turn(run)?;

            if batch.count() < answered {
                answered = batch.count();
            } else if batch.fault.is_some() {
                // A limit that was found exceeded only at the end could have been by any call.
                answered = 0;
            }
            batches.push(batch);
        }

        for (at, input) in inputs[..answered].iter().enumerate() {
            if !self.batches_agree(input, &batches, at)? {
                return Ok(Screening { agreed: at, was_cut_short: false });
            }
        }
        Ok(Screening { agreed: answered, was_cut_short: answered < inputs.len() })
    }

    /// Whether the variants agree on `input`, which is at position `at` of their batches.
    fn batches_agree(&self, input: &Blob, batches: &[Batch], at: usize) -> Result<bool> {
        if batches.iter().all(|batch| batch.answer(at) == batches[0].answer(at)) {
            return Ok(true);
        }

        let outputs: Vec<Blob> =
            batches.iter().map(|batch| batch.answer(at).to_vec().into()).collect();
        let outputs: Vec<&Blob> = outputs.iter().collect();
        let trust = if self.participants.has_reference { Trust::First } else { Trust::Nobody };
        Ok(self.participants.checker.agreement(input, &outputs, trust)? == Agreement::Same)
    }

    /// Runs each variant on one input in a fresh process, and judges it as `run` would.
    pub fn test(&mut self, input: &Blob) -> Result<TestOutcome> {
        let Some(first) = self.run_first(input)? else { return Ok(TestOutcome::Skipped) };
        let mut runs = vec![first];
        for at in 1..self.executors.len() {
            runs.push(self.run(at, input)?);
        }

        let candidate = self.judge(input, runs)?;
        let has_failure = candidate.results.iter().any(|result| result.verdict.is_failure());

        let unchecked =
            candidate.results.iter().filter(|result| result.verdict == Verdict::Unchecked);
        let outputs: Vec<&Blob> =
            unchecked.filter_map(|result| result.detail.output.as_ref()).collect();
        match self.participants.checker.agreement(input, &outputs, Trust::Nobody)? {
            Agreement::Same if !has_failure => Ok(TestOutcome::Agreed),
            Agreement::Same | Agreement::Different => Ok(TestOutcome::Failed(candidate)),
            Agreement::CheckerFailed(message) => Err(Error::new(message)),
        }
    }

    /// Runs the first participant. `None` if it is a reference that is too slow for this input.
    fn run_first(&mut self, input: &Blob) -> Result<Option<Run>> {
        let Participants { slow_reference, runnables, gate, .. } = self.participants;
        let Some(slow_reference) = slow_reference else { return self.run(0, input).map(Some) };
        let Some(time) = slow_reference.time_for(input)? else {
            return self.run(0, input).map(Some);
        };

        let limits = runnables[0].executable.limits();
        let limits = limits.with_time(limits.time.min(time));
        let run = gate.in_turn(|| self.executors[0].run(input, None, &limits))?;

        if matches!(run.fault().map(Fault::verdict), Some(Verdict::TLE | Verdict::MLE)) {
            return Ok(None);
        }
        Ok(Some(run))
    }

    /// Runs participant number `at` under its own limits.
    fn run(&mut self, at: usize, input: &Blob) -> Result<Run> {
        let limits = &self.participants.runnables[at].executable.limits();
        let run_once = || self.executors[at].run(input, None, limits);
        self.participants.gate.confirming_time_out(limits, &self.has_confirmed_time_out, run_once)
    }

    /// Gives each run its verdict, against the reference's answer if there is one. It is for the caller
    /// to say whether that does make a counter-example.
    fn judge(&self, input: &Blob, runs: Vec<Run>) -> Result<Counterexample> {
        let Participants { runnables, checker, has_reference, .. } = self.participants;
        let mut expected =
            if *has_reference { Expected::NoneFromReference } else { Expected::NoReference };
        let built_in = Checker::built_in(checker.manifest);
        let mut results = Vec::new();
        let mut is_repeatable = true;

        for (runnable, run) in runnables.iter().zip(runs) {
            // The checker need not be asked twice about one answer.
            let judge = if repeats_accepted_answer(&run, &results) { &built_in } else { *checker };
            let outcome = execute::decide(judge, input, run, &expected)?;
            if *has_reference && results.is_empty() {
                expected = Expected::from_reference(checker, &outcome);
            }

            let Outcome { verdict, usage, detail } = outcome;
            is_repeatable &= verdict != Verdict::TLE || usage.stopped;
            results.push(SolutionResult { index: runnable.index, verdict, detail });
        }

        let to_settle = results.iter_mut().map(|result| (&mut result.verdict, &mut result.detail));
        execute::settle_checker_failures(checker, input, to_settle)?;
        if let Some(result) = results.iter().find(|result| result.verdict == Verdict::JE) {
            return Err(Error::new(result.detail.whole_message()));
        }

        let expected = expected.answer().cloned();
        Ok(Counterexample { input: input.clone(), expected, results, is_repeatable })
    }

    /// Whether some variant is MLE even with an eighth more memory.
    pub fn exceeds_memory_clearly(&self, input: &Blob) -> Result<bool> {
        let Participants { runnables, checker, .. } = self.participants;
        for Runnable { executable, .. } in runnables {
            let mut limits = executable.limits();
            limits.memory += limits.memory / 8;

            // The warm worker would not do: its stack has no room for the extra eighth.
            let mut executor = executable.start(checker, Purpose::Judging, limits);
            let run = executor.run(input, None, &limits)?;
            if run.fault().map(Fault::verdict) == Some(Verdict::MLE) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn repeats_accepted_answer(run: &Run, earlier: &[SolutionResult]) -> bool {
    let Reply::Output(Blob::Memory(own)) = &run.reply else { return false };
    let accepted = earlier.iter().filter(|result| !result.verdict.is_failure());
    accepted.filter_map(|result| result.detail.output.as_ref()?.in_memory()).any(|it| it == **own)
}
