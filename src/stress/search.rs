//! Tries numbered inputs on several threads, and finds the lowest that fails.
//!
//! A *pass* goes through the numbers from zero, in one or more rounds. The first pass screens. If it
//! covers a small domain whole, a second runs each input in fresh processes, as a proof needs.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use super::pacing::Pacing;
use super::participants::Participants;
use super::round::{Isolation, NUMBERS_BEFORE_GIVING_UP, Round, Stop};
use super::source::InputSource;
use super::{Budget, Counterexample, Discard, Options, Tally};
use crate::base::Result;
use crate::execute::{Progress, Session};
use crate::generate::Coverage;

const PROGRESS_STEPS: u64 = 1000;

pub struct SearchResult {
    pub tally: Tally,
    pub coverage: Coverage,
    /// The lowest input that failed, with its number. An error counts only if no lower one did.
    pub failure: Result<Option<(u64, Counterexample)>>,
}

/// What all passes, rounds and threads share.
pub struct Search<'a> {
    pub session: &'a Session<'a>,
    pub participants: &'a Participants<'a>,
    pub source: &'a InputSource<'a>,
    pub seed: u64,
    pub budget: Budget,
    /// Absent where a seed is to give the same inputs however long they take.
    pub pacing: Option<Pacing<'a>>,
    began: Instant,
    steps_shown: AtomicU64,
}

pub fn search(
    session: &Session,
    participants: &Participants,
    source: &InputSource,
    Options { seed, budget, .. }: Options,
) -> SearchResult {
    let began = Instant::now();
    let is_paced = budget.inputs.is_none() && matches!(source, InputSource::Constraints(_));
    let pacing = budget
        .time
        .filter(|_| is_paced)
        .map(|time| Pacing::new(participants.problem, session.jobs, time));
    let steps_shown = 0.into();
    let search = Search { session, participants, source, seed, budget, pacing, began, steps_shown };
    (session.progress)(Progress::Stage("searching", PROGRESS_STEPS));

    let mut screened = search.pass(Isolation::Sample);
    let Tally { tried, fresh, .. } = screened.tally;
    let lacks_only_fresh_processes = matches!(screened.failure, Ok(None))
        && screened.coverage == Coverage::Everything
        && fresh < tried;
    if !lacks_only_fresh_processes || !budget.allows_fresh(tried) || search.is_over() {
        return screened;
    }

    let tested = search.pass(Isolation::Every);
    if let Ok(Some(_)) = tested.failure {
        return tested;
    }
    screened.tally.fresh = fresh.max(tested.tally.fresh);
    SearchResult { failure: tested.failure, ..screened }
}

impl Search<'_> {
    fn pass(&self, isolation: Isolation) -> SearchResult {
        let mut tally = Tally::default();
        let mut first_untried = u64::MAX;
        let mut known_slow = BTreeSet::new();
        let mut start = 0;

        loop {
            let round = Round::new(self, isolation, start, &known_slow).run(first_untried);
            tally.add(round.tally);
            first_untried = round.first_untried;

            let mut stops = round.stops.into_iter();
            let failure = match stops.next() {
                None => Ok(None),
                Some((number, Stop::Failed(found))) => Ok(Some((number, found))),
                Some((_, Stop::Error(error))) => Err(error),
                Some((_, Stop::GaveUp)) => {
                    tally = Tally::default();
                    tally.discard(Discard::Constraint, NUMBERS_BEFORE_GIVING_UP);
                    Ok(None)
                }
                Some((number, Stop::TooSlow(input))) => {
                    tally.skipped += 1;
                    match self.participants.skip_from_now_on(&input) {
                        Err(error) => Err(error),
                        // There is no time to come to a later failure again.
                        Ok(()) if self.is_over() => Ok(stops.find_map(Stop::into_failure)),
                        Ok(()) => {
                            let slow = stops.filter(|(_, stop)| matches!(stop, Stop::TooSlow(_)));
                            known_slow.extend(slow.map(|(number, _)| number));
                            start = number + 1;
                            continue;
                        }
                    }
                }
            };

            if let Ok(Some(_)) = failure {
                tally.add(Tally { tried: 1, fresh: 1, ..Tally::default() });
            }
            return SearchResult { tally, coverage: round.coverage, failure };
        }
    }

    pub fn is_late(&self) -> bool {
        self.budget.time.is_some_and(|time| self.began.elapsed() > time)
    }

    pub fn is_over(&self) -> bool {
        self.is_late() || self.session.cancel.is_set()
    }

    /// Moves the progress bar on, now that the numbers below `reached` have been taken.
    pub fn show_progress(&self, reached: u64) {
        let by_time =
            self.budget.time.map_or(0.0, |time| self.began.elapsed().div_duration_f64(time));
        let by_inputs = self.budget.inputs.map_or(0.0, |inputs| reached as f64 / inputs as f64);
        let steps = (by_time.max(by_inputs) * PROGRESS_STEPS as f64) as u64;

        let shown = self.steps_shown.fetch_max(steps, SeqCst);
        (self.session.progress)(Progress::Steps(steps.saturating_sub(shown)));
    }
}
