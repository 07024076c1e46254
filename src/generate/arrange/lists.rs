//! Palindromes, rotated and mountain arrays, and lists whose values repeat a given number of times.

use std::collections::HashSet;

use crate::constraints::property::Occurrences;
use crate::constraints::{Id, Op, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::generate::space::Structure;
use crate::model::Value;

pub fn mirror(items: &mut [Value]) {
    for at in 0..items.len() / 2 {
        items[items.len() - 1 - at] = items[at].clone();
    }
}

/// Moves sorted integers apart, within `range` if there is room.
pub fn make_strict(sorted: &mut [Value], range: Range) {
    let mut least = range.low;
    for item in sorted.iter_mut() {
        if let Value::Int(number) = item {
            *number = least.max(*number);
            least = *number + 1;
        }
    }

    let mut most = range.high;
    for item in sorted.iter_mut().rev() {
        if let Value::Int(number) = item {
            *number = most.min(*number);
            most = *number - 1;
        }
    }
}

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn rotate_sorted(&mut self, items: &mut [Value], op: Op) {
        let is_break = |pair: &[Value]| !op.holds(pair[0].order(&pair[1]));
        let start = items.windows(2).position(is_break).map_or(0, |at| at + 1);

        Self::sort(items, op);
        items.rotate_right(self.pick(items.len(), start));
    }

    pub(super) fn raise_mountain(&mut self, id: Id, items: &mut [Value]) {
        let Some(highest) = (0..items.len()).max_by(|&a, &b| items[a].order(&items[b])) else {
            return;
        };
        let Some(slopes) = items.len().checked_sub(2).filter(|&slopes| slopes > 0) else { return };
        let peak = 1 + self.pick(slopes, highest.saturating_sub(1));
        items.swap(highest, peak);

        let range = self.ranges[self.space.shape().leaf(id)];
        let ascent = &mut items[..=peak];
        Self::sort(ascent, Op::Less);
        make_strict(ascent, range);

        let descent = &mut items[peak..];
        Self::sort(descent, Op::Less);
        make_strict(descent, range);
        descent.reverse();
    }

    /// Keeps the first of the list's values, and repeats each as often as it must occur.
    pub(super) fn repeat_values(
        &mut self,
        id: Id,
        items: &mut Vec<Value>,
        occurrences: Occurrences,
    ) {
        let Some(counts) = self.counts_adding_up_to(items.len(), occurrences) else { return };

        let item = self.space.shape().leaf(id);
        let mut seen = HashSet::new();
        let values = items.iter().cloned().chain(self.allowed_values(item));
        let values = values.filter(|value| seen.insert(self.space.shape()[item].measure(value)));
        let repeated: Vec<Value> =
            values.zip(counts).flat_map(|(value, count)| vec![value; count]).collect();

        *items =
            self.any_order(repeated.len()).into_iter().map(|at| repeated[at].clone()).collect();
        if let Structure::Ordered(op) = self.space.domains[id].structure {
            Self::sort(items, op);
        }
    }

    /// How often each value is to occur, the exceptions first.
    fn counts_adding_up_to(
        &mut self,
        length: usize,
        occurrences: Occurrences,
    ) -> Option<Vec<usize>> {
        let Occurrences { usual, exceptions, unusual } = occurrences;
        let mut left = length as i128;
        let mut counts = Vec::new();
        while left > 0 {
            let later_exceptions = exceptions.saturating_sub(counts.len() + 1) as i128;
            let allowed = if counts.len() < exceptions { unusual } else { usual };
            let allowed = allowed.meet(Range::new(1, left - later_exceptions * unusual.low));
            if allowed.is_empty() {
                return None;
            }

            let count =
                allowed.low + self.pick((allowed.high - allowed.low) as usize + 1, 0) as i128;
            counts.push(count as usize);
            left -= count;
        }
        Some(counts)
    }
}
