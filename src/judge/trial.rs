//! One solution on one case, from its input to its verdict.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{OnceLock, PoisonError, RwLock};

use super::{Attempt, CaseResult, Court, Detail, Fault, Runner};
use crate::base::{Blob, Context, Result};
use crate::check::Location;
use crate::model::{Answer, Verdict};

/// Lets a run be repeated with no other beside it, since busy cores inflate CPU time.
#[derive(Default)]
pub struct Floor {
    turn: RwLock<()>,
    running: AtomicUsize,
    started: AtomicUsize,
}

impl Floor {
    /// Does `work` while no run is being repeated alone, and says whether anything ran beside it.
    fn share<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let (others, before) =
            (self.running.fetch_add(1, SeqCst), self.started.fetch_add(1, SeqCst));
        let done = work();
        self.running.fetch_sub(1, SeqCst);
        (done, others > 0 || self.started.load(SeqCst) > before + 1)
    }

    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        self.share(work).0
    }

    /// `known_slow` is set once a solution has passed the time limit with the machine to itself.
    pub fn run(
        &self,
        runner: &mut Runner,
        input: &Blob,
        expected: Option<&Blob>,
        known_slow: &AtomicBool,
    ) -> Result<Attempt> {
        let (attempt, had_company) = self.share(|| runner.run(input, expected));
        let attempt = attempt?;
        let ran_out =
            attempt.verdict() == Some(Verdict::TLE) && attempt.usage.cpu > runner.limits.time;
        let is_doubtful = || !attempt.usage.stopped || had_company && !known_slow.load(SeqCst);
        if !ran_out || runner.shares_process || !is_doubtful() {
            return Ok(attempt);
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        if !is_doubtful() {
            return Ok(attempt);
        }
        let again = runner.run(input, expected)?;
        known_slow.fetch_or(again.verdict() == Some(Verdict::TLE), SeqCst);
        Ok(again)
    }
}

/// The reference's answers to the cases that have none, each set once it is known.
pub type ReferenceAnswers = HashMap<usize, OnceLock<Option<Answer>>>;

pub struct Trial<'a> {
    pub court: &'a Court<'a>,
    pub floor: &'a Floor,
    pub reference_answers: &'a ReferenceAnswers,
    pub is_reference: bool,
    pub known_slow: &'a AtomicBool,
    /// Whether to keep the details of a case that passes.
    pub show: bool,
}

impl Trial<'_> {
    pub fn judge(&self, runner: &mut Runner, at: usize) -> Result<CaseResult> {
        let Court { problem, checker, supervisor, .. } = self.court;
        let case = &problem.cases[at];
        let clean = |blob: &Blob| {
            blob.normalised(&supervisor.scratch)
                .on("read", blob.path().unwrap_or("a case".as_ref()))
        };
        let input = clean(&case.input)?;
        let own = match &case.expected {
            Some(Answer::Text(text)) => Some(Answer::Text(clean(text)?)),
            other => other.clone(),
        };
        let awaited = self.reference_answers.get(&at);
        let expected = || match awaited {
            Some(answer) if !self.is_reference => answer.wait().clone(),
            _ => own.clone(),
        };
        let is_interactive = checker.interactor.is_some();
        let shown = match is_interactive.then(expected).flatten() {
            Some(Answer::Text(text)) => Some(text),
            _ => None,
        };
        let Attempt { reply, usage, prints, transcript } =
            self.floor.run(runner, &input, shown.as_ref(), self.known_slow)?;
        let expected = expected();
        let is_approval = |reply: &Blob| is_interactive && reply.size() == 0;
        let mut detail = Detail { prints, transcript, ..Detail::default() };
        let verdict = match (&reply, &expected) {
            (Err(fault), _) => detail.blame(fault.clone()),
            (Ok(reply), _) if is_approval(reply) => Verdict::AC,
            // The file may hold no answer, but a count of queries, so the interactor's word stands.
            (Ok(_), _) if is_interactive && awaited.is_none() => Verdict::AC,
            (Ok(reply), Some(expected)) => detail.record(checker.check(&input, expected, reply)?),
            (Ok(reply), None) => match checker.read(reply)? {
                Ok(_) => Verdict::Unchecked,
                Err(reason) => detail.blame(Fault::new(Verdict::WA, reason)),
            },
        };
        detail.reply = reply.ok().filter(|reply| !is_approval(reply));
        if verdict == Verdict::AC && !self.show && !(is_interactive && detail.reply.is_some()) {
            return Ok(CaseResult { case: at, verdict, usage, detail: None });
        }
        detail.expected = expected;
        if let Some(reply) = detail.reply.take_if(|reply| reply.size() > 64 << 10) {
            // Large answers wait on disk. The few that are shown are compared again.
            detail.reply = Some(reply.on_disk(&supervisor.scratch).context("store an answer")?);
            detail.difference.take_if(|difference| matches!(difference, Location::Value { .. }));
        }
        Ok(CaseResult { case: at, verdict, usage, detail: Some(Box::new(detail)) })
    }
}
