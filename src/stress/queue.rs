//! Hands out input numbers to the threads, lowest first.
//!
//! A random input is made from its number by whichever thread takes it. The enumeration can only be
//! walked in order, so its inputs are made here, and handed out with their numbers.

use std::ops::Range;

use super::source::{ConstrainedInputs, InputSource};
use crate::base::Blob;
use crate::generate::{Coverage, Enumerator};

/// The most work that the enumeration does for one batch, so that a long run of dead ends does not
/// keep the search from looking at the clock.
const MOST_WORK: u64 = 2_000_000;
/// How many numbers are taken at a time on the way to the start.
const PASSED_AT_ONCE: u64 = 1 << 14;

pub struct InputQueue<'a> {
    /// The lowest number that has not been handed out.
    next: u64,
    enumeration: Option<Enumeration<'a>>,
}

struct Enumeration<'a> {
    inputs: &'a ConstrainedInputs<'a>,
    enumerator: Enumerator<'a>,
    /// For each level of size that has been handed out whole: the number of inputs up to its end,
    /// and what those cover.
    levels: Vec<(u64, Coverage)>,
}

/// One thread's next piece of work. It may be empty even though more is to come.
pub struct Assignment {
    pub numbers: Range<u64>,
    /// The input for each number, or none if the thread is to make them.
    pub inputs: Vec<Blob>,
}

impl<'a> InputQueue<'a> {
    pub fn starting_at(source: &'a InputSource<'a>, start: u64) -> Self {
        let enumeration = match source {
            InputSource::Constraints(inputs) => Some(Enumeration {
                inputs,
                enumerator: Enumerator::new(&inputs.space),
                levels: Vec::new(),
            }),
            InputSource::Generator(_) => None,
        };

        // The enumeration has to be walked up to there.
        let mut queue = Self { next: 0, enumeration };
        while queue.take(PASSED_AT_ONCE, start).is_some() {}
        queue
    }

    /// Up to `count` numbers below `end`. `None` once there are no more.
    pub fn take(&mut self, count: u64, end: u64) -> Option<Assignment> {
        if self.next >= end
            || self.enumeration.as_ref().is_some_and(Enumeration::is_exhaustive_and_finished)
        {
            return None;
        }

        let numbers = self.next..self.next.saturating_add(count).min(end);
        let assignment = match &mut self.enumeration {
            Some(enumeration) if numbers.start < enumeration.end() => enumeration.take(numbers),
            _ => Assignment { numbers, inputs: Vec::new() },
        };
        self.next = assignment.numbers.end;
        Some(assignment)
    }

    /// What is covered if every input that was handed out below `first_untried` has been tried.
    pub fn coverage(&self, first_untried: u64) -> Coverage {
        let Some(Enumeration { inputs, levels, .. }) = &self.enumeration else {
            return Coverage::Nothing;
        };
        // With `pairs[i] = [a, b]` of strings, `a` and `b` are one node, which has the facts of both.
        // So some legal inputs are never made.
        if inputs.space.constraints.shape.merges_columns() {
            return Coverage::Nothing;
        }

        let checked = 1..=first_untried.min(self.next);
        let last_whole = levels.iter().rfind(|(count, _)| checked.contains(count));
        last_whole.map_or(Coverage::Nothing, |&(_, coverage)| coverage)
    }
}

impl Enumeration<'_> {
    /// The first number that is not the enumeration's.
    fn end(&self) -> u64 {
        self.inputs.first_random.unwrap_or(u64::MAX)
    }

    fn is_exhaustive_and_finished(&self) -> bool {
        self.inputs.first_random.is_none() && self.enumerator.is_finished()
    }

    /// The first of the `wanted` numbers, as far as the enumeration and [`MOST_WORK`] reach.
    fn take(&mut self, wanted: Range<u64>) -> Assignment {
        let end = wanted.end.min(self.end());
        let work_limit = self.enumerator.work + MOST_WORK;

        let mut inputs = Vec::new();
        loop {
            let number = wanted.start + inputs.len() as u64;
            // It looks one input ahead, to learn whether the last one completed a level.
            let mut note_level = |coverage| self.levels.push((number, coverage));
            match self.enumerator.next_until(work_limit, number < end, &mut note_level) {
                Some(values) => inputs.push(self.inputs.codec.encode(&values)),
                None => return Assignment { numbers: wanted.start..number, inputs },
            }
        }
    }
}
