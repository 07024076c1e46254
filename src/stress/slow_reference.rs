//! Spares the search the inputs on which a brute-force reference would be too slow.

use std::sync::Mutex;
use std::time::Duration;

use super::cost::{self, Cost};
use crate::base::parallel::lock;
use crate::base::{Blob, Result};
use crate::workspace::Problem;

/// The reference's time on one input is this part of the search's, but no less than `LEAST_TIME`.
const PARTS_OF_BUDGET: u32 = 20;
const LEAST_TIME: Duration = Duration::from_millis(200);

/// What all threads know of a reference that may be too slow without failing.
pub struct SlowReference<'a> {
    problem: &'a Problem,
    time: Duration,
    /// The costs of the inputs on which it has been too slow.
    too_large: Mutex<Vec<Cost>>,
}

impl<'a> SlowReference<'a> {
    pub fn new(problem: &'a Problem, search_time: Option<Duration>) -> Self {
        let time = search_time.map_or(Duration::MAX, |time| time / PARTS_OF_BUDGET).max(LEAST_TIME);
        Self { problem, time, too_large: Mutex::default() }
    }

    /// How long to wait for it before skipping this input. `None` if the input may not be skipped.
    pub fn time_for(&self, input: &Blob) -> Result<Option<Duration>> {
        Ok((!cost::is_tiny(self.problem, input)?).then_some(self.time))
    }

    pub fn was_too_slow_on(&self, input: &Blob) -> Result<()> {
        let cost = Cost::of(self.problem, input)?;
        lock(&self.too_large).push(cost);
        Ok(())
    }

    /// Whether it has been too slow on an input that was no larger than this one.
    pub fn would_be_too_slow_on(&self, input: &Blob) -> Result<bool> {
        let too_large = lock(&self.too_large).clone();
        cost::reaches_any(self.problem, input, &too_large)
    }
}
