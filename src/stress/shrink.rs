//! Makes a failing input as small as it can be while it fails in the same way.

use std::time::Instant;

use super::panel::{Failure, Outcome, Panel};
use crate::base::{Blob, Result};
use crate::generate::{InputSpace, Origin, TestResult};
use crate::model::{InputCodec, Value, Verdict};

pub struct Shrinker<'a> {
    panel: Panel<'a>,
    pub best: Failure,
    kind: Option<(usize, Verdict)>,
    deadline: Instant,
}

impl<'a> Shrinker<'a> {
    pub fn new(mut panel: Panel<'a>, failure: Failure, deadline: Instant) -> Self {
        panel.trusts_time_outs = true.into();
        Self { panel, kind: failure.kind(), best: failure, deadline }
    }

    pub fn is_spent(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Tries an input in fresh processes, and takes it as the best if it shows the same failure.
    pub fn adopts(&mut self, input: Blob) -> Result<bool> {
        // The smallest input to break the memory limit would be within a page of passing next time.
        if matches!(self.kind, Some((_, Verdict::MLE)))
            && !self.panel.exceeds_with_more_memory(&input)?
        {
            return Ok(false);
        }
        match self.panel.try_input(&input)? {
            Outcome::Failed(failure) if failure.shows(self.kind) && failure.is_clear => {
                self.best = failure
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub fn within(
    space: &InputSpace,
    codec: &dyn InputCodec,
    origin: Origin,
    shrinker: &mut Shrinker,
) -> Result<()> {
    let mut outcome = Ok(());
    space.shrink(origin, &mut |input: &[Value]| match shrinker.is_spent() {
        true => TestResult::Stop,
        false => match shrinker.adopts(codec.encode(input)) {
            Ok(true) => TestResult::Fails,
            Ok(false) => TestResult::Passes,
            Err(error) => {
                outcome = Err(error);
                TestResult::Stop
            }
        },
    });
    outcome
}
