//! Runs a solution of a problem that has a harness, which builds each input and reads each answer.

use super::{Batch, Executor, Fault, HeapUse, Measurement, Reply, Run, Timing};
use crate::base::{Blob, Context, Result};
use crate::check::{CheckResult, Checker};
use crate::model::harness::Harness;
use crate::process::Limits;
use crate::runtime::protocol::Delivery;

pub struct HarnessedExecutor<'a> {
    pub inner: Box<dyn Executor + 'a>,
    pub harness: &'a Harness,
    pub checker: &'a Checker<'a>,
}

impl HarnessedExecutor<'_> {
    fn requests(&self, inputs: &[Blob]) -> Result<Vec<Blob>> {
        inputs.iter().map(|input| Ok(self.harness.exchange(input)?.request)).collect()
    }

    /// Answers in a batch are only held against each other, which would not show that all are wrong.
    fn evident_fault(&self, input: &Blob, answer: &[u8]) -> Result<Option<Fault>> {
        let Some(evident) = self.harness.evident_answer(input)? else { return Ok(None) };
        Ok(match self.checker.check(input, &evident.into(), &answer.to_vec().into())? {
            CheckResult::Wrong(mismatch) => Some(Fault::Rejected(mismatch.message)),
            CheckResult::Accepted | CheckResult::CheckerFailed(_) => None,
        })
    }
}

impl Executor for HarnessedExecutor<'_> {
    fn run(&mut self, input: &Blob, expected: Option<&Blob>, limits: &Limits) -> Result<Run> {
        let exchange = self.harness.exchange(input)?;
        let mut run = self.inner.run(&exchange.request, expected, limits)?;

        if let Reply::Output(reply) = &run.reply {
            run.reply = match exchange.answer(&reply.read().context("read a solution's answer")?) {
                Ok(answer) => Reply::Output(answer.into()),
                Err(reason) => Reply::Fault(Fault::InvalidAnswer(reason)),
            };
        }
        Ok(run)
    }

    fn run_batch(&mut self, inputs: &[Blob], delivery: Delivery, limits: &Limits) -> Result<Batch> {
        let exchanges = inputs.iter().map(|input| self.harness.exchange(input));
        let exchanges: Vec<_> = exchanges.collect::<Result<_>>()?;
        let requests: Vec<Blob> = exchanges.iter().map(|it| it.request.clone()).collect();
        let replies = self.inner.run_batch(&requests, delivery, limits)?;

        let mut batch = Batch::default();
        for (at, exchange) in exchanges.iter().enumerate().take(replies.count()) {
            let answer = exchange.answer(replies.answer(at));
            batch.fault = match &answer {
                Ok(answer) => self.evident_fault(&inputs[at], answer)?,
                Err(reason) => Some(Fault::InvalidAnswer(reason.clone())),
            };
            match answer {
                Ok(answer) if batch.fault.is_none() => batch.push(&answer),
                _ => return Ok(batch),
            }
        }

        batch.fault = replies.fault;
        Ok(batch)
    }

    fn time(
        &mut self,
        inputs: &[Blob],
        timing: Timing,
        limits: &Limits,
    ) -> Result<Measurement<u64>> {
        self.inner.time(&self.requests(inputs)?, timing, limits)
    }

    fn count_heap(&mut self, inputs: &[Blob], limits: &Limits) -> Result<Measurement<HeapUse>> {
        self.inner.count_heap(&self.requests(inputs)?, limits)
    }

    fn restart(&mut self) {
        self.inner.restart();
    }
}
