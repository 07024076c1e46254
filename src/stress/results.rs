//! What `stress` found.

use std::time::Duration;

use crate::base::{Blob, Error};
use crate::constraints;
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
    /// The constraints that start with `?`.
    pub unenforced: Vec<&'a str>,
    pub tally: Tally,
    /// Which inputs were all tried, if none failed.
    pub coverage: Coverage,
    /// The time of the search, without the shrinking.
    pub elapsed: Duration,
    pub counterexample: Option<Counterexample>,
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
            unenforced: constraints::unenforced(&problem.manifest.constraints),
            tally: Tally::default(),
            coverage: Coverage::Nothing,
            elapsed: Duration::ZERO,
            counterexample: None,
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

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// Inputs that every variant ran.
    pub tried: u64,
    /// Those of them that each variant ran in a process of its own.
    pub fresh: u64,
    /// Those on which the reference ran out of time or memory, or was expected to.
    pub skipped: u64,
    /// Numbers that gave no input within the constraints.
    pub discarded: u64,
    /// The most items in an input that was tried; bytes, for a stdin/stdout problem.
    pub largest: u64,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.fresh += other.fresh;
        self.skipped += other.skipped;
        self.discarded += other.discarded;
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
}

/// What one variant did on a counter-example.
pub struct SolutionResult {
    /// An index into the problem's solutions.
    pub index: usize,
    /// Variants that merely differ, with no reference to say which is right, are `Unchecked`.
    pub verdict: Verdict,
    pub detail: Detail,
}
