//! The part of a search that runs from one number up to the lowest that *stops* it.
//!
//! Once a number has stopped the round, no higher one is needed and what was done there is not
//! counted, but all lower ones are seen through. What is learnt from a stop is used only from the
//! next round on. So the result does not depend on the number of threads, or on their timing.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::queue::{Assignment, InputQueue};
use super::search::Search;
use super::searcher::Searcher;
use super::{Counterexample, Tally};
use crate::base::parallel::{self, lock};
use crate::base::rng::Rng;
use crate::base::{Blob, Error};
use crate::generate::Coverage;

/// A search gives up if none of its first so many numbers gives an input.
pub const NUMBERS_BEFORE_GIVING_UP: u64 = 500;

// Fresh processes take as long as hundreds of screenings, so the sample thins out. It has the first
// numbers, then about twelve in `n` of those around `n`, but never less than one in `SPARSEST`.
const ALL_SAMPLED_BELOW: u64 = 32;
const SAMPLE_DENSITY: u64 = 12;
const SPARSEST: u64 = 1 << 14;

/// Which inputs get fresh processes though nothing looks wrong with them. A fault may show only
/// in a process's first call.
#[derive(Clone, Copy, PartialEq)]
pub enum Isolation {
    Sample,
    Every,
}

pub enum Stop {
    Failed(Counterexample),
    /// The reference was too slow on this input, which rules out others after it.
    TooSlow(Blob),
    /// See [`NUMBERS_BEFORE_GIVING_UP`].
    GaveUp,
    Error(Error),
}

impl Stop {
    pub fn into_failure((number, stop): (u64, Self)) -> Option<(u64, Counterexample)> {
        if let Self::Failed(found) = stop { Some((number, found)) } else { None }
    }
}

/// What the threads share.
pub struct Round<'a> {
    pub search: &'a Search<'a>,
    pub isolation: Isolation,
    /// The numbers on which earlier rounds have already waited for the reference in vain.
    pub known_slow: &'a BTreeSet<u64>,
    queue: Mutex<InputQueue<'a>>,
    /// No input from this number on is needed. A stop lowers it.
    end: AtomicU64,
    stops: Mutex<Vec<(u64, Stop)>>,
    first_untried: AtomicU64,
    early_discards: AtomicU64,
}

pub struct RoundResult {
    /// Lowest first.
    pub stops: Vec<(u64, Stop)>,
    /// Of the numbers below the first stop.
    pub tally: Tally,
    /// The lowest number that was handed out and then not tried. Coverage ends there.
    pub first_untried: u64,
    pub coverage: Coverage,
}

impl<'a> Round<'a> {
    pub fn new(
        search: &'a Search<'a>,
        isolation: Isolation,
        start: u64,
        known_slow: &'a BTreeSet<u64>,
    ) -> Self {
        Self {
            search,
            isolation,
            known_slow,
            queue: Mutex::new(InputQueue::starting_at(search.source, start)),
            end: search.budget.inputs.unwrap_or(u64::MAX).into(),
            stops: Mutex::default(),
            first_untried: u64::MAX.into(),
            early_discards: 0.into(),
        }
    }

    /// `first_untried` is that of the rounds before.
    pub fn run(self, first_untried: u64) -> RoundResult {
        let by_thread = parallel::each(self.search.session.jobs, || Searcher::new(&self).run());

        // An assignment ends at its stop, so what it counts lies wholly on one side of the lowest.
        let end = self.end.load(SeqCst);
        let mut tally = Tally::default();
        for (first_number, own) in by_thread.into_iter().flatten() {
            if first_number < end {
                tally.add(own);
            }
        }

        let mut stops = std::mem::take(&mut *lock(&self.stops));
        stops.sort_by_key(|&(number, _)| number);
        let first_untried = first_untried.min(self.first_untried.load(SeqCst));
        let coverage = lock(&self.queue).coverage(first_untried);
        RoundResult { stops, tally, first_untried, coverage }
    }

    pub fn take(&self, count: u64) -> Option<Assignment> {
        lock(&self.queue).take(count, self.end.load(SeqCst))
    }

    pub fn is_needed(&self, number: u64) -> bool {
        number < self.end.load(SeqCst)
    }

    pub fn has_failure(&self) -> bool {
        lock(&self.stops).iter().any(|(_, stop)| matches!(stop, Stop::Failed(_)))
    }

    /// Whether this number is in the sample of [`Isolation::Sample`].
    pub fn is_sampled(&self, number: u64) -> bool {
        let one_in = (number / SAMPLE_DENSITY).min(SPARSEST);
        number < ALL_SAMPLED_BELOW || Rng::new(!self.search.seed, number).below(one_in) == 0
    }

    pub fn stop_at(&self, number: u64, stop: Stop) {
        self.end.fetch_min(number, SeqCst);
        lock(&self.stops).push((number, stop));
    }

    pub fn leave_untried(&self, number: u64) {
        self.first_untried.fetch_min(number, SeqCst);
    }

    pub fn note_discard(&self, number: u64) {
        let last = NUMBERS_BEFORE_GIVING_UP - 1;
        if number <= last && self.early_discards.fetch_add(1, SeqCst) == last {
            self.stop_at(last, Stop::GaveUp);
        }
    }
}
