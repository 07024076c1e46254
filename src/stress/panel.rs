//! The variants side by side on the same inputs.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::base::parallel::lock;
use crate::base::{Blob, Context, Error, Result};
use crate::check::Ruling;
use crate::judge::{Attempt, Court, Detail, Floor, Frame, Runner, frames};
use crate::model::{Answer, InputCodec, Kind, Value, Verdict};
use crate::runtime::protocol::{Delivery, Task};
use crate::workspace::{Problem, Solution};

/// What every thread's panel shares.
pub struct Bench<'a> {
    court: &'a Court<'a>,
    floor: Floor,
    /// Whether the first variant is the reference.
    has_reference: bool,
    /// How long the reference gets on a large input, if it may be too slow without failing.
    patience: Option<Duration>,
    /// The weights on which it has been.
    too_heavy: Mutex<Vec<Weight>>,
}

impl<'a> Bench<'a> {
    pub fn new(court: &'a Court<'a>, budget: Option<Duration>) -> Self {
        let (problem, built): (_, Vec<_>) =
            (court.problem, court.programs.iter().filter(|(_, built)| built.is_ok()).collect());
        let has_reference =
            built.first().is_some_and(|(first, _)| problem.reference == Some(*first));
        let is_excused = has_reference
            && (built.len() > 1 || problem.solutions[built[0].0].admits(Verdict::TLE));
        let patience = is_excused.then(|| {
            budget.map_or(Duration::MAX, |budget| budget / 20).max(Duration::from_millis(200))
        });
        Self {
            court,
            floor: Floor::default(),
            has_reference,
            patience,
            too_heavy: Mutex::default(),
        }
    }

    /// Whether the reference has been too slow on an input no heavier than this one.
    pub fn is_too_heavy(&self, input: &Blob) -> bool {
        let known = lock(&self.too_heavy).clone();
        known.iter().any(|light| input.size() >= light.bytes) && {
            let weight = self.weigh(input);
            known.iter().any(|light| weight.bytes >= light.bytes && weight.bits >= light.bits)
        }
    }

    /// The items in an input; its bytes, for a stdin/stdout problem.
    pub fn count_items(&self, input: &Blob) -> u64 {
        fn items(value: &Value) -> u64 {
            match value {
                Value::Str(text) => text.chars().count() as u64,
                _ => value
                    .items()
                    .iter()
                    .filter(|item| **item != Value::Null)
                    .map(|item| items(item).max(1))
                    .sum(),
            }
        }
        match self.court.problem.kind() {
            Kind::Call(signature) => signature.decode(input).iter().flatten().map(items).sum(),
            _ => input.size(),
        }
    }

    fn weigh(&self, input: &Blob) -> Weight {
        fn bits(value: &Value) -> u32 {
            let own = if let Value::Int(number) = value {
                128 - number.unsigned_abs().leading_zeros()
            } else {
                0
            };
            value.items().iter().map(bits).fold(own, u32::max)
        }
        let bits = match self.court.problem.kind() {
            // In a long input it is the length that takes the time.
            _ if input.size() > 256 => 0,
            Kind::Call(signature) => {
                signature.decode(input).iter().flatten().map(bits).max().unwrap_or(0)
            }
            _ => input
                .read()
                .unwrap_or_default()
                .split(|byte| !byte.is_ascii_digit())
                .map(|digits| digits.len() as u32 * 10 / 3)
                .max()
                .unwrap_or(0),
        };
        Weight { bytes: input.size(), bits }
    }
}

/// The two things that make a brute force slow: the size of an input, and of its largest number.
#[derive(Clone, Copy)]
struct Weight {
    bytes: u64,
    bits: u32,
}

/// What one variant did.
pub struct Testimony<'a> {
    pub index: usize,
    pub solution: &'a Solution,
    /// `WA` only against the reference; variants that merely differ are `Unchecked`.
    pub verdict: Verdict,
    pub detail: Detail,
}

pub struct Finding<'a> {
    pub input: Blob,
    /// The reference's answer.
    pub expected: Option<Answer>,
    pub testimonies: Vec<Testimony<'a>>,
}

pub struct Failure {
    pub input: Blob,
    expected: Option<Answer>,
    /// For each variant, in the panel's order.
    results: Vec<(usize, Verdict, Detail)>,
    /// Whether a time-out in it is far enough past the limit to be repeated.
    pub is_clear: bool,
}

impl Failure {
    /// The first variant to fail, and how; `None` if they only differ.
    pub fn kind(&self) -> Option<(usize, Verdict)> {
        self.results
            .iter()
            .map(|&(at, verdict, _)| (at, verdict))
            .find(|(_, verdict)| !matches!(verdict, Verdict::AC | Verdict::Unchecked))
    }

    pub fn shows(&self, kind: Option<(usize, Verdict)>) -> bool {
        kind.map_or(self.kind().is_none(), |kind| {
            self.results.iter().any(|&(at, verdict, _)| (at, verdict) == kind)
        })
    }

    pub fn into_finding(self, problem: &Problem) -> Finding<'_> {
        let testimony = |(index, verdict, detail)| Testimony {
            index,
            solution: &problem.solutions[index],
            verdict,
            detail,
        };
        Finding {
            input: self.input,
            expected: self.expected,
            testimonies: self.results.into_iter().map(testimony).collect(),
        }
    }
}

pub enum Outcome {
    Agreed,
    /// The reference was too slow.
    Skipped,
    Failed(Failure),
}

pub struct Panel<'a> {
    bench: &'a Bench<'a>,
    runners: Vec<(usize, Runner<'a>)>,
    /// Set to take a time-out at its word, without running it again alone.
    pub trusts_time_outs: AtomicBool,
}

impl<'a> Panel<'a> {
    pub fn new(bench: &'a Bench<'a>) -> Self {
        let programs =
            bench.court.programs.iter().filter_map(|(at, built)| Some((*at, built.as_ref().ok()?)));
        Self {
            bench,
            runners: programs
                .map(|(at, program)| (at, Runner::new(bench.court, program)))
                .collect(),
            trusts_time_outs: false.into(),
        }
    }

    pub fn can_screen(&self) -> bool {
        self.bench.court.problem.kind().is_call()
    }

    /// Calls each variant on all the inputs in one process, and says on how many at the start all
    /// agree, and whether a process ended early. That is quick, but the input after those must be
    /// [tried](Self::try_input) on its own. If `careful`, it is the very one that ended a process.
    pub fn screen(&mut self, inputs: &[Blob], careful: bool) -> Result<(usize, bool)> {
        let mut bytes = inputs;
        let (mut outputs, mut was_cut) = (Vec::new(), false);
        for (_, runner) in &mut self.runners {
            let limits = runner.limits.with_time(
                (runner.limits.time / 2).min(Duration::from_millis(if careful { 50 } else { 200 })),
            );
            let task = Task::Answer(if careful { Delivery::Immediate } else { Delivery::Buffered });
            let finished =
                self.bench.floor.beside_others(|| runner.call(task, bytes, &[], &limits))?;
            let mut answered = frames(&finished.output.read().context("read a reply")?)
                .take_while(|frame| matches!(frame, Frame::Answer(_)))
                .count();
            // A limit that was found passed only at the end could have been passed by any of them.
            answered =
                if answered >= bytes.len() && !finished.ending.is_success() { 0 } else { answered };
            was_cut |= answered < bytes.len();
            bytes = &bytes[..answered.min(bytes.len())];
            outputs.push(finished);
        }
        let outputs = outputs.iter().map(|finished| finished.output.read().context("read a reply"));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let mut answers: Vec<_> = outputs.iter().map(|output| frames(output)).collect();
        for (at, input) in inputs[..bytes.len()].iter().enumerate() {
            let mut replies = answers.iter_mut().filter_map(|frames| {
                if let Frame::Answer(reply) = frames.next()? { Some(reply) } else { None }
            });
            let first = replies.next().unwrap_or_default();
            for reply in replies.filter(|reply| *reply != first) {
                if !matches!(
                    self.compare(input, &first.to_vec().into(), &reply.to_vec().into())?,
                    Ruling::Right
                ) {
                    return Ok((at, false));
                }
            }
        }
        Ok((bytes.len(), was_cut))
    }

    fn compare(&self, input: &Blob, first: &Blob, other: &Blob) -> Result<Ruling> {
        let checker = &self.bench.court.checker;
        match checker.read(first)? {
            Ok(expected) if self.bench.has_reference => checker.check(input, &expected, other),
            _ => checker.agree(input, first, other),
        }
    }

    /// Runs each variant on one input in a fresh process, as `run` would.
    pub fn try_input(&mut self, input: &Blob) -> Result<Outcome> {
        let (bench, mut attempts) = (self.bench, Vec::<Attempt>::new());
        for (_, runner) in &mut self.runners {
            let weight = bench
                .patience
                .filter(|_| attempts.is_empty())
                .map(|patience| (patience, bench.weigh(input)));
            // No honest brute force is slow on the tiniest inputs, so there it is held to the limit.
            let Some((patience, weight)) =
                weight.filter(|(_, weight)| weight.bytes > 24 || weight.bits > 3)
            else {
                attempts.push(bench.floor.run(runner, input, None, &self.trusts_time_outs)?);
                continue;
            };
            let limits = runner.limits;
            runner.limits = limits.with_time(limits.time.min(patience));
            let attempt = bench.floor.beside_others(|| runner.run(input, None));
            runner.limits = limits;
            attempts.push(attempt?);
            if matches!(attempts[0].verdict(), Some(Verdict::TLE | Verdict::MLE)) {
                lock(&bench.too_heavy).push(weight);
                return Ok(Outcome::Skipped);
            }
        }
        self.weigh_up(input, attempts)
    }

    /// Whether some variant is MLE even with an eighth more memory.
    pub fn exceeds_with_more_memory(&self, input: &Blob) -> Result<bool> {
        for program in self.bench.court.programs.iter().filter_map(|(_, built)| built.as_ref().ok())
        {
            let mut runner = Runner::new(self.bench.court, program);
            runner.limits.memory += runner.limits.memory / 8;
            if runner.run(input, None)?.verdict() == Some(Verdict::MLE) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn weigh_up(&self, input: &Blob, attempts: Vec<Attempt>) -> Result<Outcome> {
        let checker = &self.bench.court.checker;
        let is_interactive = checker.interactor.is_some();
        let is_clear = attempts
            .iter()
            .all(|attempt| attempt.verdict() != Some(Verdict::TLE) || attempt.usage.stopped);
        let mut failure =
            Failure { input: input.clone(), expected: None, results: Vec::new(), is_clear };
        let (mut first, mut differ) = (None::<Blob>, false);
        for ((solution, _), Attempt { reply, prints, transcript, .. }) in
            self.runners.iter().zip(attempts)
        {
            let mut detail = Detail {
                prints,
                transcript,
                expected: failure.expected.clone(),
                ..Detail::default()
            };
            let verdict = match (reply, &first) {
                (Err(fault), _) => detail.blame(fault),
                (Ok(reply), _)
                    if is_interactive && (reply.size() == 0 || !self.bench.has_reference) =>
                {
                    Verdict::AC
                }
                (Ok(reply), _) if failure.expected.is_some() => {
                    let ruling = self.compare(
                        input,
                        first.as_ref().unwrap_or(&reply),
                        detail.reply.insert(reply.clone()),
                    )?;
                    detail.record(ruling)
                }
                (Ok(reply), Some(first)) => {
                    match checker.agree(input, first, detail.reply.insert(reply))? {
                        ruling @ Ruling::Broken(_) => detail.record(ruling),
                        ruling => {
                            differ |= matches!(ruling, Ruling::Wrong(_));
                            Verdict::Unchecked
                        }
                    }
                }
                (Ok(reply), None) => match checker.read(&reply)? {
                    Ok(answer) => {
                        failure.expected = (self.bench.has_reference && failure.results.is_empty())
                            .then_some(answer);
                        (first, detail.reply) = (Some(reply.clone()), Some(reply));
                        Verdict::Unchecked
                    }
                    Err(reason) => detail.blame(crate::judge::Fault::new(Verdict::WA, reason)),
                },
            };
            if verdict == Verdict::JE {
                return Err(Error::new(detail.message));
            }
            failure.results.push((*solution, verdict, detail));
        }
        Ok(if differ || failure.kind().is_some() {
            Outcome::Failed(failure)
        } else {
            Outcome::Agreed
        })
    }
}
