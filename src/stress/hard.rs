//! The hard inputs: the known traps, and each variant's slowest.
//!
//! One thing runs at a time, since what runs beside a program inflates its time.

use std::time::{Duration, Instant};

use super::examiner::{Examined, Examiner, Failure};
use super::results::{Origin, SlowestInput, StressReport};
use super::source::ConstrainedInputs;
use crate::base::{Blob, Error, Result};
use crate::execute::{Executor, Fault, Progress, Purpose, Runnable, Session};
use crate::generate::{Reading, Timer};
use crate::model::{InputCodec, Value, Verdict};

/// The first so many of the largest inputs are tried however late it is.
const LEAST_EXTREMES: usize = 2;

/// Compares the variants on the traps, as far as `time` reaches.
pub fn try_traps<'a>(
    examiner: &mut Examiner<'a>,
    ConstrainedInputs { space, codec, seed, .. }: &ConstrainedInputs,
    time: Duration,
) -> Result<Option<Failure<'a>>> {
    let deadline = Instant::now() + time;
    let in_time = |_: &Vec<Value>| Instant::now() < deadline;
    let extremes = space.extremes(*seed).enumerate();
    let extremes = extremes.take_while(|(at, values)| *at < LEAST_EXTREMES || in_time(values));

    let traps = (space.hash_traps(*seed).take_while(in_time))
        .chain(extremes.map(|(_, values)| values))
        .chain(space.one_of_each_pattern(*seed).take_while(in_time));
    for values in traps {
        let input = codec.encode(&values);
        if examiner.is_legal(&input)?
            && let Examined::Failed(failure) = examiner.test(&input, Origin::Trap)?
        {
            return Ok(Some(*failure));
        }
    }
    Ok(None)
}

/// Searches for the slowest input of each variant in turn, and adds it to the report.
///
/// Under `--worst` that is every variant. Otherwise it ends at the first time-out, and leaves out a
/// reference that is allowed to be slow.
pub fn time_each<'a>(
    session: &Session,
    examiner: &mut Examiner<'a>,
    inputs: &ConstrainedInputs,
    time: Duration,
    report: &mut StressReport,
) -> Result<Option<Failure<'a>>> {
    let participants = examiner.participants();
    let slow_references = usize::from(participants.slow_reference.is_some());
    let first = if report.is_worst { 0 } else { slow_references };
    let count = participants.runnables.len() - first;
    (session.progress)(Progress::Stage("timing", count as u64));

    let mut failure = None;
    for (at, &runnable) in participants.runnables.iter().enumerate().skip(first) {
        let mut timer = VariantTimer {
            runnable,
            executor: runnable.start(Purpose::Judging),
            examiner,
            codec: inputs.codec,
            only_times: at < slow_references || failure.is_some(),
            ends_at_any_failure: !report.is_worst,
            began: Instant::now(),
            budget: time / count as u32,
            runs: 0,
            verdict: None,
            failure: None,
            error: None,
        };
        let slowest = inputs.space.slowest(inputs.seed, &mut timer);
        let VariantTimer { runs, only_times, verdict, failure: mut own, error, .. } = timer;
        if let Some(error) = error {
            // Ctrl-C does not undo a failure that has been found.
            let found = failure.or(own).filter(|_| error.is_cancelled());
            return found.map(Some).ok_or(error);
        }
        report.timed += runs;
        (session.progress)(Progress::Steps(1));

        if let Some(slowest) = slowest {
            if own.is_none() && !only_times {
                let input = inputs.codec.encode(&slowest.input);
                if let Examined::Failed(found) = examiner.test(&input, Origin::Timing)? {
                    own = Some(*found);
                }
            }
            report.slowest.push(SlowestInput {
                index: runnable.index,
                time: slowest.time,
                limit: runnable.executable.limits().time,
                failure: verdict.filter(|_| slowest.has_failed),
                description: slowest.description,
            });
        }

        failure = failure.or(own);
        if failure.is_some() && !report.is_worst {
            break;
        }
    }
    Ok(failure)
}

struct VariantTimer<'a, 'e> {
    runnable: Runnable<'a>,
    executor: Box<dyn Executor + 'a>,
    examiner: &'e mut Examiner<'a>,
    codec: &'e dyn InputCodec,
    /// Whether its faults are no counter-examples: it may be slow, or one has been found already.
    only_times: bool,
    ends_at_any_failure: bool,
    began: Instant,
    budget: Duration,
    runs: u64,
    /// That of its latest run, if it had a fault.
    verdict: Option<Verdict>,
    failure: Option<Failure<'a>>,
    error: Option<Error>,
}

impl VariantTimer<'_, '_> {
    fn run(&mut self, input: &Blob, patience: Option<Duration>) -> Result<Reading> {
        if !self.examiner.is_legal(input)? {
            return Ok(Reading::Void);
        }

        let own = self.runnable.executable.limits();
        let patience = patience.filter(|&patience| patience < own.time);
        let run = self.executor.run(input, None, &patience.map_or(own, |it| own.with_time(it)))?;
        self.runs += 1;

        let guarantees = &self.examiner.participants().guarantees;
        let is_illegal = guarantees.discard(&[guarantees.sign_of(&run.reply)?]).is_some();
        if is_illegal && run.fault().is_none() {
            return Ok(Reading::Void);
        }

        let time = run.usage.cpu;
        self.verdict = run.fault().map(Fault::verdict);
        match self.verdict {
            None => Ok(Reading::Took(time)),
            Some(Verdict::TLE) if patience.is_some() => Ok(Reading::OutOfPatience),
            Some(verdict @ (Verdict::TLE | Verdict::MLE)) if self.only_times => {
                Ok(Reading::Fails(if verdict == Verdict::TLE { time.max(own.time) } else { time }))
            }
            Some(_) if self.only_times => Ok(Reading::Void),
            Some(_) => self.confirm(input, time),
        }
    }

    /// A fault counts only if a test of all the variants shows it again.
    fn confirm(&mut self, input: &Blob, time: Duration) -> Result<Reading> {
        let failure = match self.examiner.test(input, Origin::Timing)? {
            Examined::Failed(failure) => failure,
            // It is on the edge of the limit.
            Examined::Agreed(_) if self.verdict == Some(Verdict::TLE) => {
                return Ok(Reading::Took(time.min(self.runnable.executable.limits().time)));
            }
            Examined::Agreed(_) | Examined::LeftOut => return Ok(Reading::Void),
        };

        let own = failure.found.results.iter().find(|one| one.index == self.runnable.index);
        let has_failed = own.map(|own| own.verdict) == self.verdict;
        self.failure = Some(*failure);
        self.only_times = true;

        Ok(match has_failed {
            true => Reading::Fails(time),
            false if self.ends_at_any_failure => Reading::Stop,
            false => Reading::Void,
        })
    }
}

impl Timer for VariantTimer<'_, '_> {
    fn time(&mut self, input: &[Value], patience: Option<Duration>) -> Reading {
        self.run(&self.codec.encode(input), patience).unwrap_or_else(|error| {
            self.error = Some(error);
            Reading::Stop
        })
    }

    fn progress(&self) -> f64 {
        self.began.elapsed().div_duration_f64(self.budget)
    }
}
