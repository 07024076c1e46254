//! What `stress` found.

use std::time::Duration;

use super::guarantees;
use crate::base::{Blob, Error};
use crate::execute::Detail;
use crate::generate::Coverage;
use crate::model::{Answer, Verdict};
use crate::workspace::{Problem, Solution};

pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    /// The variants that took part.
    pub solutions: Vec<&'a Solution>,
    pub compile_errors: Vec<(&'a Solution, String)>,
    pub errors: Vec<Error>,
    pub warnings: Vec<String>,
    /// The constraints that an input may break.
    pub unenforced: Vec<&'a str>,
    pub tally: Tally,
    /// Which inputs were all tried, if none failed.
    pub coverage: Coverage,
    /// The time of the search, without the shrinking.
    pub elapsed: Duration,
    /// Whether the whole search was for the slowest inputs.
    pub is_worst: bool,
    /// How many runs that search timed, and what it found for each variant.
    pub timed: u64,
    pub slowest: Vec<SlowestInput>,
    /// How many inputs were run in checked builds, and what those found that did no harm.
    pub checked: u64,
    pub harmless: Vec<HarmlessFault>,
    pub counterexample: Option<Counterexample>,
    /// Where that came from.
    pub origin: Option<Origin>,
    /// The name of the counter-example's case, and whether it is new.
    pub saved: Option<(String, bool)>,
}

impl<'a> StressReport<'a> {
    pub(super) fn empty(problem: &'a Problem, seed: u64) -> Self {
        Self {
            problem,
            seed,
            solutions: Vec::new(),
            compile_errors: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            unenforced: guarantees::unenforced(problem),
            tally: Tally::default(),
            coverage: Coverage::Nothing,
            elapsed: Duration::ZERO,
            is_worst: false,
            timed: 0,
            slowest: Vec::new(),
            checked: 0,
            harmless: Vec::new(),
            counterexample: None,
            origin: None,
            saved: None,
        }
    }

    /// Whether every input of the problem was tried in fresh processes, and none failed.
    pub fn is_proof(&self) -> bool {
        self.coverage == Coverage::Everything
            && self.tally.fresh == self.tally.tried
            && self.counterexample.is_none()
            && self.unenforced.is_empty()
    }
}

/// The slowest input that was found for one variant.
pub struct SlowestInput {
    /// An index into the problem's solutions.
    pub index: usize,
    pub time: Duration,
    pub limit: Duration,
    /// How it failed on this input, if it did.
    pub failure: Option<Verdict>,
    pub description: String,
}

impl SlowestInput {
    pub fn share_of_limit(&self) -> f64 {
        self.time.div_duration_f64(self.limit)
    }
}

/// A fault in a checked build, on an input where the plain build's answer is right.
pub struct HarmlessFault {
    /// An index into the problem's solutions.
    pub index: usize,
    /// Like `in a checked build it overflows at a.rs:3:9: attempt to add with overflow`.
    pub explanation: String,
}

impl HarmlessFault {
    /// Whether both are in one place. The reason that follows it may quote an input's numbers.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|fault| fault.explanation.split(": ").next());
        self.index == other.index && own == others
    }
}

/// The part of the search that found a counter-example.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Origin {
    /// The numbered inputs, of which it is this one.
    Numbered(u64),
    Trap,
    /// The search for the slowest input, which no seed repeats.
    Timing,
    /// It fails in checked builds alone.
    CheckedBuild,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// Inputs that every variant ran.
    pub tried: u64,
    /// Those of them that each variant ran in a process of its own.
    pub fresh: u64,
    /// Those on which the reference ran out of time or memory, or was expected to.
    pub skipped: u64,
    /// Those that were costly, and were left out to leave time for the others.
    pub passed_over: u64,
    /// Numbers that gave no legal input, for each [`Discard`].
    pub(super) discards: [u64; Discard::ALL.len()],
    /// The most items in an input that was tried; bytes, for a stdin/stdout problem.
    pub largest: u64,
}

/// Why an input was left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Discard {
    /// None could be made within the constraints.
    Constraint,
    Validator,
    /// Its answer breaks a line about the answer.
    Answer,
    /// The reference or every variant crashes on it, under a line that is not enforced.
    Crash,
}

impl Discard {
    pub const ALL: [Self; 4] = [Self::Constraint, Self::Validator, Self::Answer, Self::Crash];
}

impl Tally {
    pub fn discarded(&self) -> u64 {
        self.discards.iter().sum()
    }

    pub fn discarded_for(&self, cause: Discard) -> u64 {
        self.discards[cause as usize]
    }

    pub(super) fn discard(&mut self, cause: Discard, count: u64) {
        self.discards[cause as usize] += count;
    }

    pub(super) fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.fresh += other.fresh;
        self.skipped += other.skipped;
        self.passed_over += other.passed_over;
        for cause in Discard::ALL {
            self.discard(cause, other.discarded_for(cause));
        }
        self.largest = self.largest.max(other.largest);
    }
}

/// An input on which a variant fails, or on which the variants differ.
pub struct Counterexample {
    pub input: Blob,
    /// The reference's answer.
    pub expected: Option<Answer>,
    /// One for each variant, the reference first.
    pub results: Vec<SolutionResult>,
    /// False if a variant only just exceeded the time limit, and so might not do that again.
    pub is_repeatable: bool,
    pub doubt: Option<Doubt>,
    /// With no reference, the index of the one solution that differs from two or more that agree.
    pub odd_one_out: Option<usize>,
}

impl Counterexample {
    /// Whether some variants fail, and all of those by taking too long.
    pub fn is_time_out(&self) -> bool {
        let mut failed =
            self.results.iter().filter(|result| result.verdict.is_failure()).peekable();
        failed.peek().is_some() && failed.all(|result| result.verdict == Verdict::TLE)
    }
}

/// Why a counter-example may show no bug, and so is not saved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    /// The answers merely differ, and the input may have several right ones.
    BothMayBeRight,
    /// The true answer may break a line about the answer.
    AnswerMayNotFit,
    /// A slow language exceeds the default limits at full size, but not by much.
    LimitsMayBeWider,
}

/// What one variant did on a counter-example.
pub struct SolutionResult {
    /// An index into the problem's solutions.
    pub index: usize,
    /// Variants that merely differ, with no reference to say which is right, are `Unchecked`.
    pub verdict: Verdict,
    pub detail: Detail,
}
