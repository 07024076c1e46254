//! What all the passes share: the best record so far, the one ordering, and the budget.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::Value;

/// A pass gives up on a very long input after this many edits in a row that did not help.
/// It is a little over 1,000, so that a bug which needs a thousand items still gets every edit.
pub(super) const MOST_MISSES: usize = 1100;
/// For the same reason, the most rows, numbers or items that a pass takes one by one.
pub(super) const MOST_CANDIDATES: usize = 1100;

/// Only the test can say that time is up, and on a long input thousands of edits in a row may give
/// it nothing to try. So after replaying this many spans, it is given the best input again.
const MOST_UNTESTED_SPANS: usize = 2_000_000;

/// What came of trying an input.
#[derive(Clone, Copy, PartialEq)]
pub enum TestResult {
    Fails,
    Passes,
    /// There is no time for more.
    Stop,
}

/// The ordering of records: fewer spans first, and then numbers that are nearer their simplest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Complexity {
    spans: usize,
    /// Two for each step from the simplest, and one more for a minus sign.
    distance: u128,
}

impl Complexity {
    fn of(record: &Record, simplest: &[i128]) -> Self {
        let mut distance = 0_u128;
        for span in record.spans().iter().filter(|span| !span.is_sequence) {
            let steps = span.number.abs_diff(simplest[span.node]);
            distance = distance.saturating_add(2 * steps + u128::from(span.number < 0));
        }
        Self { spans: record.spans().len(), distance }
    }
}

pub(super) struct Shrinking<'a> {
    pub space: &'a InputSpace<'a>,
    /// For each node, the number that its own are moved towards.
    pub simplest: Vec<i128>,
    /// The record of the simplest input that is known to fail.
    pub best: Record,
    best_input: Vec<Value>,
    complexity: Complexity,
    test: &'a mut dyn FnMut(&[Value]) -> TestResult,
    /// The hashes of the records that have been tested. Different edits often lead to one input.
    tested: HashSet<u64>,
    /// How many spans have been replayed since the last test.
    untested_spans: usize,
    is_stopped: bool,
}

impl<'a> Shrinking<'a> {
    pub fn new(
        space: &'a InputSpace<'a>,
        failing: Vec<Value>,
        test: &'a mut dyn FnMut(&[Value]) -> TestResult,
    ) -> Self {
        let simplest: Vec<i128> = space.ids().map(|id| space.simplest(id)).collect();
        let best = space.record(&failing);
        Self {
            space,
            complexity: Complexity::of(&best, &simplest),
            simplest,
            best,
            best_input: failing,
            test,
            tested: HashSet::new(),
            untested_spans: 0,
            is_stopped: false,
        }
    }

    pub fn complexity(&self) -> Complexity {
        self.complexity
    }

    /// How many inputs have been tested.
    pub fn tests(&self) -> usize {
        self.tested.len()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Edits a copy of the best record. Says whether that gave a simpler input that fails, which is
    /// then the best.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Record)) -> bool {
        if self.is_stopped() {
            return false;
        }
        let mut edited = self.best.clone();
        edit(&mut edited);
        if edited == self.best {
            return false;
        }

        self.ask_now_and_then_whether_to_stop();

        // The replay may depart from the edit, so what counts is the record of what it built.
        let Some(input) = self.space.replay(edited) else { return false };
        let record = self.space.record(&input);
        let complexity = Complexity::of(&record, &self.simplest);
        if complexity >= self.complexity || !self.tested.insert(hash(&record)) {
            return false;
        }

        // An illegal counter-example would be a false alarm, so the builder is not taken on
        // trust where it has skipped its own check.
        let is_legal = self.space.needs_check || self.space.constraints.allows_case(&input);
        if !is_legal || self.run_test(&input) != TestResult::Fails {
            return false;
        }

        self.best = record;
        self.best_input = input;
        self.complexity = complexity;
        true
    }

    /// See [`MOST_UNTESTED_SPANS`]. However long the record is, one replay is always allowed.
    fn ask_now_and_then_whether_to_stop(&mut self) {
        let spans = self.best.spans().len();
        self.untested_spans += spans;
        if self.untested_spans > MOST_UNTESTED_SPANS.max(spans) {
            self.run_test(&self.best_input.clone());
        }
    }

    fn run_test(&mut self, input: &[Value]) -> TestResult {
        let result = if self.is_stopped { TestResult::Stop } else { (self.test)(input) };
        self.is_stopped = result == TestResult::Stop;
        self.untested_spans = 0;
        result
    }

    /// Calls `attempt` on runs of positions below `count`, from the end back: first the whole, then
    /// halves, and so on down to single positions. After `most_misses` in a row that did not help,
    /// it goes on to shorter runs.
    pub fn attempt_runs(
        &mut self,
        count: impl Fn(&Record) -> usize,
        most_misses: usize,
        attempt: impl Fn(&mut Self, Range<usize>) -> bool,
    ) {
        let mut total = count(&self.best);
        let mut length = total;
        while length > 0 {
            let mut end = total;
            let mut misses = 0;
            while end > 0 && misses < most_misses && !self.is_stopped() {
                let start = end.saturating_sub(length);
                if attempt(self, start..end) {
                    total = count(&self.best);
                    misses = 0;
                } else {
                    misses += 1;
                }
                end = start.min(total);
            }
            // Every short length is tried, since some items can only go in twos or threes.
            length = if length > 4 { length.div_ceil(2) } else { length - 1 };
        }
    }
}

fn hash(record: &Record) -> u64 {
    let mut hasher = DefaultHasher::new();
    record.hash(&mut hasher);
    hasher.finish()
}
