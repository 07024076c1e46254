//! The passes that move a record's numbers towards their simplest.

use std::collections::BTreeMap;

use super::search::{MOST_CANDIDATES, Shrinking};
use crate::generate::record::{Record, Span};

/// Resetting goes on to shorter runs after this many in a row that did not help.
const RESET_MISSES: usize = 32;
/// Unequal numbers are lowered together only when no more than this many numbers are left to lower.
const MOST_NUMBERS_TO_COMBINE: usize = 8;
/// A number often ends at its simplest or just beside it, so this many are tried before a search.
const NEAREST_NUMBERS: i128 = 3;

impl Shrinking<'_> {
    /// Sets whole runs of numbers to their simplest, or to count up from it.
    pub fn reset_runs(&mut self) {
        let count = |record: &Record| record.numbers().len();
        self.attempt_runs(count, RESET_MISSES, |search, run| {
            let spans = &search.best.numbers()[run];
            search.change(spans, |_, simplest, _| simplest)
                || search.change(spans, |_, simplest, position| simplest + position as i128)
        });
    }

    /// Lowers equal numbers together, then each alone, then pairs, and then all at once.
    pub fn lower_numbers(&mut self) {
        let spans = self.best.spans().len();
        for group in self.groups_to_lower() {
            // A replay can shorten a row to suit a number. The groups' positions are then stale.
            if self.is_stopped() || self.best.spans().len() != spans {
                return;
            }
            self.lower_together(&group);
        }
    }

    fn groups_to_lower(&self) -> Vec<Vec<usize>> {
        let mut by_number: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
        for span in self.best.numbers() {
            by_number.entry(self.best[span].number).or_default().push(span);
        }
        let mut groups: Vec<Vec<usize>> =
            by_number.into_values().filter(|equal| equal.len() > 1).take(MOST_CANDIDATES).collect();

        let mut lowerable = self.best.numbers();
        lowerable.retain(|&span| self.distance(span) > 0);
        lowerable.truncate(MOST_CANDIDATES);
        groups.extend(lowerable.iter().map(|&span| vec![span]));

        if lowerable.len() <= MOST_NUMBERS_TO_COMBINE {
            for (at, &first) in lowerable.iter().enumerate() {
                groups.extend(lowerable[at + 1..].iter().map(|&second| vec![first, second]));
            }
            // Numbers that must stay close together would otherwise creep down one step a round.
            if lowerable.len() > 2 {
                groups.push(lowerable);
            }
        }
        groups
    }

    /// Moves some numbers by the same amount, as far as the first of them can go.
    fn lower_together(&mut self, spans: &[usize]) {
        let first = spans[0];
        if self.best[first].number < 0 && self.change(spans, |number, _, _| -number) {
            return;
        }

        let distance = self.distance(first);
        for short in 0..NEAREST_NUMBERS.min(distance) {
            if self.lower_by(spans, distance - short) {
                return;
            }
        }
        for bit in (0..i128::BITS - distance.leading_zeros()).rev() {
            self.lower_by(spans, 1 << bit);
        }
    }

    fn lower_by(&mut self, spans: &[usize], amount: i128) -> bool {
        self.change(spans, |number, simplest, _| {
            number - (number - simplest).clamp(-amount, amount)
        })
    }

    /// Attempts new numbers for some spans. `new_number` is given the old number, the simplest, and
    /// the position in `spans`.
    fn change(&mut self, spans: &[usize], new_number: impl Fn(i128, i128, usize) -> i128) -> bool {
        let simplest = self.simplest.clone();
        self.attempt(|record| {
            for (position, &span) in spans.iter().enumerate() {
                if let Some(&Span { node, number, .. }) = record.spans().get(span) {
                    record.set_number(span, new_number(number, simplest[node], position));
                }
            }
        })
    }

    /// How far a span's number is from its simplest.
    fn distance(&self, span: usize) -> i128 {
        let Span { node, number, .. } = self.best[span];
        (number - self.simplest[node]).abs()
    }
}
