//! One thread's part of a round: it makes the inputs of its assignments, and screens or tests them.

use std::time::{Duration, Instant};

use super::cost::count_items;
use super::held::{Held, Marked};
use super::queue::Assignment;
use super::round::{Isolation, Round, Stop};
use super::tester::{TestOutcome, Tester};
use super::{Discard, Tally};
use crate::base::rng::Rng;
use crate::base::{Blob, Error};
use crate::runtime::protocol::Delivery;

/// The most inputs that a thread takes from the queue, or screens, at once.
const MOST_AT_ONCE: usize = 8192;
/// A thread takes as many inputs as it gets through in about this time. Where even its quickest
/// assignment was slow, the time goes on starting processes, and it allows a few times that.
const ASSIGNMENT_TIME: Duration = Duration::from_millis(30);
const TIMES_THE_QUICKEST: u32 = 4;
/// A thread checks the inputs that it has made, and looks at the clock, once they are this large.
const MOST_BYTES_HELD: u64 = 1 << 20;
/// What a number that gives no input counts for towards `MOST_BYTES_HELD`: trying to make one
/// takes time too.
const BYTES_FOR_A_DISCARD: u64 = 1 << 14;
/// One in this many enumerated inputs is screened again in another order. Of those that are held
/// at once it is at most `MOST_REORDERED`, and none if there would be too few to pay for a process.
const REORDERED_ONE_IN: usize = 8;
const MOST_REORDERED: usize = 256;
const FEWEST_REORDERED: usize = 32;

/// The first number of an assignment that was not got through.
struct Halt {
    number: u64,
    /// `None` if the number is not needed, or the time is up.
    stop: Option<Stop>,
}

impl Halt {
    fn stop(number: u64, stop: Stop) -> Self {
        Self { number, stop: Some(stop) }
    }

    fn error(number: u64, error: Error) -> Self {
        Self { number, stop: (!error.is_cancelled()).then_some(Stop::Error(error)) }
    }
}

/// How far one screening got.
struct Screened {
    passed: usize,
    next_needs_test: bool,
}

pub struct Searcher<'a, 'r> {
    round: &'r Round<'a>,
    tester: Tester<'a>,
    can_screen: bool,
    /// How many inputs are screened at once. It doubles while all agree, and falls when one has to
    /// be tested, so that a variant which keeps state between calls wastes little screening.
    window_size: usize,
    marked: Marked,
    /// Costly inputs that wait for the others that were held with them.
    postponed: Vec<(u64, Blob)>,
    /// Whether a test has been slow since the held inputs were last looked through for costly ones.
    has_news_of_costs: bool,
    /// The tried input with the most bytes.
    largest: Option<Blob>,
}

impl<'a, 'r> Searcher<'a, 'r> {
    pub fn new(round: &'r Round<'a>) -> Self {
        let tester = Tester::new(round.search.participants);
        let can_screen = round.isolation == Isolation::Sample && tester.can_screen();
        Self {
            round,
            tester,
            can_screen,
            window_size: 64,
            marked: Marked::default(),
            postponed: Vec::new(),
            has_news_of_costs: false,
            largest: None,
        }
    }

    /// Gives the first number and the tally of each assignment.
    pub fn run(mut self) -> Vec<(u64, Tally)> {
        let search = self.round.search;
        let mut tallies = Vec::new();
        let mut count = if self.can_screen { 4 } else { 1 };
        let mut quickest = Duration::MAX;
        while let Some(assignment) = self.round.take(count) {
            let began = Instant::now();
            let numbers = assignment.numbers.clone();
            tallies.push((numbers.start, self.work_on(assignment)));
            search.show_progress(numbers.end);
            if search.is_over() {
                break;
            }

            let elapsed = began.elapsed();
            quickest = quickest.min(elapsed);
            let allowed = ASSIGNMENT_TIME.max(TIMES_THE_QUICKEST * quickest);
            count = if elapsed < allowed { 2 * count } else { count / 2 };
            count = count.clamp(1, MOST_AT_ONCE as u64);
        }

        if let (Some(input), Some((_, tally))) = (&self.largest, tallies.first_mut()) {
            tally.largest = count_items(search.participants.kind, input);
        }
        tallies
    }

    fn work_on(&mut self, assignment: Assignment) -> Tally {
        let mut done = assignment.numbers.clone();
        if let Err(Halt { number, stop }) = self.make_and_check(assignment) {
            done.end = number;
            self.round.leave_untried(number);
            if let Some(stop) = stop {
                self.round.stop_at(number, stop);
            }
        }
        std::mem::take(&mut self.marked).tally(done)
    }

    fn make_and_check(&mut self, assignment: Assignment) -> Result<(), Halt> {
        let are_enumerated = !assignment.inputs.is_empty();
        let mut given = assignment.inputs.into_iter();
        let mut held = Held { are_enumerated, ..Held::default() };

        for number in assignment.numbers {
            if held.bytes == 0 {
                self.require_wanted(number)?;
            }
            if let Err(halt) = self.make(number, given.next(), &mut held) {
                // One of the lower numbers may fail.
                return self.check(held).and(Err(halt));
            }

            if held.bytes > MOST_BYTES_HELD || !self.can_screen {
                self.check(held)?;
                held = Held { are_enumerated, ..Held::default() };
            }
        }
        self.check(held)
    }

    /// Adds the input of this number to those that are held, unless it is to be left out.
    fn make(&mut self, number: u64, given: Option<Blob>, held: &mut Held) -> Result<(), Halt> {
        let round = self.round;
        let halt = |error| Halt::error(number, error);
        let input = match given {
            Some(input) => Some(input),
            None => round.search.source.make(number).map_err(halt)?,
        };
        held.bytes += input.as_ref().map_or(BYTES_FOR_A_DISCARD, Blob::size);

        match input {
            None => {
                self.marked.discarded.insert(number, Discard::Constraint);
                round.note_discard(number);
            }
            Some(input) if round.search.participants.should_skip(&input).map_err(halt)? => {
                self.marked.skipped.push(number);
                round.leave_untried(number);
            }
            Some(input) if round.known_slow.contains(&number) => {
                return Err(Halt::stop(number, Stop::TooSlow(input)));
            }
            Some(input) => {
                held.numbers.push(number);
                held.inputs.push(input);
            }
        }
        Ok(())
    }

    fn check(&mut self, mut held: Held) -> Result<(), Halt> {
        let validated = self.keep_legal(&mut held);
        // One of the numbers below the validator's failure may fail.
        self.check_legal(&mut held).and(validated)
    }

    /// Leaves out the inputs that the validator rejects, and all from one that it fails on.
    fn keep_legal(&mut self, held: &mut Held) -> Result<(), Halt> {
        let Some(validator) = &mut self.tester.validator else { return Ok(()) };
        let numbers = std::mem::take(&mut held.numbers);
        let inputs = std::mem::take(&mut held.inputs);

        let mut at = 0;
        while at < inputs.len() {
            let answers = validator.are_legal(&inputs[at..]);
            for is_legal in answers.map_err(|error| Halt::error(numbers[at], error))? {
                if is_legal {
                    held.numbers.push(numbers[at]);
                    held.inputs.push(inputs[at].clone());
                } else {
                    self.marked.discarded.insert(numbers[at], Discard::Validator);
                }
                at += 1;
            }
        }
        Ok(())
    }

    fn check_legal(&mut self, held: &mut Held) -> Result<(), Halt> {
        self.postponed.clear();
        self.has_news_of_costs = true;
        let screened = self.screen_all(held);
        let end = screened.as_ref().err().map_or(u64::MAX, |halt| halt.number);
        let has_failed = matches!(screened, Err(Halt { stop: Some(Stop::Failed(_)), .. }));

        match self.test_sample(held, end) {
            // A failure in hand is worth more than an error on an input that screening passed.
            Err(Halt { stop: Some(Stop::Error(_)) | None, .. }) if has_failed => screened,
            sampled => sampled.and(screened),
        }?;
        if held.are_enumerated { self.screen_in_another_order(held) } else { self.test_postponed() }
    }

    /// Takes the costly inputs from position `start` on out of those that are held.
    fn postpone_costly(&mut self, held: &mut Held, start: usize) -> Result<(), Halt> {
        let Some(pacing) = &self.round.search.pacing else { return Ok(()) };
        if held.are_enumerated || !std::mem::take(&mut self.has_news_of_costs) {
            return Ok(());
        }

        let costly = pacing.which_are_costly(&held.inputs[start..]);
        if let Some(costly) = costly.map_err(|error| Halt::error(held.numbers[start], error))? {
            let taken = held.take_out(start, &costly);
            self.marked.passed_over.extend(taken.iter().map(|&(number, _)| number));
            self.postponed.extend(taken);
        }
        Ok(())
    }

    /// Tests as many as there is time for.
    fn test_postponed(&mut self) -> Result<(), Halt> {
        let search = self.round.search;
        let Some(pacing) = &search.pacing else { return Ok(()) };

        for (number, input) in std::mem::take(&mut self.postponed) {
            if pacing.has_time_for_costly() && !search.is_over() && self.round.is_needed(number) {
                self.marked.passed_over.remove(&number);
                self.test(number, &input)?;

                let tried = self.marked.fresh.contains(&number).then_some(input);
                self.largest = tried.into_iter().chain(self.largest.take()).max_by_key(Blob::size);
            }
        }
        Ok(())
    }

    /// Screens the inputs a window at a time, and tests each that screening does not pass.
    fn screen_all(&mut self, held: &mut Held) -> Result<(), Halt> {
        let mut delivery = Delivery::Buffered;
        let mut at = 0;
        while at < held.inputs.len() {
            self.postpone_costly(held, at)?;
            let Held { numbers, inputs, .. } = &*held;
            let Some(&number) = numbers.get(at) else { break };

            self.require_wanted(number)?;
            let Screened { passed, next_needs_test } = self
                .screen_window(&numbers[at..], &inputs[at..], &mut delivery)
                .map_err(|error| Halt::error(numbers[at], error))?;

            let mut end = at + passed;
            if next_needs_test {
                self.test(numbers[end], &inputs[end])?;
                end += 1;
            }

            let kept = (at..end).filter(|&at| !self.marked.discarded.contains_key(&numbers[at]));
            let tried = kept.map(|at| &inputs[at]).chain(&self.largest);
            self.largest = tried.max_by_key(|input| input.size()).cloned();
            at = end;
        }
        Ok(())
    }

    /// Tests the inputs of the sample that are below number `end`.
    fn test_sample(&mut self, held: &Held, end: u64) -> Result<(), Halt> {
        for (&number, input) in held.numbers.iter().zip(&held.inputs) {
            if number < end && self.round.is_sampled(number) {
                self.test(number, input)?;
            }
        }
        Ok(())
    }

    /// Screens a window at the start of `inputs`, and sets the size and the delivery for the next.
    fn screen_window(
        &mut self,
        numbers: &[u64],
        inputs: &[Blob],
        delivery: &mut Delivery,
    ) -> Result<Screened, Error> {
        let window = &inputs[..inputs.len().min(self.window_size)];
        if window.len() == 1 || !self.can_screen {
            // Without this, a window of one would never be screened again.
            self.window_size += 1;
            return Ok(Screened { passed: 0, next_needs_test: true });
        }

        let screening = self.tester.screen(window, *delivery)?;
        let discards = screening.discards.iter().map(|&(at, cause)| (numbers[at], cause));
        self.marked.discarded.extend(discards);

        let passed = screening.agreed;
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

    /// The enumeration goes from small to large, so each call may be living on what the one before
    /// left behind. Random inputs come in no such order.
    fn screen_in_another_order(&mut self, held: &Held) -> Result<(), Halt> {
        let count = (held.inputs.len() / REORDERED_ONE_IN).min(MOST_REORDERED);
        if count < FEWEST_REORDERED || self.round.search.is_over() {
            return Ok(());
        }

        let mut order: Vec<usize> = (0..held.inputs.len()).collect();
        Rng::new(self.round.search.seed, held.numbers[0]).shuffle(&mut order);
        order.truncate(count);
        let inputs: Vec<Blob> = order.iter().map(|&at| held.inputs[at].clone()).collect();

        let screening = self
            .tester
            .screen(&inputs, Delivery::Immediate)
            .map_err(|error| Halt::error(held.numbers[0], error))?;
        match order.get(screening.agreed) {
            Some(&at) => self.test(held.numbers[at], &held.inputs[at]),
            None => Ok(()),
        }
    }

    fn test(&mut self, number: u64, input: &Blob) -> Result<(), Halt> {
        if self.marked.fresh.contains(&number) || self.marked.discarded.contains_key(&number) {
            return Ok(());
        }

        let halt = |error| Halt::error(number, error);
        match self.tester.test_legal(input).map_err(halt)? {
            TestOutcome::Agreed => {
                if let Some(pacing) = &self.round.search.pacing {
                    let time = self.tester.latest_time;
                    self.has_news_of_costs |= pacing.note(input, time).map_err(halt)?;
                }
                self.marked.fresh.insert(number);
                Ok(())
            }
            TestOutcome::Discarded(cause) => {
                self.marked.discarded.insert(number, cause);
                Ok(())
            }
            TestOutcome::Skipped => Err(Halt::stop(number, Stop::TooSlow(input.clone()))),
            TestOutcome::Failed(found) => Err(Halt::stop(number, Stop::Failed(found))),
        }
    }

    /// Halts if the round no longer needs this number, or is out of time. A thread tries at least
    /// one input however short the budget is, and all below a failure however late it is.
    fn require_wanted(&self, number: u64) -> Result<(), Halt> {
        let round = self.round;
        let is_out_of_time =
            self.largest.is_some() && round.search.is_late() && !round.has_failure();
        if is_out_of_time || !round.is_needed(number) {
            return Err(Halt { number, stop: None });
        }
        Ok(())
    }
}
