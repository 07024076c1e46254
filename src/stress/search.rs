//! Tries numbered inputs on several threads, and finds the lowest that fails.
//!
//! Once an input has failed, no higher one is needed, but all lower ones are seen through, however
//! late it is. So the result does not depend on the number of threads, or on their timing.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::queue::{Assignment, InputQueue};
use super::source::InputSource;
use super::tester::{Participants, TestOutcome, Tester};
use super::{Budget, Counterexample, Tally};
use crate::base::parallel::{self, lock};
use crate::base::{Blob, Result};
use crate::execute::{Progress, Session};
use crate::generate::Coverage;
use crate::model::{Input, Kind, Value};
use crate::runtime::protocol::Delivery;

/// The most inputs that a thread takes from the queue, or screens, at once.
const MOST_AT_ONCE: usize = 8192;
/// A thread takes as many inputs as it gets through in about this time.
const ASSIGNMENT_TIME: Duration = Duration::from_millis(30);
/// A thread checks the inputs that it has made, and looks at the clock, once they are this large.
const MOST_BYTES_HELD: u64 = 1 << 20;
/// What a number that gives no input counts for towards `MOST_BYTES_HELD`: trying to make one
/// takes time too.
const BYTES_FOR_A_DISCARD: u64 = 1 << 14;
/// A thread gives up when this many numbers have given no input, and it has tried none.
const MOST_DISCARDS_AT_FIRST: u64 = 300;
const PROGRESS_STEPS: u64 = 1000;

pub struct SearchResult {
    pub tally: Tally,
    pub coverage: Coverage,
    /// The lowest input that failed, with its number. An error counts only if none did.
    pub failure: Result<Option<(u64, Counterexample)>>,
}

pub fn search(
    session: &Session,
    participants: &Participants,
    source: &InputSource,
    budget: Budget,
) -> SearchResult {
    let search = Search {
        session,
        participants,
        source,
        budget,
        began: Instant::now(),
        queue: Mutex::new(InputQueue::new(source)),
        end: budget.inputs.unwrap_or(u64::MAX).into(),
        lowest_failure: Mutex::new(None),
        first_untried: u64::MAX.into(),
        steps_shown: 0.into(),
    };
    (session.progress)(Progress::Stage("searching", PROGRESS_STEPS));
    let by_thread = parallel::each(session.jobs, || Searcher::new(&search).run());

    let mut tally = Tally::default();
    let mut first_error = None;
    for (own, ended) in by_thread {
        tally.tried += own.tried;
        tally.skipped += own.skipped;
        tally.discarded += own.discarded;
        tally.largest = tally.largest.max(own.largest);
        first_error = first_error.or(ended.err().filter(|error| !error.is_cancelled()));
    }

    let coverage = lock(&search.queue).coverage(search.first_untried.load(SeqCst));
    let Some((number, failure)) = lock(&search.lowest_failure).take() else {
        return SearchResult { tally, coverage, failure: first_error.map_or(Ok(None), Err) };
    };

    // What was tried beyond the failure depends on timing, so the count is brought down to the
    // inputs below it, as far as that is known, and the failing one.
    let least_tried = number.saturating_sub(tally.skipped + tally.discarded);
    tally.tried = tally.tried.clamp(least_tried, number) + 1;
    SearchResult { tally, coverage, failure: Ok(Some((number, failure))) }
}

/// What the threads share.
struct Search<'a> {
    session: &'a Session<'a>,
    participants: &'a Participants<'a>,
    source: &'a InputSource<'a>,
    budget: Budget,
    began: Instant,
    queue: Mutex<InputQueue<'a>>,
    /// No input from this number on is needed. A failure or an error lowers it.
    end: AtomicU64,
    lowest_failure: Mutex<Option<(u64, Counterexample)>>,
    /// The lowest number that was handed out and then not tried. Coverage stops there.
    first_untried: AtomicU64,
    steps_shown: AtomicU64,
}

impl Search<'_> {
    fn is_late(&self) -> bool {
        self.budget.time.is_some_and(|time| self.began.elapsed() > time)
    }

    fn leave_untried(&self, number: u64) {
        self.first_untried.fetch_min(number, SeqCst);
    }

    fn record_failure(&self, number: u64, failure: Counterexample) {
        let mut lowest = lock(&self.lowest_failure);
        if number < self.end.fetch_min(number, SeqCst) {
            *lowest = Some((number, failure));
        }
    }

    /// Moves the progress bar on, now that the numbers below `reached` have been taken.
    fn show_progress(&self, reached: u64) {
        let by_time =
            self.budget.time.map_or(0.0, |time| self.began.elapsed().div_duration_f64(time));
        let by_inputs = self.budget.inputs.map_or(0.0, |inputs| reached as f64 / inputs as f64);
        let steps = (by_time.max(by_inputs) * PROGRESS_STEPS as f64) as u64;

        let shown = self.steps_shown.fetch_max(steps, SeqCst);
        (self.session.progress)(Progress::Steps(steps.saturating_sub(shown)));
    }
}

/// How far one screening got.
struct Screened {
    passed: usize,
    next_needs_test: bool,
}

/// One thread's part of the search.
struct Searcher<'a, 's> {
    search: &'s Search<'a>,
    tester: Tester<'a>,
    tally: Tally,
    /// How many inputs are screened at once. It doubles while all agree, and falls when one has to
    /// be tested, so that a variant which keeps state between calls wastes little screening.
    window_size: usize,
    /// The tried input with the most bytes.
    largest: Option<Blob>,
}

impl<'a, 's> Searcher<'a, 's> {
    fn new(search: &'s Search<'a>) -> Self {
        let tester = Tester::new(search.participants);
        Self { search, tester, tally: Tally::default(), window_size: 64, largest: None }
    }

    fn run(mut self) -> (Tally, Result<()>) {
        let ended = self.work_through_queue();
        if let Some(input) = &self.largest {
            self.tally.largest = count_items(self.search.participants.kind, input);
        }
        (self.tally, ended)
    }

    fn work_through_queue(&mut self) -> Result<()> {
        let search = self.search;
        let mut count = if self.tester.can_screen() { 16 } else { 1 };
        loop {
            let start = Instant::now();
            let Some(assignment) = lock(&search.queue).take(count, search.end.load(SeqCst)) else {
                return Ok(());
            };

            let numbers = assignment.numbers.clone();
            if let Err(error) = self.make_and_check(assignment) {
                // Lower numbers are still seen through, since one of them may fail.
                search.end.fetch_min(numbers.start, SeqCst);
                search.leave_untried(numbers.start);
                return Err(error);
            }
            search.show_progress(numbers.end);

            let is_hopeless =
                self.tally.tried == 0 && self.tally.discarded > MOST_DISCARDS_AT_FIRST;
            if is_hopeless || search.is_late() || search.session.cancel.is_set() {
                return Ok(());
            }
            count = if start.elapsed() < ASSIGNMENT_TIME { 2 * count } else { count / 2 };
            count = count.clamp(1, MOST_AT_ONCE as u64);
        }
    }

    fn make_and_check(&mut self, assignment: Assignment) -> Result<()> {
        let mut given = assignment.inputs.into_iter();
        let mut numbers = Vec::new();
        let mut inputs = Vec::new();
        let mut bytes = 0;

        for number in assignment.numbers.clone() {
            let input = match given.next() {
                Some(input) => Some(input),
                None => self.search.source.make(number)?,
            };
            bytes += input.as_ref().map_or(BYTES_FOR_A_DISCARD, Blob::size);
            match input {
                None => self.tally.discarded += 1,
                Some(input) if self.search.participants.should_skip(&input)? => self.skip(number),
                Some(input) => {
                    numbers.push(number);
                    inputs.push(input);
                }
            }

            let is_last = number + 1 == assignment.numbers.end;
            if is_last || bytes > MOST_BYTES_HELD || !self.tester.can_screen() {
                self.check(&numbers, &inputs)?;
                numbers.clear();
                inputs.clear();
                bytes = 0;
                if !is_last && self.stops_at(number + 1) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Screens the inputs a window at a time, and tests each that screening does not pass.
    fn check(&mut self, numbers: &[u64], inputs: &[Blob]) -> Result<()> {
        let mut delivery = Delivery::Buffered;
        let mut at = 0;
        while at < inputs.len() && !self.stops_at(numbers[at]) {
            // The reference may have been found too slow since this input was made.
            if self.search.participants.should_skip(&inputs[at])? {
                self.skip(numbers[at]);
                at += 1;
                continue;
            }

            let screened = self.screen_window(&inputs[at..], &mut delivery)?;
            at += screened.passed;
            if screened.next_needs_test {
                self.test(numbers[at], &inputs[at])?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Screens a window at the start of `inputs`, and sets the size and the delivery for the next.
    fn screen_window(&mut self, inputs: &[Blob], delivery: &mut Delivery) -> Result<Screened> {
        let window = &inputs[..inputs.len().min(self.window_size)];
        if window.len() == 1 || !self.tester.can_screen() {
            // Without this, a window of one would never be screened again.
            self.window_size += 1;
            return Ok(Screened { passed: 0, next_needs_test: true });
        }

        let screening = self.tester.screen(window, *delivery)?;
        let passed = screening.agreed;
        self.count_as_tried(&window[..passed]);
        if passed == window.len() {
            self.window_size = (2 * self.window_size).min(MOST_AT_ONCE);
            return Ok(Screened { passed, next_needs_test: false });
        }

        // A process that is killed loses its buffered answers, so the input at fault may be further
        // on. With no buffer the next screening finds the very one, and any others like it.
        if screening.was_cut_short && *delivery == Delivery::Buffered {
            *delivery = Delivery::Immediate;
            return Ok(Screened { passed, next_needs_test: false });
        }

        // It falls faster than it rises, since the screening of the rest of a window was wasted.
        self.window_size = self.window_size / 4 + 1;
        Ok(Screened { passed, next_needs_test: true })
    }

    fn test(&mut self, number: u64, input: &Blob) -> Result<()> {
        match self.tester.test(input)? {
            TestOutcome::Agreed => self.count_as_tried(std::slice::from_ref(input)),
            TestOutcome::Skipped => self.skip(number),
            TestOutcome::Failed(failure) => self.search.record_failure(number, failure),
        }
        Ok(())
    }

    /// Whether to leave this number, and the rest of the assignment, untried. A thread tries at
    /// least one input however short the budget is.
    fn stops_at(&self, number: u64) -> bool {
        let search = self.search;
        let is_out_of_time =
            self.tally.tried > 0 && search.is_late() && lock(&search.lowest_failure).is_none();
        let stops = is_out_of_time || number >= search.end.load(SeqCst);
        if stops {
            search.leave_untried(number);
        }
        stops
    }

    fn skip(&mut self, number: u64) {
        self.tally.skipped += 1;
        self.search.leave_untried(number);
    }

    fn count_as_tried(&mut self, inputs: &[Blob]) {
        self.tally.tried += inputs.len() as u64;
        self.largest = inputs.iter().chain(&self.largest).max_by_key(|input| input.size()).cloned();
    }
}

/// See [`Tally::largest`].
fn count_items(kind: &Kind, input: &Blob) -> u64 {
    fn items(value: &Value) -> u64 {
        if let Value::Str(text) = value {
            return text.chars().count() as u64;
        }
        let present = value.items().iter().filter(|item| **item != Value::Null);
        present.map(|item| items(item).max(1)).sum()
    }

    match kind.decode_input(input) {
        Ok(Input::Arguments(arguments)) => arguments.iter().map(|one| items(&one.value)).sum(),
        Ok(Input::Text(_)) | Err(_) => input.size(),
    }
}
