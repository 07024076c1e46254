//! A searcher's books: the inputs that it has in hand, and what became of each number.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Discard, Tally};
use crate::base::Blob;

/// Inputs that have been made, and not yet checked.
#[derive(Default)]
pub struct Held {
    pub numbers: Vec<u64>,
    pub inputs: Vec<Blob>,
    pub bytes: u64,
    pub are_enumerated: bool,
}

impl Held {
    /// Takes out the inputs from position `start` on that are `marked`.
    pub fn take_out(&mut self, start: usize, marked: &[bool]) -> Vec<(u64, Blob)> {
        let rest = self.numbers.split_off(start).into_iter().zip(self.inputs.split_off(start));
        let mut taken = Vec::new();
        for ((number, input), &is_marked) in rest.zip(marked) {
            if is_marked {
                taken.push((number, input));
            } else {
                self.numbers.push(number);
                self.inputs.push(input);
            }
        }
        taken
    }
}

/// The numbers of an assignment that were anything but screened.
#[derive(Default)]
pub struct Marked {
    pub skipped: Vec<u64>,
    pub discarded: BTreeMap<u64, Discard>,
    pub fresh: BTreeSet<u64>,
    pub passed_over: BTreeSet<u64>,
}

impl Marked {
    /// The tally of the numbers that were got through.
    pub fn tally(&self, done: Range<u64>) -> Tally {
        let mut tally = Tally::default();
        for (_, &cause) in self.discarded.range(done.clone()) {
            tally.discard(cause, 1);
        }
        tally.skipped = self.skipped.partition_point(|&number| number < done.end) as u64;
        tally.passed_over = self.passed_over.range(done.clone()).count() as u64;
        let left_out = tally.skipped + tally.passed_over + tally.discarded();
        tally.tried = done.end - done.start - left_out;
        tally.fresh = self.fresh.range(done).count() as u64;
        tally
    }
}
