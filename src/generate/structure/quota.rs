//! Items with a bound on their sum, or on how often a value occurs among them. Each is held to what
//! the earlier ones have left, less what the later ones need.

use crate::constraints::{Id, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};

/// The most that one of so many `sharers` gets of what is `left`, if each needs `least`. It is twice
/// an equal share, so that a uniform draw takes an equal one on average.
pub fn fair_share(left: i128, least: i128, sharers: i128) -> i128 {
    let spare = left.saturating_sub(least.saturating_mul(sharers)).max(0);
    least + (spare / sharers + 1).saturating_mul(2).min(spare)
}

impl<C: Chooser> InputBuilder<'_, C> {
    /// The part of `range` that the quotas of `nodes` leave. Single numbers that they rule out are
    /// added to `excluded`.
    pub(super) fn narrowed_by_quotas(
        &mut self,
        nodes: &[Id],
        mut range: Range,
        excluded: &mut Vec<i128>,
    ) -> Range {
        let quotas = self.space.quotas.iter().enumerate();
        for (at, quota) in quotas.filter(|(_, quota)| nodes.contains(&quota.item)) {
            let allowed = quota.op.allows(quota.limit.range(&self.ranges, &[]));
            let left = allowed.minus(Range::point(self.spent[at]));
            let later = self.later_values(quota.item);

            match quota.counted {
                None => range = self.term_of_sum(quota.item, range, left, later),
                Some(value) => match self.is_occurrence(left, later) {
                    Some(true) if range.contains(value) => range = Range::point(value),
                    Some(false) => excluded.push(value),
                    _ => {}
                },
            }
        }
        range
    }

    pub(super) fn spend(&mut self, nodes: &[Id], number: i128) {
        for (quota, spent) in self.space.quotas.iter().zip(&mut self.spent) {
            if nodes.contains(&quota.item) {
                let cost = quota.counted.map_or(number, |value| i128::from(number == value));
                *spent = spent.saturating_add(cost);
            }
        }
    }

    /// This term and the `later` ones must add up to a number in `left`.
    fn term_of_sum(&mut self, item: Id, range: Range, left: Range, later: Range) -> Range {
        let each = self.ranges[item];
        let mut range = range.meet(left.minus(later.times(each)));

        if each.low >= 0 && !range.is_empty() && self.chooser.shares_fairly() {
            let share = fair_share(left.high, each.low, later.high + 1);
            range.high = share.clamp(range.low, range.high);
        }
        range
    }

    /// Whether this value must be the counted one, or must not. `None` if it is free. The number of
    /// occurrences among it and the `later` ones must lie in `left`.
    fn is_occurrence(&mut self, left: Range, later: Range) -> Option<bool> {
        if left.low > later.high {
            return Some(true);
        }
        if left.high <= 0 {
            return Some(false);
        }
        if C::STRATEGY != Strategy::Drawing {
            return None;
        }

        // Left alone, they would crowd at the start if they are few, and at the end if they are needed.
        let lot = self.chooser.index(later.low as usize + 1) as i128;
        if lot < left.low {
            Some(true)
        } else if lot >= left.high {
            Some(false)
        } else {
            None
        }
    }

    /// How many values of an item come after the one at the current indices.
    fn later_values(&self, item: Id) -> Range {
        let shape = self.space.shape();
        let mut later = Range::point(0);
        let mut per_item = Range::point(1);

        for sequence in shape.ancestors(item) {
            let depth = shape[sequence].depth();
            let items = self.lengths[depth] - self.indices[depth] - 1;
            later = later.plus(per_item.times(Range::point(items as i128)));
            per_item = per_item.times(self.ranges[sequence]);
        }

        if shape.is_guarded(item) { Range { low: 0, ..later } } else { later }
    }
}
