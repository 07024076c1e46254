//! The last resort: pairs of edits, of which one simplifies and the other makes up for it. Where
//! items must differ, `["a", "aa", "b"]` gets shorter only if its `aa` also becomes `c`.

use std::ops::Range;

use super::delete::{Deletable, Effort, delete_run, tied_sequences};
use super::search::Shrinking;
use crate::generate::record::Record;

/// The pairs grow with the square of the count of numbers, so only small records get them, and
/// only so many tests.
const MOST_NUMBERS: usize = 20;
const MOST_TESTS: usize = 150;
/// Runs of two are for the lengths that must be even.
const LONGEST_RUN: usize = 2;

/// The edit that makes a record simpler.
enum Gain<'a> {
    /// Sets a span's number to its simplest.
    Reset(usize),
    Delete(Deletable<'a>, Range<usize>),
}

/// The edit that may keep the input legal and failing.
enum Offset {
    /// Adds one to a span's number.
    Increment(usize),
    /// Gives a span a number above all those of its node.
    Raise(usize),
    Swap(usize, usize),
    /// Makes each node's numbers count up from its simplest.
    CountUp,
}

impl Shrinking<'_> {
    /// Stops at the first pair that helps, since the cheaper passes may then have more to do.
    pub fn trade(&mut self) {
        let numbers = self.best.numbers();
        if numbers.len() > MOST_NUMBERS {
            return;
        }

        let groups = tied_sequences(self.space);
        let targets: Vec<Deletable> =
            groups.iter().flat_map(|group| self.targets(group, Effort::Thorough)).collect();
        let mut pairs = reset_pairs(&numbers);
        pairs.extend(delete_pairs(&self.best, &numbers, &targets));

        let simplest = self.simplest.clone();
        let last_test = self.tests() + MOST_TESTS;
        for (gain, offset) in pairs {
            // A deletion moves the spans, so it comes second.
            let has_helped = self.attempt(|record| {
                offset.apply(record, &simplest);
                gain.apply(record, &simplest);
            });
            if has_helped || self.tests() >= last_test {
                return;
            }
        }
    }
}

fn reset_pairs<'a>(numbers: &[usize]) -> Vec<(Gain<'a>, Offset)> {
    let mut pairs = Vec::new();
    for &reset in numbers {
        for &other in numbers {
            pairs.push((Gain::Reset(reset), Offset::Increment(other)));
        }
        for neighbours in numbers.windows(2) {
            pairs.push((Gain::Reset(reset), Offset::Swap(neighbours[0], neighbours[1])));
        }
    }
    pairs
}

fn delete_pairs<'a>(
    record: &Record,
    numbers: &[usize],
    targets: &[Deletable<'a>],
) -> Vec<(Gain<'a>, Offset)> {
    let mut pairs = Vec::new();
    for &target in targets {
        let length = target.greatest_length(record);
        for end in (1..=length).rev() {
            for start in end.saturating_sub(LONGEST_RUN)..end {
                pairs.push((Gain::Delete(target, start..end), Offset::CountUp));
                for &raised in numbers {
                    pairs.push((Gain::Delete(target, start..end), Offset::Raise(raised)));
                }
            }
        }
    }
    pairs
}

impl Gain<'_> {
    fn apply(&self, record: &mut Record, simplest: &[i128]) {
        match self {
            Self::Reset(span) => record.set_number(*span, simplest[record[*span].node]),
            Self::Delete(target, run) => delete_run(record, *target, run),
        }
    }
}

impl Offset {
    fn apply(&self, record: &mut Record, simplest: &[i128]) {
        match *self {
            Self::Increment(span) => record.set_number(span, record[span].number + 1),
            Self::Raise(span) => {
                let same_node = record.spans().iter().filter(|own| own.node == record[span].node);
                let greatest = same_node.map(|own| own.number).max().unwrap_or(0);
                record.set_number(span, greatest + 1);
            }
            Self::Swap(first, second) => {
                let number = record[first].number;
                record.set_number(first, record[second].number);
                record.set_number(second, number);
            }
            Self::CountUp => {
                let mut next = simplest.to_vec();
                for span in record.numbers() {
                    let node = record[span].node;
                    record.set_number(span, next[node]);
                    next[node] += 1;
                }
            }
        }
    }
}
