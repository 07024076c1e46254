//! Keeps a few costly inputs from taking the time of the many cheap ones, which find most bugs.
//!
//! An input is *costly* if one that was no larger has been slow. Those are tested one by one, and only
//! while they have had no more than their share of the time so far.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::cost::{self, Cost};
use crate::base::parallel::lock;
use crate::base::{Blob, Result};
use crate::workspace::Problem;

/// An input is slow if it takes this much more CPU time than twice the quickest, which is all start-up.
const SLOW: Duration = Duration::from_millis(8);
/// Slow inputs get one part in so many of the time.
const PARTS: u32 = 4;
/// They get this share of the search's time in advance, so that the sizes can grow at the very start.
const HEAD_START: f64 = 0.08;

pub struct Pacing<'a> {
    problem: &'a Problem,
    began: Instant,
    jobs: u32,
    head_start: Duration,
    state: Mutex<State>,
}

struct State {
    /// The costs of the inputs that have been slow.
    slow: Vec<Cost>,
    spent_on_slow: Duration,
    quickest: Duration,
}

impl<'a> Pacing<'a> {
    pub fn new(problem: &'a Problem, jobs: usize, time: Duration) -> Self {
        let state =
            State { slow: Vec::new(), spent_on_slow: Duration::ZERO, quickest: Duration::MAX };
        let head_start = time.mul_f64(HEAD_START);
        Self {
            problem,
            began: Instant::now(),
            jobs: jobs as u32,
            head_start,
            state: Mutex::new(state),
        }
    }

    /// Hears how much CPU time the variants took on an input, all together. Says whether that was slow.
    pub fn note(&self, input: &Blob, time: Duration) -> Result<bool> {
        let mut state = lock(&self.state);
        state.quickest = state.quickest.min(time);

        if time > 2 * state.quickest + SLOW && !cost::is_tiny(self.problem, input)? {
            // It takes a slow run to learn from, so one run is made to tell as much as it can.
            let cost =
                Cost::of(self.problem, input)?.divided_by(time.div_duration_f64(SLOW) as u32);
            state.spent_on_slow += time;
            if !state.slow.iter().any(|&known| cost.is_at_least(known)) {
                state.slow.push(cost);
            }
            return Ok(true);
        }

        // If this one was far from slow, a smaller one was slow for some other reason than its size.
        if !state.slow.is_empty() && time < 2 * state.quickest + SLOW / 4 {
            let cost = Cost::of(self.problem, input)?;
            state.slow.retain(|&known| !cost.is_at_least(known));
        }
        Ok(false)
    }

    /// For each input, whether it is costly. `None` if nothing has been slow.
    pub fn which_are_costly(&self, inputs: &[Blob]) -> Result<Option<Vec<bool>>> {
        let slow = lock(&self.state).slow.clone();
        if slow.is_empty() {
            return Ok(None);
        }

        let is_costly = |input| cost::reaches_any(self.problem, input, &slow);
        inputs.iter().map(is_costly).collect::<Result<_>>().map(Some)
    }

    pub fn has_time_for_costly(&self) -> bool {
        lock(&self.state).spent_on_slow < self.head_start + self.began.elapsed() * self.jobs / PARTS
    }
}
