//! Runs some inputs in checked builds, which stop at an overflow or a bad index.
//!
//! The site's build wraps, and some right solutions count on that. So a fault that only a checked build
//! has is a counter-example only if no other variant can vouch for the answer.

use std::time::{Duration, Instant};

use super::examiner::{Examined, Examiner, Failure};
use super::participants::Participants;
use super::results::{HarmlessFault, Origin, StressReport};
use super::source::InputSource;
use crate::base::{Blob, Result, parallel};
use crate::execute::{Executor, Fault, Progress, Purpose, Run, Runnable, Session};
use crate::language::{FailedRun, Language};
use crate::model::Verdict;

/// So many random inputs come before the largest ones, and take up to half of the time. A slow
/// reference can vouch only on small ones.
const FIRST_RANDOM: u64 = 64;
/// Every so-manyth random input is taken, so that the sizes grow sooner.
const STRIDE: u64 = 5;
/// A domain that has been covered whole needs no more than so many.
const MOST_OF_COVERED: u64 = 64;
/// The first so many of the largest inputs are tried however late it is.
const LEAST_EXTREMES: usize = 2;
/// A run is stopped after this long. Time is for the plain build to be judged on.
const LONGEST_RUN: Duration = Duration::from_secs(1);

/// Whether a variant's checked build differs from its plain one: only then can it explain anything.
pub fn has_checked_build(runnable: &Runnable) -> bool {
    let wrong = FailedRun { path: &runnable.solution.path, verdict: Verdict::WA, said: "" };
    runnable.executable.language().is_some_and(|it| it.checked_build_may_explain(&wrong))
}

/// The same variants, each in its checked build if it has one that builds.
pub fn build<'a>(session: &Session, plain: &'a Participants<'a>) -> Participants<'a> {
    (session.progress)(Progress::Stage("building with checks", plain.runnables.len() as u64));
    let runnables = parallel::map(session.jobs, &plain.runnables, |runnable| {
        let checked = has_checked_build(runnable).then(|| plain.checked_builds.get(runnable.index));
        (session.progress)(Progress::Steps(1));
        Runnable { executable: checked.flatten().unwrap_or(runnable.executable), ..*runnable }
    });
    plain.only(runnables)
}

pub struct CheckedRuns<'a> {
    plain: Examiner<'a>,
    checked: Examiner<'a>,
    executors: Vec<(Runnable<'a>, Box<dyn Executor + 'a>)>,
    inputs: u64,
    harmless: Vec<HarmlessFault>,
}

impl<'a> CheckedRuns<'a> {
    pub fn new(plain: Examiner<'a>, checked: Examiner<'a>) -> Self {
        let runnables = checked.participants().runnables.iter().copied();
        let start = |runnable: Runnable<'a>| (runnable, runnable.start(Purpose::Judging));
        let executors = runnables.filter(has_checked_build).map(start).collect();
        Self { plain, checked, executors, inputs: 0, harmless: Vec::new() }
    }

    pub fn search(
        mut self,
        source: &InputSource,
        time: Duration,
        report: &mut StressReport,
    ) -> Result<Option<Failure<'a>>> {
        let most = if source.is_enumerated_whole() { MOST_OF_COVERED } else { u64::MAX / STRIDE };
        let failure = self.try_inputs(source, time, most);

        report.checked = self.inputs;
        report.harmless = self.harmless;
        failure
    }

    fn try_inputs(
        &mut self,
        source: &InputSource,
        time: Duration,
        most: u64,
    ) -> Result<Option<Failure<'a>>> {
        let began = Instant::now();
        let random = |numbers: std::ops::Range<u64>, until: Duration| {
            let in_time = numbers.take_while(move |_| began.elapsed() < until);
            in_time.filter_map(|number| source.random(STRIDE * number).transpose())
        };
        let extremes = source.extremes().enumerate();
        let extremes =
            extremes.take_while(|(at, _)| *at < LEAST_EXTREMES || began.elapsed() < time);

        let inputs = random(0..FIRST_RANDOM, time / 2)
            .chain(extremes.map(|(_, input)| Ok(input)))
            .chain(random(FIRST_RANDOM..most, time));
        for input in inputs {
            if let Some(failure) = self.try_input(&input?)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn try_input(&mut self, input: &Blob) -> Result<Option<Failure<'a>>> {
        if !self.plain.is_legal(input)? {
            return Ok(None);
        }
        let Replies { clean, faults } = self.run_each(input)?;
        self.inputs += 1;

        let is_known = |fault: &HarmlessFault| self.harmless.iter().any(|it| it.is_like(fault));
        let faults: Vec<HarmlessFault> = faults.into_iter().filter(|it| !is_known(it)).collect();
        if faults.is_empty() {
            return Ok(None);
        }

        let agreeing = match self.plain.test(input, Origin::Trap)? {
            Examined::Agreed(agreeing) => agreeing,
            Examined::LeftOut => return Ok(None),
            Examined::Failed(failure) => return Ok(Some(*failure)),
        };
        let can_vouch = |runnable: &Runnable| {
            let language = runnable.executable.language();
            clean.contains(&runnable.index)
                || language.is_some_and(Language::has_unbounded_integers)
        };
        if agreeing.runnables.iter().any(can_vouch) {
            self.harmless.extend(faults);
            return Ok(None);
        }

        // The test sets aside an overflow of an answer that is said to fit, and a crash under a `?` line.
        Ok(match self.checked.test(input, Origin::CheckedBuild)? {
            Examined::Failed(failure) if !failure.found.is_time_out() => Some(*failure),
            _ => None,
        })
    }

    fn run_each(&mut self, input: &Blob) -> Result<Replies> {
        let participants = self.plain.participants();
        let is_too_large = participants.should_skip(input)?;

        let mut replies = Replies::default();
        for (runnable, executor) in &mut self.executors {
            if is_too_large && participants.problem.reference == Some(runnable.index) {
                continue;
            }

            let limits = runnable.executable.limits();
            let run = executor.run(input, None, &limits.with_time(limits.time.min(LONGEST_RUN)))?;
            match run.fault() {
                None => replies.clean.push(runnable.index),
                Some(fault) => replies.faults.extend(explain(runnable, fault, &run)),
            }
        }
        Ok(replies)
    }
}

/// What the checked builds made of one input.
#[derive(Default)]
struct Replies {
    /// The indices of the solutions that answered.
    clean: Vec<usize>,
    /// These are harmless only once another variant has vouched for the answer.
    faults: Vec<HarmlessFault>,
}

/// `None` for what the checks themselves may have caused: they take time, memory and stack.
fn explain(runnable: &Runnable, fault: &Fault, run: &Run) -> Option<HarmlessFault> {
    let said = &format!(
        "{}
{}",
        fault.message(),
        run.prints
    );
    if fault.verdict() != Verdict::RE || said.contains("stack-overflow") {
        return None;
    }

    let failure = FailedRun { path: &runnable.solution.path, verdict: Verdict::WA, said };
    let explanation = runnable.executable.language()?.explain_checked_crash(&failure, said)?;
    Some(HarmlessFault { index: runnable.index, explanation })
}
