//! Items that all differ, alone or together with those of parallel lists. A permutation is the case
//! in which they use up their range.

use crate::constraints::{Id, InputView, Range};
use crate::generate::builder::{InputBuilder, Taken};
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::space::MOST_ITEMS;
use crate::model::{Value, wire};

/// With no more than this many values for each item, drawing until a new one comes up is too slow.
const FEW_VALUES_PER_ITEM: u128 = 4;
const MOST_RANKS: u128 = FEW_VALUES_PER_ITEM * MOST_ITEMS as u128;

impl<C: Chooser> InputBuilder<'_, C> {
    /// Claims a value for a node. It fails if the node's values are unique and this one is taken.
    #[inline]
    pub(super) fn take(&mut self, id: Id, value: &Value) -> bool {
        if self.space.domains[id].unique_in.is_none() {
            return true;
        }

        if let Value::Int(number) = value {
            return self.taken[id].insert(Taken::Number(*number));
        }

        let mut bytes = Vec::new();
        wire::encode(value, &self.space.shape()[id].ty, &mut bytes);
        self.taken[id].insert(Taken::Encoded(bytes))
    }

    /// Claims a value for an item of rows that must differ, like the `x_i` of `(x_i, y_i)`. It fails if
    /// as many rows have begun in this way as there are ways to end them.
    pub(super) fn take_in_rows(&mut self, item: Id, value: &Value) -> bool {
        let space = self.space;
        let shape = space.shape();
        for (group, items) in space.distinct_rows.iter().enumerate() {
            if shape[items[0]].parent == Some(item) {
                let cell = |&column: &Id| value.items().get((*shape[column].steps.last()?)?);
                let key = Value::List(items.iter().filter_map(cell).cloned().collect()).to_string();
                if self.row_beginnings[group].insert(key.into_bytes(), 1).is_some() {
                    return false;
                }
            }
            let is_of_columns = shape[items[0]].steps.last().is_some_and(Option::is_some);
            let Some(position) = items.iter().position(|&own| own == item && !is_of_columns) else {
                continue;
            };

            let finished = InputView { shape, input: &self.input };
            let mut beginning = vec![position as u8];
            for &earlier in &items[..position] {
                let Some(value) = finished.at(earlier, &self.indices) else { return true };
                wire::encode(value, &shape[earlier].ty, &mut beginning);
            }
            wire::encode(value, &shape[item].ty, &mut beginning);

            let choices = |&later: &Id| match space.is_sequence(later) {
                true => u128::MAX,
                false => space.domains[later].set.count(self.ranges[later]),
            };
            let endings = items[position + 1..].iter().map(choices).fold(1, u128::saturating_mul);

            let begun = self.row_beginnings[group].entry(beginning).or_default();
            if *begun >= endings {
                return false;
            }
            *begun += 1;
        }
        true
    }

    /// Whether to use [`Self::unique_items`], rather than to [`Self::take`] one item at a time.
    pub(super) fn draws_unique_items_at_once(&self, sequence: Id, item: Id, length: usize) -> bool {
        let domain = &self.space.domains[item];
        let is_plain = !self.space.is_sequence(item)
            && !domain.is_prime
            && self.space.shape()[item].guard.is_none();
        let Some(scope) = domain.unique_in.filter(|_| is_plain) else { return false };

        match C::STRATEGY {
            Strategy::Enumerating => false,
            Strategy::Replaying => scope == sequence,
            Strategy::Drawing => {
                // The cells of a whole grid may have to differ.
                let rows = if scope == sequence { 1 } else { self.ranges[scope].low as u128 };
                let most_values = (FEW_VALUES_PER_ITEM * length as u128).saturating_mul(rows);

                self.space.shape()[sequence].columns.is_empty()
                    && domain.item_dependencies.is_empty()
                    && (scope == sequence || self.has_equal_rows(scope, sequence))
                    && domain.set.count(self.ranges[item]) <= most_values.min(MOST_RANKS)
            }
        }
    }

    fn has_equal_rows(&self, grid: Id, row: Id) -> bool {
        let node = &self.space.shape()[grid];
        node.is_global() && node.item == Some(row) && self.ranges[row].is_point()
    }

    pub(super) fn unique_items(&mut self, item: Id, length: usize) -> Option<Vec<Value>> {
        let set = &self.space.domains[item].set;
        let range = self.ranges[item];

        // A rank is a position among the values that an item can have.
        let is_within_list = self.space.domains[item].unique_in == self.space.shape()[item].parent;
        let ranks = match C::STRATEGY {
            Strategy::Replaying => self.spread_ranks(item, length)?,
            _ if is_within_list && self.chooser.orders_unique_items(item) => {
                self.spread_ranks(item, length)?
            }
            _ => self.sample_ranks(item, set.count(range), length)?,
        };

        let node = &self.space.shape()[item];
        Some(ranks.into_iter().map(|rank| node.value(set.nth(range, rank))).collect())
    }

    /// Draws ranks below `count`, without putting any back.
    fn sample_ranks(&mut self, item: Id, count: u128, length: usize) -> Option<Vec<u128>> {
        let unused = self.unused_ranks.entry(item).or_insert_with(|| (0..count).collect());
        let mut ranks = Vec::with_capacity(length);
        for _ in 0..length {
            if unused.is_empty() {
                return None;
            }
            ranks.push(unused.swap_remove(self.chooser.index(unused.len())));
        }
        Some(ranks)
    }

    /// Lets the chooser pick freely, and then moves its numbers apart and into range, keeping their
    /// order. So `[3, 4, 2]`, left over from a longer permutation, becomes `[2, 3, 1]`.
    fn spread_ranks(&mut self, item: Id, length: usize) -> Option<Vec<u128>> {
        let set = &self.space.domains[item].set;
        let range = self.ranges[item];
        let spare = set.count(range).checked_sub(length as u128)?;

        let mut wanted = Vec::with_capacity(length);
        for at in 0..length {
            self.chooser.move_to(at);
            wanted.push((self.chooser.number(item, set, self.space.bounds[item], 0)?, at));
        }
        wanted.sort_unstable();

        let mut ranks = vec![0; length];
        let mut least = 0;
        for (smaller_items, (number, at)) in (0..).zip(wanted) {
            let rank = set.count(range.meet(Range::new(range.low, number - 1)));
            ranks[at] = rank.clamp(least, smaller_items + spare);
            least = ranks[at] + 1;
        }
        Some(ranks)
    }
}
