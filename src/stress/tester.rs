//! Runs the variants side by side on the same inputs.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::guarantees::Sign;
use super::lenient::Replies;
use super::overflow::{Finding, OverflowCheck, Witness};
use super::participants::Participants;
use super::{Counterexample, Discard, Doubt, SolutionResult};
use crate::base::{Blob, Error, Result};
use crate::check::{Agreement, Checker, Trust};
use crate::execute::{
    self, Batch, Executor, Expected, Fault, Outcome, Purpose, Reply, Run, Runnable,
    RunningValidator, Validator,
};
use crate::model::Verdict;
use crate::process::Limits;
use crate::runtime::protocol::Delivery;

/// What screening some inputs found.
pub struct Screening {
    /// How many inputs at the start are agreed on or discarded. The next one, if any, must be tested.
    pub agreed: usize,
    /// The positions of those that are discarded.
    pub discards: Vec<(usize, Discard)>,
    /// Whether that is where a process stopped answering, rather than where two answers differ.
    pub was_cut_short: bool,
}

pub enum TestOutcome {
    Agreed,
    /// The reference was too slow.
    Skipped,
    Discarded(Discard),
    Failed(Counterexample),
}

/// One thread's executors, one for each participant.
pub struct Tester<'a> {
    participants: &'a Participants<'a>,
    executors: Vec<Box<dyn Executor + 'a>>,
    pub validator: Option<RunningValidator<'a>>,
    overflow_check: OverflowCheck<'a>,
    /// Whether a time-out has been confirmed by a run with nothing beside it: see [`execute::Gate`].
    has_confirmed_time_out: AtomicBool,
    /// The CPU time of all the variants in the latest test.
    pub latest_time: Duration,
}

impl<'a> Tester<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let executors = participants.runnables.iter().map(|one| one.start(Purpose::Judging));
        Self {
            participants,
            executors: executors.collect(),
            validator: participants.validator.as_deref().map(Validator::start),
            overflow_check: OverflowCheck::new(
                &*participants.checked_builds,
                &participants.guarantees,
            ),
            has_confirmed_time_out: false.into(),
            latest_time: Duration::ZERO,
        }
    }

    /// Whether the validator, if there is one, accepts an input.
    pub fn is_legal(&mut self, input: &Blob) -> Result<bool> {
        self.validator.as_mut().map_or(Ok(true), |validator| validator.is_legal(input))
    }

    /// Only functions and classes can be screened. With a checker there is no point: it is asked
    /// about every answer, which takes longer than the fresh processes do.
    pub fn can_screen(&self) -> bool {
        self.participants.kind.is_call() && self.participants.checker.program.is_none()
    }

    /// Calls each variant on all the inputs in one process. That is quick, but proves no failure: the
    /// cause may be state from an earlier call, or the short time limit that the whole batch has.
    pub fn screen(&mut self, inputs: &[Blob], delivery: Delivery) -> Result<Screening> {
        if self.participants.guarantees.can_discard() {
            return self.screen_leniently(inputs, delivery);
        }

        let mut answered = inputs.len();
        let mut batches = Vec::new();
        for (runnable, executor) in self.participants.runnables.iter().zip(&mut self.executors) {
            let limits = batch_limits(runnable, delivery);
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
                return Ok(Screening { agreed: at, discards: Vec::new(), was_cut_short: false });
            }
        }
        Ok(Screening {
            agreed: answered,
            discards: Vec::new(),
            was_cut_short: answered < inputs.len(),
        })
    }

    /// As [`Self::screen`], where the replies can show an input to be illegal.
    fn screen_leniently(&mut self, inputs: &[Blob], delivery: Delivery) -> Result<Screening> {
        let Participants { guarantees, has_reference, .. } = self.participants;
        let first = self.replies(0, inputs, delivery)?;

        // The others are spared what the reference has ruled out.
        let by_reference =
            if *has_reference { first.discards(guarantees) } else { vec![None; first.signs.len()] };
        let kept = inputs.iter().zip(&by_reference).filter(|(_, cause)| cause.is_none());
        let mut kept: Vec<Blob> = kept.map(|(input, _)| input.clone()).collect();
        let mut others = Vec::new();
        for at in 1..self.executors.len() {
            let replies = self.replies(at, &kept, delivery)?;
            kept.truncate(replies.signs.len());
            others.push(replies);
        }

        let mut screening = Screening { agreed: 0, discards: Vec::new(), was_cut_short: true };
        let mut among_kept = 0;
        for (at, mut discard) in by_reference.into_iter().enumerate() {
            if discard.is_none() {
                if among_kept == kept.len() {
                    return Ok(screening);
                }
                let row = || {
                    let rest = others.iter().map(|other| (other, among_kept));
                    std::iter::once((&first, at)).chain(rest)
                };
                let signs: Vec<Sign> = row().map(|(one, at)| one.signs[at]).collect();
                discard = guarantees.discard(&signs);

                let replies = row().map(|(one, at)| &one.replies[at]);
                if discard.is_none() && !self.replies_agree(&inputs[at], replies)? {
                    return Ok(Screening { was_cut_short: false, ..screening });
                }
                among_kept += 1;
            }
            screening.discards.extend(discard.map(|cause| (at, cause)));
            screening.agreed += 1;
        }
        Ok(screening)
    }

    /// Those of participant number `at` to as many of the inputs as it gets through.
    fn replies(&mut self, at: usize, inputs: &[Blob], delivery: Delivery) -> Result<Replies> {
        let Participants { guarantees, runnables, gate, .. } = self.participants;
        let limits = batch_limits(&runnables[at], delivery);
        Replies::collect(guarantees, inputs, delivery, |inputs| {
            gate.in_turn(|| self.executors[at].run_batch(inputs, delivery, &limits))
        })
    }

    fn replies_agree<'r>(
        &self,
        input: &Blob,
        replies: impl Iterator<Item = &'r Reply>,
    ) -> Result<bool> {
        let output = |reply: &'r Reply| match reply {
            Reply::Output(output) => Some(output),
            _ => None,
        };
        match replies.map(output).collect::<Option<Vec<&Blob>>>() {
            Some(outputs) => self.outputs_agree(input, &outputs),
            None => Ok(false),
        }
    }

    /// Whether the variants agree on `input`, which is at position `at` of their batches.
    fn batches_agree(&self, input: &Blob, batches: &[Batch], at: usize) -> Result<bool> {
        if batches.iter().all(|batch| batch.answer(at) == batches[0].answer(at)) {
            return Ok(true);
        }

        let outputs: Vec<Blob> =
            batches.iter().map(|batch| batch.answer(at).to_vec().into()).collect();
        self.outputs_agree(input, &outputs.iter().collect::<Vec<_>>())
    }

    fn outputs_agree(&self, input: &Blob, outputs: &[&Blob]) -> Result<bool> {
        let trust = if self.participants.has_reference { Trust::First } else { Trust::Nobody };
        Ok(self.participants.checker.agreement(input, outputs, trust)? == Agreement::Same)
    }

    /// Runs each variant in a fresh process on an input that [`Self::is_legal`], and judges it as
    /// `run` would.
    pub fn test_legal(&mut self, input: &Blob) -> Result<TestOutcome> {
        let Participants { guarantees, has_reference, .. } = self.participants;
        let Some(first) = self.run_first(input)? else { return Ok(TestOutcome::Skipped) };

        let mut signs = vec![guarantees.sign_of(&first.reply)?];
        if *has_reference && let Some(cause) = guarantees.discard(&signs) {
            return Ok(TestOutcome::Discarded(cause));
        }

        let mut runs = vec![first];
        for at in 1..self.executors.len() {
            let run = self.run(at, input)?;
            signs.push(guarantees.sign_of(&run.reply)?);
            runs.push(run);
        }
        if !has_reference && let Some(cause) = guarantees.discard(&signs) {
            return Ok(TestOutcome::Discarded(cause));
        }

        self.latest_time = runs.iter().map(|run| run.usage.cpu).sum();
        let candidate = self.judge(input, runs)?;
        let has_failure = candidate.results.iter().any(|result| result.verdict.is_failure());

        let unchecked =
            candidate.results.iter().filter(|result| result.verdict == Verdict::Unchecked);
        let outputs: Vec<&Blob> =
            unchecked.filter_map(|result| result.detail.output.as_ref()).collect();
        match self.participants.checker.agreement(input, &outputs, Trust::Nobody)? {
            Agreement::Same if !has_failure => Ok(TestOutcome::Agreed),
            Agreement::Same | Agreement::Different => self.weigh(candidate, &signs),
            Agreement::CheckerFailed(message) => Err(Error::new(message)),
        }
    }

    /// Holds a failure against what the problem says of its answers.
    fn weigh(&mut self, mut found: Counterexample, signs: &[Sign]) -> Result<TestOutcome> {
        let Participants { guarantees, runnables, has_reference, gate, .. } = self.participants;

        if guarantees.bounds_answer() {
            let witnesses: Vec<Witness> = (runnables.iter().zip(signs).zip(&found.results))
                .map(|((runnable, &sign), result)| Witness {
                    runnable,
                    sign,
                    output: result.detail.output.as_ref(),
                })
                .collect();
            let weigh = || self.overflow_check.weigh(&found.input, &witnesses, *has_reference);
            match gate.in_turn(weigh)? {
                Finding::Bug => {}
                Finding::AnswerDoesNotFit => return Ok(TestOutcome::Discarded(Discard::Answer)),
                Finding::Unclear => found.doubt = Some(Doubt::AnswerMayNotFit),
            }
        }

        if guarantees.allows_several_answers() && signs.iter().all(|&sign| sign == Sign::Fits) {
            found.doubt = Some(Doubt::BothMayBeRight);
        }
        Ok(TestOutcome::Failed(found))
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
        Ok(Counterexample {
            input: input.clone(),
            expected,
            results,
            is_repeatable,
            doubt: None,
            odd_one_out: None,
        })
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

/// A batch is stopped early, since a slow input is tested by itself anyway. With no buffer nothing
/// is lost by that, so it is stopped sooner still.
fn batch_limits(runnable: &Runnable, delivery: Delivery) -> Limits {
    let most_time = Duration::from_millis(match delivery {
        Delivery::Buffered => 200,
        Delivery::Immediate => 50,
    });
    let limits = runnable.executable.limits();
    limits.with_time(most_time.min(limits.time / 2))
}

fn repeats_accepted_answer(run: &Run, earlier: &[SolutionResult]) -> bool {
    let Reply::Output(Blob::Memory(own)) = &run.reply else { return false };
    let accepted = earlier.iter().filter(|result| !result.verdict.is_failure());
    accepted.filter_map(|result| result.detail.output.as_ref()?.in_memory()).any(|it| it == **own)
}
