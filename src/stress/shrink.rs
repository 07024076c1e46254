//! Keeps the smallest input so far that fails as the first one did. Where smaller inputs to try
//! come from is up to their source.

use std::time::Instant;

use super::Counterexample;
use super::tester::{TestOutcome, Tester};
use crate::base::{Blob, Result};
use crate::generate::{InputSpace, TestResult};
use crate::model::{InputCodec, Value, Verdict};

/// What a smaller input must still show, so that shrinking does not drift to another bug.
#[derive(Clone, Copy)]
enum Symptom {
    /// The solution with this index gets this verdict.
    Fails(usize, Verdict),
    /// The variants differ, and none fails.
    Disagreement,
}

impl Symptom {
    /// That of the first variant to fail.
    fn of(found: &Counterexample) -> Self {
        match found.results.iter().find(|result| result.verdict.is_failure()) {
            Some(result) => Self::Fails(result.index, result.verdict),
            None => Self::Disagreement,
        }
    }

    fn is_shown_by(self, found: &Counterexample) -> bool {
        let mut results = found.results.iter();
        match self {
            Self::Fails(index, verdict) => {
                results.any(|one| one.index == index && one.verdict == verdict)
            }
            Self::Disagreement => results.all(|one| !one.verdict.is_failure()),
        }
    }
}

pub struct Shrinker<'a> {
    tester: Tester<'a>,
    best: Counterexample,
    symptom: Symptom,
    deadline: Instant,
}

impl<'a> Shrinker<'a> {
    pub fn new(tester: Tester<'a>, found: Counterexample, deadline: Instant) -> Self {
        Self { tester, symptom: Symptom::of(&found), best: found, deadline }
    }

    pub fn best_input(&self) -> &Blob {
        &self.best.input
    }

    pub fn into_best(self) -> Counterexample {
        self.best
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Tests an input, and makes it the best if it has the same symptom. Says whether it did.
    pub fn offer(&mut self, input: &Blob) -> Result<bool> {
        // The smallest input to break the memory limit would be within a page of passing next time.
        let is_about_memory = matches!(self.symptom, Symptom::Fails(_, Verdict::MLE));
        if !self.tester.is_legal(input)?
            || is_about_memory && !self.tester.exceeds_memory_clearly(input)?
        {
            return Ok(false);
        }

        match self.tester.test_legal(input)? {
            TestOutcome::Failed(found)
                if found.is_repeatable
                    && self.symptom.is_shown_by(&found)
                    && (found.doubt.is_none() || found.doubt == self.best.doubt) =>
            {
                self.best = found;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Shrinks an input that was made from constraints, keeping to them.
    pub fn shrink_within(&mut self, space: &InputSpace, codec: &dyn InputCodec) -> Result<()> {
        self.shrink_with(codec, |input, test| space.shrink(input, test))
    }

    /// Has `search` look for smaller forms of the best input's values, and gives it a test for them.
    pub fn shrink_with(
        &mut self,
        codec: &dyn InputCodec,
        search: impl FnOnce(Vec<Value>, &mut dyn FnMut(&[Value]) -> TestResult),
    ) -> Result<()> {
        let mut ended = Ok(());
        search(codec.decode(&self.best.input)?, &mut |values| {
            if self.is_out_of_time() {
                return TestResult::Stop;
            }
            match self.offer(&codec.encode(values)) {
                Ok(true) => TestResult::Fails,
                Ok(false) => TestResult::Passes,
                Err(error) => {
                    ended = Err(error);
                    TestResult::Stop
                }
            }
        });
        ended
    }
}
