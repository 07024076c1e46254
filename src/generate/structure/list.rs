//! Vectors, strings and linked lists, and the drawing of items that every sequence builds on.

use crate::constraints::{Id, InputView, Op, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    /// A list that need have no order. The chooser may give it one, if its items are free to move.
    pub(super) fn list(&mut self, id: Id, length: usize) -> Option<Vec<Value>> {
        let mut items = self.items(id, length, None)?;

        if length > 1
            && self.space.can_reorder(id)
            && let Some(op) = self.chooser.order()
        {
            Self::sort(&mut items, op);
        }
        Some(items)
    }

    /// The items of a sequence. With `to_next`, each stands in that relation to the next.
    pub(super) fn items(
        &mut self,
        sequence: Id,
        length: usize,
        to_next: Option<Op>,
    ) -> Option<Vec<Value>> {
        let node = &self.space.shape()[sequence];
        let item = node.item?;
        if !self.space.needs_check && node.columns.is_empty() {
            return self.independent_items(item, length);
        }

        self.forget_items_of(sequence);
        if self.draws_unique_items_at_once(sequence, item, length) {
            return self.unique_items(item, length);
        }

        let mut items = Vec::with_capacity(length);
        for at in 0..length {
            self.chooser.move_to(at);
            self.indices.push(at);
            self.lengths.push(length);
            let value = self.next_item(sequence, item, &items, to_next);
            self.lengths.pop();
            self.indices.pop();
            items.push(value?);
        }
        Some(items)
    }

    /// The quick way, for when any items within their range will do.
    fn independent_items(&mut self, item: Id, length: usize) -> Option<Vec<Value>> {
        let mut items = Vec::with_capacity(length);
        for at in 0..length {
            self.chooser.move_to(at);
            items.push(self.value(item, self.ranges[item], 0)?);
        }
        Some(items)
    }

    /// Clears what is known of a sequence's items, which is about the previous row.
    fn forget_items_of(&mut self, sequence: Id) {
        let space = self.space;
        for id in 0..self.ranges_here.len() {
            if space.shape().ancestors(id).any(|own| own == sequence) {
                self.ranges_here[id] = self.ranges[id];
                if space.domains[id].unique_in == Some(sequence) {
                    self.taken[id].clear();
                    self.unused_ranks.remove(&id);
                }
            }
        }
    }

    /// An item that can follow the `earlier` ones.
    fn next_item(
        &mut self,
        sequence: Id,
        item: Id,
        earlier: &[Value],
        to_next: Option<Op>,
    ) -> Option<Value> {
        if self.is_absent(item) {
            return Some(Value::Null);
        }

        let shape = self.space.shape();
        let id = self.space.item_at(sequence, earlier.len())?;
        let previous = earlier.last().zip(to_next);

        let mut range = self.ranges[id];
        if let Some((previous, op)) = previous
            && !self.space.is_sequence(item)
            && shape[sequence].columns.is_empty()
        {
            range = range.meet(op.flipped().allows(Range::point(shape[item].measure(previous))));
        }

        let spent_before = self.spent.clone();
        for tries in 0..C::STRATEGY.most_tries() {
            self.spent.clone_from(&spent_before);
            let value = match tries {
                0 if self.may_repeat_argument(id) => self.argument(id, range),
                _ => self.value(id, range, tries),
            };
            let Some(value) = value else { continue };
            let is_in_order =
                previous.is_none_or(|(previous, op)| op.holds(previous.order(&value)));
            if is_in_order
                && self.take(id, &value)
                && (id == item || self.take(item, &value))
                && self.take_in_rows(item, &value)
            {
                return Some(value);
            }
        }
        None
    }

    /// Whether the alternative that was chosen at the current indices lacks this item.
    fn is_absent(&self, item: Id) -> bool {
        let shape = self.space.shape();
        let Some((kind, kinds)) = &shape[item].guard else { return false };

        let finished = InputView { shape, input: &self.input };
        !finished.at(*kind, &self.indices).is_some_and(|chosen| kinds.contains(chosen))
    }
}

impl InputSpace<'_> {
    pub(super) fn record_list(&self, id: Id, list: &Value, record: &mut Record) {
        let span = record.open_sequence(id);
        let mut record_item = |at: usize, value: &Value| {
            if let Some(item) = self.item_at(id, at) {
                self.record_value(item, value, record);
            }
        };

        if let Value::Str(text) = list {
            for (at, character) in text.chars().enumerate() {
                record_item(at, &Value::Char(character));
            }
        } else {
            for (at, value) in list.items().iter().enumerate() {
                record_item(at, value);
            }
        }
        record.close(span);
    }
}
